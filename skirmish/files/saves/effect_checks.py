"""Whether a saved scenario's spells, traits and triggers hang together, and a saved status.

These ranges belong to the format. They may widen, but never narrow: old saves must open.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import asdict

from skirmish.board import Cell
from skirmish.board.board import MAX_TERRAINS
from skirmish.files.consequences import figure_names, terrain_kinds
from skirmish.files.definitions.effects import MOST_AMOUNT, MOST_DICE, MOST_EFFECTS, SIDES
from skirmish.files.saves.faults import DamageError, require, require_between
from skirmish.files.saves.header import BATTLE, SCENARIO
from skirmish.files.saves.scenario_checks import (
    MOST_RANGE,
    MOST_ROUNDS,
    check_abilities,
    check_character,
    check_objective,
    check_terrain,
    check_zone,
)
from skirmish.files.typed.spelling import quoted
from skirmish.model import effects as fx
from skirmish.model.character import RANGES
from skirmish.model.dice import Dice
from skirmish.model.events import Ruled
from skirmish.model.record import Record
from skirmish.model.scenario import Scenario, Stock
from skirmish.model.spells import Spell
from skirmish.model.traits import FigureTrait
from skirmish.model.triggers import Cue, Trigger, Whom

_MOST_AREA = 6
_MOST_TRIGGERS = 400
_LARGEST = {"hindrance": 9, "dealt": 9, "taken": 9, "move": 50, "morale": 20}


def check_effects_of(scenario: Scenario) -> None:
    """Of a scenario that has passed `check_scenario`. Raises DamageError."""
    with _within(SCENARIO):
        for name, spell in scenario.spells.items():
            with _within(f"spell {quoted(name)}"):
                require(spell.name == name, "it has another name inside")
                _check_spell(scenario, spell)
        for name, trait in scenario.traits.items():
            with _within(f"trait {quoted(name)}"):
                require(trait.name == name, "it has another name inside")
                check_lasting(scenario, trait)
        require_between(len(scenario.triggers), 0, _MOST_TRIGGERS, "the number of events")
        for number, trigger in enumerate(scenario.triggers, 1):
            with _within(f"event {number}"):
                _check_trigger(scenario, trigger)
        if stock := scenario.stock:
            with _within("the referee's stock"):
                _check_stock(scenario, stock)
        kinds = len(scenario.calls[terrain_kinds,]) - len(set(scenario.board.terrains))
        total = kinds + len(scenario.board.terrains)
        require_between(total, 1, MAX_TERRAINS, "the number of terrains")


def check_rulings_of(record: Record) -> None:
    """That they are fit to be carried out, as verifying a save does. Raises DamageError."""
    for number, action in enumerate((*record.actions, record.pending), 1):
        with _within(f"{BATTLE}, action {number}"):
            for event in action.events:
                if isinstance(event, Ruled):
                    _check_effect(record.scenario, event.ruling.effect)


def _check_stock(scenario: Scenario, stock: Stock) -> None:
    for character in stock.profiles.values():
        check_character(scenario, character)
    for status in stock.statuses.values():
        check_lasting(scenario, status)
    for terrain in stock.terrains.values():
        check_terrain(terrain)


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except DamageError as error:
        raise DamageError(f"{place}: {error}") from error


def check_lasting(scenario: Scenario, source: fx.Status | FigureTrait) -> None:
    require(source.name, "a status or a trait has no name")
    for field, value in asdict(source).items():
        if field in _LARGEST:
            require_between(value, -_LARGEST[field], _LARGEST[field], f"its `{field}`")
    _check_list(scenario, source.each_round)


def _check_spell(scenario: Scenario, spell: Spell) -> None:
    require_between(spell.range, 0, MOST_RANGE, "its range")
    require_between(spell.area, 0, _MOST_AREA, "its area")
    _check_list(scenario, spell.effects)


def _check_list(scenario: Scenario, effects: tuple[fx.Effect, ...]) -> None:
    require_between(len(effects), 0, MOST_EFFECTS, "its number of effects")
    for effect in effects:
        _check_effect(scenario, effect)


def _check_trigger(scenario: Scenario, trigger: Trigger) -> None:
    require_between(trigger.when.round, 1, MOST_ROUNDS, "its round")
    _check_whom(scenario, trigger.when.whom)
    if trigger.when.cue is Cue.ENTERS:
        check_zone(scenario, trigger.when.whom.zone)
    for step in trigger.steps:
        _check_effect(scenario, step.effect)
        _check_whom(scenario, step.on or Whom())


def _check_whom(scenario: Scenario, whom: Whom) -> None:
    known = whom.figure is None or whom.figure in scenario.calls[figure_names,]
    require(known, f"there is no figure {quoted(whom.figure)}")
    if whom.side is not None:
        _check_side(scenario, whom.side)
    _check_place(scenario, (), whom.zone)


def _check_effect(scenario: Scenario, effect: fx.Effect) -> None:
    match effect:
        case fx.Harm(amount, dice) | fx.Heal(amount, dice):
            require_between(amount, -MOST_AMOUNT, MOST_AMOUNT, "an amount")
            require(dice is None or _is_plain_roll(dice), "it has dice that are impossible")
        case fx.Give(status, rounds):
            require_between(rounds, 1, MOST_ROUNDS, "a status's `rounds`")
            check_lasting(scenario, status)
        case fx.Alter():
            for field, value in asdict(effect).items():
                if field in RANGES and value is not None:
                    require_between(value, *RANGES[field], f"a new {field}")
            check_abilities(scenario, effect.traits or (), effect.spells or ())
        case fx.ChangeSide(side):
            _check_side(scenario, side)
        case fx.MoveTo(cell, zone):
            _check_place(scenario, [cell], zone)
        case fx.Return(cell, health):
            _check_place(scenario, [cell])
            require_between(health, 1, RANGES["health"][1], "a returning figure's health")
        case fx.Enter(placement, zone):
            _check_side(scenario, placement.side)
            _check_place(scenario, [placement.at], zone)
            check_character(scenario, placement.character)
        case fx.ChangeTerrain(terrain, cells):
            check_terrain(terrain)
            _check_place(scenario, cells)
        case fx.RaiseMist(rounds, cells):
            require_between(rounds, 1, MOST_ROUNDS, "a mist's `rounds`")
            _check_place(scenario, cells)
        case fx.SetObjectives(side, objectives):
            _check_side(scenario, side)
            for objective in objectives:
                check_objective(scenario, (), objective)
        case fx.End(winner):
            require(winner in (None, *scenario.teams), f"there is no team {quoted(winner)}")


def _is_plain_roll(dice: Dice) -> bool:
    return (
        0 < dice.count <= MOST_DICE and dice.sides in SIDES and dice == Dice(dice.count, dice.sides)
    )


def _check_side(scenario: Scenario, name: str) -> None:
    require(any(side.name == name for side in scenario.sides), f"no side is {quoted(name)}")


def _check_place(scenario: Scenario, cells: Iterable[Cell], zone: str | None = None) -> None:
    require(all(map(scenario.board.contains, cells)), "a cell is off the board")
    if zone is not None:
        check_zone(scenario, zone)
