"""What `check` says of figures."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from skirmish import words
from skirmish.cli.output import aligned, say
from skirmish.files.definitions.profiles import ATTRIBUTES, NOBODY
from skirmish.files.warbands import points
from skirmish.files.warbands.loadout import Armoury
from skirmish.model.body import Armour
from skirmish.model.character import Character
from skirmish.model.weapons import ShieldSize

MOST_FIGURES_SHOWN = 40  # in one table

_SHOWN_IF_UNUSUAL = (
    *("class", "size", "mount", "move", "hand"),
    *("str", "dex", "con", "will", "stealth", "perception"),
)


def figure_document(character: Character, known: Armoury) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(character)
    skills = {each.weapon: each.skill for each in character.skills}
    token = character.token and character.token.name
    return fields | {"skills": skills, "token": token, "points": points(character, known)}


def figure_row(character: Character, known: Armoury) -> tuple[str, ...]:
    skills = {each.weapon: f" (skill {each.skill})" for each in character.skills}
    health = f"{character.health - character.wounds} of " if character.wounds else ""
    notes = [
        ", ".join(name + skills.get(name, "") for name in character.weapons) or "unarmed",
        ", ".join(_protection(character)),
        ", ".join([*_unusual(character), *["hero"] * character.hero, *character.traits]),
        f"casts {', '.join(character.spells)}" if character.spells else "",
        character.habit,
        f"token {character.token.name}" if character.token else "",
    ]
    return (
        words.counted(points(character, known), "point"),
        f"level {character.level}",
        f"skill {character.skill}",
        f"health {health}{character.health}",
        "; ".join(filter(None, notes)),
    )


def tell_figures(rows: Sequence[tuple[str, ...]]) -> None:
    if rows:
        say(aligned(rows[:MOST_FIGURES_SHOWN]))
    if len(rows) > MOST_FIGURES_SHOWN:
        say(f"  and {len(rows) - MOST_FIGURES_SHOWN:,} more")


def _protection(character: Character) -> Iterator[str]:
    if character.shield is not ShieldSize.NONE:
        yield f"{character.shield} shield"
    worn = msgspec.structs.asdict(character.armour)
    for kind in dict.fromkeys(worn.values()):
        parts = [part for part in worn if worn[part] is kind]
        if kind is not Armour.NONE:
            yield kind if len(parts) == len(worn) else f"{kind} ({', '.join(parts)})"


def _unusual(character: Character) -> Iterator[str]:
    for key in _SHOWN_IF_UNUSUAL:
        attribute = ATTRIBUTES.get(key, key)
        if (value := getattr(character, attribute)) != getattr(NOBODY, attribute):
            yield f"{key} {value}"
