"""Where a figure may go: on foot, closing in, dodging, pressing or pushed."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.board.paths import Routes, routes
from skirmish.model.figure import Figure
from skirmish.model.sheet import FigureId
from skirmish.model.state import State
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_near, gap, has_line, standing_at, why_out_of_reach
from skirmish.rules.reach import (
    enemies_inside,
    engages,
    engaging_gaps,
    holders,
    inside_gaps,
    is_inside,
)

OVERLAP = -1  # the gap between bases that share a cell


class Walk(NamedTuple):
    """The places where a move may end, and the way to each."""

    ends: list[Cell]
    routes: Routes


class Engaged:
    """The places where one of these foes would engage the mover. Lines are traced when asked."""

    def __init__(self, state: State, mover: Figure, foes: Iterable[Figure]) -> None:
        self._state = state
        self._mover = mover
        self._zones = [(foe, _around(state, foe, mover, engaging_gaps(state, foe))) for foe in foes]
        self._in_any_zone = frozenset[Cell]().union(*[zone for _, zone in self._zones])

    def __contains__(self, at: object) -> bool:
        if at not in self._in_any_zone:
            return False
        there = standing_at(self._state, self._mover, at)
        return any(at in zone and has_line(self._state, foe, there) for foe, zone in self._zones)


def _around(state: State, foe: Figure, mover: Figure, gaps: Iterable[int]) -> frozenset[Cell]:
    rings = state.scenario.board.rings
    return frozenset[Cell]().union(*[rings[foe.cells, mover.base, cells] for cells in gaps])


def _overlapping(state: State, mover: Figure, foes: Iterable[Figure]) -> set[Cell]:
    rings = state.scenario.board.rings
    return set[Cell]().union(*[rings[foe.cells, mover.base, OVERLAP] for foe in foes])


def _inside_places(state: State, mover: Figure, longer: Figure) -> set[Cell]:
    places = _around(state, longer, mover, inside_gaps(state, longer))
    return {at for at in places if is_inside(state, standing_at(state, mover, at), longer)}


def free_places(state: State, mover: Figure, places: Iterable[Cell]) -> list[Cell]:
    """Those where no other figure is in the way, without the one where it stands."""
    occupied = state.occupied
    if len(mover.cells) == 1:
        return [at for at in places if at not in occupied]
    footprint = state.scenario.board.grid.footprint
    return [
        at
        for at in places
        if at != mover.at
        and all(occupied.get(cell, mover.name) == mover.name for cell in footprint(at, mover.base))
    ]


def walk(state: State, mover: Figure, unengaged_by: Collection[FigureId] = ()) -> Walk:
    """Its move from here, if it may move at all. Engagement ends it; at bay it cannot go inside."""
    budget = move_allowance(mover)
    foes = foes_near(state, mover, beyond=max(budget, 1))
    barred = _overlapping(state, mover, foes)
    for holder in holders(state, mover) if foes else ():
        barred |= _inside_places(state, mover, holder)
    engaging = [foe for foe in foes if foe.name not in unengaged_by]
    halts = Engaged(state, mover, engaging) if engaging else ()
    ways = routes(state.scenario.board, mover.at, mover.base, budget, barred, halts)
    return Walk(free_places(state, mover, ways.cost), ways)


def can_walk(state: State, mover: Figure) -> bool:
    """Whether `walk` has any end. One free step settles it far sooner, and usually does."""
    return bool(steps(state, mover) or walk(state, mover).ends)


def breakout(state: State, mover: Figure) -> Walk:
    """The move that a won break away gives."""
    return walk(state, mover, [foe.name for foe in enemies_inside(state, mover)])


def way_inside(state: State, mover: Figure, longer: Figure) -> Walk:
    """The move that a won close in gives: to where it is inside and can strike."""
    budget = move_allowance(mover)
    barred = _overlapping(state, mover, foes_near(state, mover, beyond=budget))
    ways = routes(state.scenario.board, mover.at, mover.base, budget, barred)
    inside = _inside_places(state, mover, longer)
    ends = [
        at
        for at in free_places(state, mover, filter(inside.__contains__, ways.cost))
        if why_out_of_reach(state, standing_at(state, mover, at), longer) is None
    ]
    return Walk(ends, ways)


def _adjacent(state: State, mover: Figure) -> list[Cell]:
    exits = state.scenario.board.exits[mover.base][mover.cells[0]]
    return free_places(state, mover, [at for at, _ in exits])


def steps(state: State, mover: Figure) -> list[Cell]:
    """The free places one step away, but for those inside an enemy that holds it at bay."""
    places = _adjacent(state, mover)
    for holder in holders(state, mover):
        inside = _inside_places(state, mover, holder)
        places = [at for at in places if at not in inside]
    return places


def steps_back(state: State, mover: Figure, foe: Figure) -> list[Cell]:
    """The free places one step away that are farther from the foe."""
    now = gap(state, mover, foe)
    places = _adjacent(state, mover)
    return [at for at in places if gap(state, standing_at(state, mover, at), foe) > now]


def dodge_places(state: State, dodger: Figure, attacker: Figure) -> list[Cell]:
    others = [foe for foe in foes_near(state, dodger, beyond=1) if foe.name != attacker.name]
    return [
        at
        for at in steps_back(state, dodger, attacker)
        if not any(engages(state, foe, standing_at(state, dodger, at)) for foe in others)
    ]
