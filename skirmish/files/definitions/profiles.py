"""How a figure's fields are written, and profiles, which are named sets of them."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board import Size
from skirmish.files.definitions.inheritance import LIKE, resolve_definitions
from skirmish.files.definitions.tokens import TokenFile
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import (
    Flag,
    Key,
    Keys,
    ListOf,
    Named,
    OneOf,
    Section,
    Shorthand,
    Text,
    Whole,
)
from skirmish.model.body import Armour, Hand, Harness
from skirmish.model.character import HEALTH_BY_SIZE, LOOKS, RANGES, Calling, Character, WeaponSkill
from skirmish.model.habits import Habit
from skirmish.model.weapons import ShieldSize
from skirmish.rules.casting import castings

MOST_WEAPONS = MOST_TRAITS = MOST_SPELLS = 12

HABIT = OneOf("habit", ("none", *Habit))

_SIZE = OneOf("size", tuple(Size))
_WHOLE = {field: Whole(*ends) for field, ends in RANGES.items()}
_PIECES = Harness.__struct_fields__
_ARMOUR = Keys({p: Key(OneOf("armour", tuple(Armour)), f"armour on the {p}") for p in _PIECES})


class _Skill(Whole):
    def read(self, value: object, place: Place) -> int | None:
        if isinstance(value, Mapping):
            place.error("this is one number. For skill by weapon, write `skills`.")
            return None
        return super().read(value, place)


FIELDS = {
    "level": Key(_WHOLE["level"], "sets the odds on the combat results table"),
    "class": Key(OneOf("class", tuple(Calling)), "shifts the table's column"),
    "skill": Key(_Skill(*RANGES["skill"]), "cards drawn, and the bonus on a d20"),
    "skills": Key(Named(_WHOLE["skill"], MOST_WEAPONS), "skill by weapon, such as { spear = 4 }"),
    "size": Key(_SIZE, "sets base, reach and usual health"),
    "mount": Key(OneOf("mount", ("none", *Size)), "the size of what it rides"),
    "str": Key(_WHOLE["strength"], "strength"),
    "dex": Key(_WHOLE["dex"], "dexterity"),
    "con": Key(_WHOLE["con"], "constitution"),
    "will": Key(_WHOLE["will"], "willpower"),
    "stealth": Key(_WHOLE["stealth"], "helps to surprise"),
    "perception": Key(_WHOLE["perception"], "helps against surprise"),
    "move": Key(_WHOLE["move"], "cells in one move"),
    "health": Key(_WHOLE["health"], "the damage that puts it out"),
    "wounds": Key(Whole(0, RANGES["health"][1] - 1), "the health that it has already lost"),
    "hand": Key(OneOf("hand", tuple(Hand)), "its weapon arm"),
    "hero": Key(Flag(), "counts under dex-mixed initiative"),
    "weapons": Key(ListOf(Text(), MOST_WEAPONS), "what it carries; the first is in hand"),
    "shield": Key(OneOf("shield", tuple(ShieldSize)), "the size of its shield"),
    "armour": Key(Shorthand(_ARMOUR, _PIECES), "one kind for all, or a table by part"),
    "traits": Key(ListOf(Text(), MOST_TRAITS), "its special rules"),
    "spells": Key(ListOf(Text(), MOST_SPELLS), "what it can cast, as a magic-user or hybrid"),
    "look": Key(OneOf("look", LOOKS), "which miniature to paint"),
    "token": Key(TokenFile(), "a picture of your own, to stand on its base"),
    "habit": Key(HABIT, "what it tends to choose, when the computer plays it"),
}
PROFILES = Named(Keys({"like": LIKE, **FIELDS}))

NOBODY = Character()
ATTRIBUTES = {"class": "calling", "str": "strength"}  # where a character cannot use the file's word


class Nameable(NamedTuple):
    """What a figure's lists may name."""

    weapons: Collection[str]
    traits: Collection[str]
    spells: Collection[str]


def profiles_from(
    entries: Mapping[str, Section], known: Mapping[str, Character], names: Nameable
) -> dict[str, Character]:
    """Each profile as a character that has no name yet."""
    return resolve_definitions(entries, known, "profile", partial(_profile, names))


def _profile(names: Nameable, name: str, entry: Section, like: Character | None) -> Character:
    return replace(with_fields(like or NOBODY, entry, names), profile=name)


def with_fields(character: Character, entry: Section, names: Nameable) -> Character:
    """Applies an entry's fields. A new size also changes health, unless health was customised."""
    changes = {ATTRIBUTES.get(key, key): entry[key] for key in FIELDS if key in entry}
    if "size" in entry and character.health == HEALTH_BY_SIZE[character.size]:
        changes.setdefault("health", HEALTH_BY_SIZE[entry["size"]])
    changes |= {key: None for key in ("mount", "habit", "token") if entry.get(key) == "none"}
    if "skills" in entry:
        skills = {each.weapon: each.skill for each in character.skills}
        for word, skill in entry["skills"].items():
            if weapon := (entry.place / "skills" / word).choose(word, names.weapons, "weapon"):
                skills[weapon] = skill
        changes["skills"] = tuple(WeaponSkill(*pair) for pair in sorted(skills.items()))
    if "armour" in entry:
        changes["armour"] = replace(character.armour, **entry["armour"])
    for key, known in names._asdict().items():
        if key in entry:
            changes[key] = names_in(entry, key, known)
    changed = replace(character, **changes)
    if changed.wounds >= changed.health:
        (entry.place / ("wounds" if "wounds" in entry else "health")).error(
            f"{changed.wounds} wounds would put it out, since its health is {changed.health}. "
            "Give it fewer."
        )
    if "spells" in entry and changed.spells and not castings(changed):
        (entry.place / "spells").warn(
            'it has no castings. Give it class = "magic-user", or "hybrid" and level 2 or more.'
        )
    return changed


def names_in(entry: Section, key: str, known: Collection[str]) -> tuple[str, ...]:
    """The weapons, traits or spells that it lists. Only a weapon can be had twice."""
    noun = key.removesuffix("s")
    found = [(entry.place / key / n).choose(word, known, noun) for n, word in enumerate(entry[key])]
    names = tuple(name for name in found if name)
    return names if key == "weapons" else tuple(dict.fromkeys(names))
