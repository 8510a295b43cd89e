"""A battle at one moment. Only events change it, and they make a new one to do so."""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.board import Band, Board, Cell, Size
from skirmish.board.bases import gaps_in
from skirmish.model.character import Character, Placement
from skirmish.model.crowd import Crowd, Group, numbers_in
from skirmish.model.figure import Fate, Figure, Rank
from skirmish.model.objectives import Goal, Objective
from skirmish.model.references import FigureId, PrizeName, SideName, TeamName
from skirmish.model.scenario import Scenario, Side
from skirmish.model.weapons import Gear, ShieldSize, Slot, Trait

_FEW_FIGURES = 24  # up to so many, looking at them all is quicker than asking the `crowd`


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
    figure: FigureId = field(name="figure")
    other: FigureId = field(name="other")


class Lying(Struct, frozen=True):
    """A dropped thing."""

    cell: Cell = field(name="cell")
    gear: Gear = field(name="gear")


class Mist(Struct, frozen=True):
    cells: tuple[Cell, ...]
    last_round: int


class Alarm(StrEnum):
    """What makes figures test their morale, once for each thing that it is about."""

    LEADER_FELL = "leader-fell"  # about the leader
    HALF_STRENGTH = "half-strength"  # about the side
    FEAR = "fear"  # about the figure that a fearsome enemy engages


class Due(Struct, frozen=True):
    """One of the scenario's triggers, by its index, that a figure or the time has set off."""

    trigger: int = field(name="trigger")
    figure: FigureId | None = field(name="figure", default=None)


class Ending(StrEnum):
    OBJECTIVE = "objective"
    LAST_TEAM = "last-team"
    ROUND_LIMIT = "round-limit"
    EFFECT = "effect"
    ESCORT_LOST = "escort-lost"
    CONCEDED = "conceded"
    RULING = "ruling"


class Verdict(Struct, frozen=True):
    winner: TeamName | None = field(name="winner")  # None for a draw
    ending: Ending = field(name="ending")
    objective: Objective | None = field(name="objective", default=None)


class State(Struct, frozen=True, kw_only=True, dict=True):
    """The dictionaries are shared between states: copy one before changing it.

    The `scenario` is how the battle began. Read the figures, the board and the sides from here.
    `occupied`, `crowd` and `order` are indexes, so move or rank a figure only by an event.
    """

    scenario: Scenario
    board: Board
    sides: tuple[Side, ...]
    figures: dict[FigureId, Figure]
    occupied: dict[Cell, FigureId]
    crowd: Crowd = Crowd()
    horizon: int  # figures more columns or rows apart cannot touch, whatever they pick up
    round: int = 0
    round_open: bool = False
    waiting: dict[FigureId, Rank] = {}  # the figures whose round has not ended
    order: tuple[FigureId, ...] = ()  # those same figures, the next to act first
    agenda: tuple[Task, ...] = ()
    ground: tuple[Lying, ...] = ()
    holds: dict[str, dict[str, int]] = {}  # consecutive rounds, by side and zone
    flags: frozenset[str] = frozenset()
    mists: tuple[Mist, ...] = ()
    prizes: dict[PrizeName, Cell] = {}  # those that lie on the board
    fetched: dict[PrizeName, SideName] = {}
    alarms: frozenset[tuple[Alarm, str]] = frozenset()  # those that have been raised
    due: tuple[Due, ...] = ()
    fired: frozenset[int] = frozenset()
    verdict: Verdict | None = None

    def side(self, name: str) -> Side:
        return next(side for side in self.sides if side.name == name)

    @property
    def fighting_teams(self) -> tuple[str, ...]:
        """Those that can win by routing or destroying the enemy, and not only by some task."""
        aims = {(side.team, aim.kind) for side in self.sides for aim in side.objectives}
        teams = self.scenario.teams
        return tuple(t for t in teams if (t, Goal.ROUT) in aims or (t, Goal.DESTROY) in aims)

    def on_board(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.fate is None]

    def around(self, cell: Cell, steps: int) -> Iterable[Figure]:
        """All on the board whose first cells are within so many steps, and perhaps any others."""
        if len(self.figures) <= _FEW_FIGURES:
            return self.figures.values()
        return self.members(self.crowd.within(cell, steps * self.board.grid.SPREAD))

    def members(self, group: Group) -> list[Figure]:
        """The figures of one of the `crowd`'s groups, in the usual order."""
        figures, names, found = self.figures, self.crowd.names, []
        for number in numbers_in(group):
            found.append(figures[names[number]])
        return found

    def counted(self) -> list[Figure]:
        """Those that count for objectives: all but any that an effect has taken away."""
        left = Fate.LEFT
        return [figure for figure in self.figures.values() if figure.fate is not left]

    def is_on(self, side: str | None, name: FigureId) -> bool:
        return side is not None and self.figures[name].side == side

    def enemies(self, figure: Figure) -> list[Figure]:
        """Those still on the board."""
        team = figure.team
        return [foe for foe in self.figures.values() if foe.team != team and foe.fate is None]

    def order_of_play(self) -> list[FigureId]:
        """Those yet to finish their round, the next to act first."""
        return list(self.order)


