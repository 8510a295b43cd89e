"""Checking each name, cell and number in a saved value. Its fields' types say which is which."""

from collections.abc import Callable, Container
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Struct, structs

from skirmish.board import Cell, Terrain
from skirmish.files.saves.effect_checks import check_lasting
from skirmish.files.saves.faults import DamageError, require
from skirmish.files.saves.scenario_checks import check_character, check_objective, check_terrain
from skirmish.files.typed.spelling import quoted
from skirmish.model.character import Character
from skirmish.model.dice import Dice, Reading
from skirmish.model.effects import Status
from skirmish.model.objectives import Objective
from skirmish.model.options import Option, UnknownAct
from skirmish.model.references import Names
from skirmish.model.state import State
from skirmish.model.weapons import Gear, ShieldSize, Slot

Check = Callable[[State, Any, str], None]  # of a value, and the field that holds it

_LARGEST_NUMBER = 1_000_000
_MOST_DICE, _SIDES = 10, (4, 6, 8, 10, 12, 20)

_KNOWN: dict[Names, Callable[[State], Container[str]]] = {
    Names.FIGURE: lambda state: state.figures,
    Names.SIDE: lambda state: [side.name for side in state.sides],
    Names.TEAM: lambda state: state.scenario.teams,
    Names.ZONE: lambda state: state.scenario.zones,
    Names.WEAPON: lambda state: state.scenario.weapons,
    Names.SPELL: lambda state: state.scenario.spells,
    Names.TRAIT: lambda state: state.scenario.traits,
    Names.PRIZE: lambda state: [prize.name for prize in state.scenario.prizes],
    Names.GUARD: lambda state: [*state.scenario.weapons, "shield"],
}


def check_value(state: State, value: Any, field: str = "") -> None:
    """Raises DamageError if a struct names something that the battle does not have just now."""
    kind: type = type(value)
    if whole := _WHOLES.get(kind):
        whole(state, value)
    else:
        for name, saved_as, check in field_checks(kind):
            check(state, getattr(value, name), saved_as)


@cache
def field_checks(kind: type[Struct]) -> list[tuple[str, str, Check]]:
    """Raises TypeError for a field that cannot be checked, such as a bare `str`."""
    checks = [(each.name, each.encode_name, _check_for(each.type)) for each in structs.fields(kind)]
    return [(name, saved_as, check) for name, saved_as, check in checks if check is not _anything]


def _check_for(hint: Any) -> Check:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _anything if parts[1] is Names.NOTHING else partial(_name, _KNOWN[parts[1]])
    if hint == Cell:
        return _cell
    if origin in (Union, UnionType):
        (check,) = {_check_for(part) for part in parts if part is not NoneType}
        return partial(_optional, check)
    if origin is tuple and parts[1:] == (...,):
        return partial(_each, _check_for(parts[0]))
    if origin is dict:
        return partial(_each_item, _check_for(parts[0]), _check_for(parts[1]))
    if hint is int:
        return _number
    if hint is bool or issubclass(hint, Enum):
        return _anything  # the decoder has checked it
    if issubclass(hint, Struct | Option):
        return check_value
    raise TypeError(f"a saved {hint} cannot be checked: give it a type from model/references.py")


def _anything(state: State, value: object, field: str) -> None:
    pass


def _name(known: Callable[[State], Container[str]], state: State, name: str, field: str) -> None:
    if name not in known(state):
        raise DamageError(f"`{field}` is {quoted(name)}, which is not in the scenario")


def _cell(state: State, cell: Cell, field: str) -> None:
    require(state.board.contains(cell), "a cell is off the board")


def _number(state: State, number: int, field: str) -> None:
    if abs(number) > _LARGEST_NUMBER:
        raise DamageError(f"`{field}` is impossibly large")


def _optional(check: Check, state: State, value: object, field: str) -> None:
    if value is not None:
        check(state, value, field)


def _each(check: Check, state: State, items: tuple[object, ...], field: str) -> None:
    for item in items:
        check(state, item, field)


def _each_item(keys: Check, values: Check, state: State, items: dict[Any, Any], field: str) -> None:
    for key, value in items.items():
        keys(state, key, field)
        values(state, value, field)


def _check_dice(state: State, dice: Dice) -> None:
    counts = (2,) if dice.reading is Reading.MARGIN else range(1, _MOST_DICE + 1)
    require(dice.count in counts and dice.sides in _SIDES, "it has dice that are impossible")


def _check_gear(state: State, gear: Gear) -> None:
    known = state.scenario.weapons if gear.slot is Slot.WEAPON else tuple(ShieldSize)
    require(gear.name in known, f"there is no {gear.slot} {quoted(gear.name)}")


# Values whose fields depend on each other, so that they are checked as a whole.
_WHOLES: dict[type, Callable[[State, Any], None]] = {
    Character: lambda state, character: check_character(state.scenario, character),
    Dice: _check_dice,
    UnknownAct: lambda state, act: None,
    Gear: _check_gear,
    Objective: lambda state, objective: check_objective(state.scenario, state.figures, objective),
    Status: lambda state, status: check_lasting(state.scenario, status),
    Terrain: lambda state, terrain: check_terrain(terrain),
}
