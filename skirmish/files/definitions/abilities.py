"""How statuses, traits and spells are written. All three are made of effects."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from skirmish.board import Terrain
from skirmish.files.consequences import unfolded
from skirmish.files.definitions.effects import EFFECTS, effects_from
from skirmish.files.definitions.inheritance import LIKE, resolve_definitions
from skirmish.files.typed.shapes import Key, Keys, ListOf, Named, OneOf, Section, Text, Whole
from skirmish.files.typed.spelling import quoted
from skirmish.model.effects import Effect, Give, Status
from skirmish.model.spells import CastOn, Spell
from skirmish.model.traits import Circumstance, FigureTrait, Power

MOST_RANGE, MOST_AREA = 40, 6
MOST_IN_A_STATUS = 16  # effects, with those of the statuses that it gives: a save spells all out

_SHARED = {
    "like": LIKE,
    "meaning": Key(
        Text(longest=200, may_be_empty=True), "one line that tells the player what it does"
    ),
}
_NUMBERS = {
    "hindrance": Key(Whole(-9, 9), "steps of hindrance"),
    "dealt": Key(Whole(-9, 9), "edge on its attacks: columns, or 2 each on a d20"),
    "taken": Key(Whole(-9, 9), "edge on attacks at it"),
    "each_round": Key(EFFECTS, "what happens to it as each round ends"),
}
STATUSES = Named(
    Keys({**_SHARED, **_NUMBERS, "move": Key(Whole(-50, 50), "cells added to its move")})
)
TRAITS = Named(
    Keys(
        {
            **_SHARED,
            "powers": Key(ListOf(OneOf("power", tuple(Power)), len(Power)), "exceptions to rules"),
            **_NUMBERS,
            "morale": Key(Whole(-20, 20), "added to its tests of morale"),
            "when": Key(Text(), "a circumstance or status that its numbers and effects need"),
            "unless": Key(Text(), "one that stops them"),
        }
    )
)
SPELLS = Named(
    Keys(
        {
            **_SHARED,
            "on": Key(OneOf("kind of target", tuple(CastOn)), "whom it may be cast on"),
            "range": Key(Whole(0, MOST_RANGE), "in cells; 1 is contact, and 0 the caster alone"),
            "area": Key(Whole(0, MOST_AREA), "how many cells it spreads around its target"),
            "effects": Key(EFFECTS, "what it does"),
        }
    )
)


def statuses_from(
    entries: Mapping[str, Section], known: Mapping[str, Status], terrains: Mapping[str, Terrain]
) -> dict[str, Status]:
    """A status may give only those before it, so none can hold itself."""
    statuses = {name: Status(name) for name in entries} | dict(known)
    finished = set(known)

    def build(name: str, entry: Section, like: Status | None) -> Status:
        changes = _changes(entry, "each_round", statuses, terrains)
        status = replace(like or Status(name), name=name, **changes)
        place, given = entry.place / "each_round", [x for x in status.each_round if type(x) is Give]
        if name in tuple(Circumstance):
            entry.place.error(f"the rules have their own {quoted(name)}. Choose another name.")
        if any(x.status.name not in finished for x in given):
            place.error("a status can give only one that is above it. Move that one up.")
        if len(list(unfolded(status.each_round))) > MOST_IN_A_STATUS:
            place.error(
                f"with those of the statuses that it gives, this passes the limit of "
                f"{MOST_IN_A_STATUS} effects. Use fewer."
            )
            status = replace(status, each_round=())
        statuses[name] = status
        finished.add(name)
        return status

    return resolve_definitions(entries, known, "status", build)


def traits_from(
    entries: Mapping[str, Section],
    known: Mapping[str, FigureTrait],
    statuses: Mapping[str, Status],
    terrains: Mapping[str, Terrain],
) -> dict[str, FigureTrait]:
    def build(name: str, entry: Section, like: FigureTrait | None) -> FigureTrait:
        changes = _changes(entry, "each_round", statuses, terrains)
        if "powers" in entry:
            changes["powers"] = tuple(dict.fromkeys(entry["powers"]))
        for key in {"when", "unless"} & entry.keys():
            choices = [*map(str, Circumstance), *statuses]
            changes[key] = (entry.place / key).choose(entry[key], choices, "circumstance") or ""
        return replace(like or FigureTrait(name), name=name, **changes)

    return resolve_definitions(entries, known, "trait", build)


def spells_from(
    entries: Mapping[str, Section],
    known: Mapping[str, Spell],
    statuses: Mapping[str, Status],
    terrains: Mapping[str, Terrain],
) -> dict[str, Spell]:
    def build(name: str, entry: Section, like: Spell | None) -> Spell:
        spell = replace(
            like or Spell(name), name=name, **_changes(entry, "effects", statuses, terrains)
        )
        if not (spell.effects or entry.place.failed):
            entry.place.error('this spell does nothing. Add effects = [{ harm = "d6" }].')
        if spell.range == 0 and spell.on is CastOn.ENEMY:
            (entry.place / "range").error('no enemy is at range 0. Raise it, or add on = "friend".')
        return spell

    return resolve_definitions(entries, known, "spell", build)


def giving(statuses: Mapping[str, Status], effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """The effects, with each status as it is now defined."""
    return tuple(
        replace(x, status=statuses[x.status.name]) if isinstance(x, Give) else x for x in effects
    )


def _changes(
    entry: Section, effects: str, statuses: Mapping[str, Status], terrains: Mapping[str, Terrain]
) -> dict[str, Any]:
    """An inherited `meaning` is dropped by any change, since it would no longer be true."""
    changes = {key: value for key, value in entry.items() if key != "like"}
    if effects in entry:
        changes[effects] = effects_from(entry, effects, statuses, terrains)
    return {"meaning": ""} | changes if changes else {}
