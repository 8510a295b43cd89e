"""A battle at one moment. Only events change it, and they make a new one to do so."""

from enum import StrEnum
from hashlib import sha256

import msgspec
from msgspec import Struct, field

from skirmish.board import Cell
from skirmish.model.figure import Figure, Rank
from skirmish.model.scenario import Objective, Scenario
from skirmish.model.sheet import FigureId, Sheet
from skirmish.model.weapons import Gear, ShieldSize, Slot, Trait


class FollowUp(StrEnum):
    DECLARE = "declare"
    SIDESTEP = "sidestep"
    PAY_FOR_DODGE = "pay-for-dodge"
    PRESS = "press"
    STRIKE = "follow-up"
    PUSH_BACK = "push-back"
    STEP_INSIDE = "step-inside"
    REGAIN_DISTANCE = "regain-distance"


class Task(Struct, frozen=True):
    """A small action that a figure must take before the order of play goes on."""

    follow_up: FollowUp = field(name="chore")
    figure: FigureId
    other: FigureId


class Lying(Struct, frozen=True):
    """A dropped thing."""

    cell: Cell
    gear: Gear


class Ending(StrEnum):
    OBJECTIVE = "objective"
    LAST_TEAM = "last-team"
    ROUND_LIMIT = "round-limit"


class Result(Struct, frozen=True):
    winner: str | None  # a team, or None for a draw
    ending: Ending
    objective: Objective | None = None


class State(Struct, frozen=True):
    """The dictionaries are shared between states: copy one before changing it."""

    scenario: Scenario
    figures: dict[FigureId, Figure]
    occupied: dict[Cell, FigureId]
    round: int = 0
    round_open: bool = False
    waiting: dict[FigureId, Rank] = {}  # the figures whose round has not ended
    agenda: tuple[Task, ...] = ()
    ground: tuple[Lying, ...] = ()
    holds: dict[str, dict[str, int]] = {}  # consecutive rounds, by side and zone
    result: Result | None = None

    def on_board(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.fate is None]

    def is_on(self, side: str | None, name: FigureId) -> bool:
        return side is not None and self.figures[name].side == side

    def enemies(self, figure: Figure) -> list[Figure]:
        """Those still on the board."""
        team = figure.team
        return [foe for foe in self.figures.values() if foe.team != team and foe.fate is None]

    def order_of_play(self) -> list[FigureId]:
        """Those yet to finish their round, the next to act first."""
        return sorted(self.waiting, key=self.waiting.__getitem__, reverse=True)


def opening_state(scenario: Scenario) -> State:
    figures = {sheet.name: _fresh(scenario, sheet) for sheet in scenario.figures}
    occupied = {cell: figure.name for figure in figures.values() for cell in figure.cells}
    return State(scenario, figures, occupied)


def _fresh(scenario: Scenario, sheet: Sheet) -> Figure:
    carried = [Gear(w) for w in sheet.weapons if Trait.NATURAL not in scenario.weapons[w].traits]
    held = carried.pop(0) if carried and carried[0].name == sheet.weapons[0] else None
    return Figure(
        name=sheet.name,
        team=scenario.side(sheet.side).team,
        base=sheet.base,
        sheet=sheet,
        cells=scenario.board.grid.footprint(sheet.at, sheet.base),
        health=sheet.health,
        held=held,
        stowed=tuple(carried),
        shield=None if sheet.shield is ShieldSize.NONE else Gear(sheet.shield.value, Slot.SHIELD),
        armour=sheet.armour.by_part(),
    )


def state_hash(state: State) -> str:
    """A fingerprint of all that events can change. It holds within one release."""
    left_out = ("scenario", "occupied")  # one is fixed, and the other follows from the figures
    changing = [getattr(state, name) for name in State.__struct_fields__ if name not in left_out]
    return sha256(msgspec.json.encode(changing, order="deterministic")).hexdigest()[:16]
