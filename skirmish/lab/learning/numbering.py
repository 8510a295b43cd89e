"""Answers as numbers. In one scenario a number always means the same, so that it can be learned."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from skirmish.model import options as o
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Decision
from skirmish.model.effects import Enter
from skirmish.model.scenario import Scenario
from skirmish.model.state import State
from skirmish.model.weapons import Gear, Motion
from skirmish.rules import acts

SPARE = 32  # numbers for the answers that have none of their own, such as picking something up
_ON_A_CELL = (o.Go, acts.SwingDoor)  # no decision offers two of these on one cell


class Numbering:
    """The cells come first, row by row; then each answer aimed at each figure; then the rest."""

    def __init__(self, scenario: Scenario) -> None:
        self._width = scenario.board.width
        self.places = len(scenario.figures) + _arrivals(scenario)  # for figures, as they enter
        keys: list[tuple[o.Option, int | None]] = [
            *product(_aimed(scenario), range(self.places)),
            *product(_unaimed(scenario), [None]),
        ]
        cells = self._width * scenario.board.height
        self._numbers = {key: number for number, key in enumerate(keys, cells)}
        self._first_spare = cells + len(keys)
        self.size = self._first_spare + SPARE

    def of(self, state: State, decision: Decision) -> dict[int, o.Option]:
        """Each option under its number."""
        places = {name: place for place, name in enumerate(state.figures)}
        numbered, spares = {}, iter(range(self._first_spare, self.size))
        for option in decision.options:
            number = self._own_number(option, places)
            if number is None:
                number = next(spares, None)
            if number is not None:
                numbered[number] = option
        return numbered

    def _own_number(self, option: o.Option, places: dict[str, int]) -> int | None:
        if isinstance(option, _ON_A_CELL):
            return option.cell[1] * self._width + option.cell[0]
        if isinstance(option, o.TaggedOption) and option.target:
            return self._numbers.get((replace(option, target=""), places[option.target]))
        return self._numbers.get((option, None))


def _arrivals(scenario: Scenario) -> int:
    """An event that repeats is counted once for each round."""
    return sum(
        scenario.rounds if trigger.repeat else 1
        for trigger in scenario.triggers
        for step in trigger.steps
        if isinstance(step.effect, Enter)
    )


def _aimed(scenario: Scenario) -> Iterator[o.Option]:
    """With nobody as their target."""
    kinds = (acts.Strike, acts.Shoot, acts.CloseIn, acts.AttackWeapon, acts.Trade, o.Target)
    yield from (kind("") for kind in kinds)
    yield from (acts.Cast("", spell) for spell in scenario.spells)


def _unaimed(scenario: Scenario) -> Iterator[o.Option]:
    yield from (kind() for kind in acts.ACTS if not kind.__struct_fields__)
    yield o.Decline()
    yield from map(o.Aim, Zone)
    yield from map(o.Call, Part)
    yield from map(o.Defend, o.Defence)
    yield from map(o.Nudge, (-1, 0, 1))
    yield from map(o.Pick, o.CombatEffect)
    yield from (o.Use(*pair) for pair in product(scenario.weapons, Motion))
    yield from (acts.Ready(Gear(weapon)) for weapon in scenario.weapons)
    yield from (acts.TakePrize(prize.name) for prize in scenario.prizes)