def opening_state(scenario: Scenario) -> State:
    empty = State(
        scenario=scenario,
        board=scenario.board,
        sides=scenario.sides,
        figures={},
        occupied={},
        horizon=0,
        prizes={prize.name: prize.cell for prize in scenario.prizes},
    )
    return joined_by(empty, scenario.figures)


def joined_by(state: State, placements: Iterable[Placement]) -> State:
    """The state with these figures on the board too."""
    new = {placed.name: _figure(state.scenario, placed) for placed in placements}
    occupied = {cell: figure.name for figure in new.values() for cell in figure.cells}
    figures = state.figures | new
    horizon = _horizon({figure.base for figure in figures.values()}, state.scenario)
    crowd = Crowd.of(figures.values(), state.board)
    return replace(
        state, figures=figures, occupied=state.occupied | occupied, crowd=crowd, horizon=horizon
    )


def _figure(scenario: Scenario, placed: Placement) -> Figure:
    character, weapons = placed.character, scenario.weapons
    carried = [Gear(w) for w in character.weapons if Trait.NATURAL not in weapons[w].traits]
    held = carried.pop(0) if carried and carried[0].name == character.weapons[0] else None
    shield = character.shield
    figure = Figure(
        name=character.name,
        side=placed.side,
        team=scenario.side(placed.side).team,
        base=character.base,
        character=character,
        cells=scenario.board.grid.footprint(placed.at, character.base),
        health=character.health - character.wounds,
        held=held,
        stowed=tuple(carried),
        shield=None if shield is ShieldSize.NONE else Gear(shield.value, Slot.SHIELD),
        armour=character.armour.by_part(),
    )
    return as_character(scenario, figure, character)


def as_character(scenario: Scenario, figure: Figure, character: Character) -> Figure:
    """The figure with this character, and with the traits and powers that it names."""
    traits = tuple([scenario.traits[name] for name in character.traits])
    powers = frozenset([power for trait in traits for power in trait.powers])
    return replace(figure, character=character, traits=traits, powers=powers)


def _horizon(bases: set[Size], scenario: Scenario) -> int:
    bands = {Band.MR}  # a close grip reaches this far
    for weapon in scenario.weapons.values():
        bands.update(band for band in Band if weapon.penalty(band) or band is weapon.ideal)
    farthest = max((gaps_in(base, band)[-1] for base in bases for band in bands), default=0)
    overhang = 0 if bases <= {Size.SMALL, Size.MEDIUM} else 2
    return farthest + 1 + overhang


def state_hash(state: State) -> str:
    """A fingerprint of all that events can change. It holds within one release."""
    left_out = ("scenario", "sides", "occupied", "crowd", "order")  # the last three are indexes
    changing = [getattr(state, name) for name in State.__struct_fields__ if name not in left_out]
    changing += [side.objectives for side in state.sides]  # but not who plays them
    return sha256(msgspec.json.encode(changing, order="deterministic")).hexdigest()[:16]
