"""Where a figure may go: on foot, closing in, dodging, pressing or pushed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import filterfalse
from operator import itemgetter
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.board.paths import Routes, routes
from skirmish.model.figure import Figure
from skirmish.model.sheet import FigureId
from skirmish.model.state import State
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_within, gap, has_line, standing_at, why_out_of_reach
from skirmish.rules.reach import (
    enemies_inside,
    engages,
    engaging_gaps,
    holders,
    inside_gaps,
    is_inside,
)

OVERLAP = (-1,)  # the gap between bases that share a cell

_NOWHERE = frozenset[Cell]()
_place_of_exit = itemgetter(0)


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
        self.within_range = _NOWHERE.union(*[zone for _, zone in self._zones])

    def __contains__(self, at: Cell) -> bool:
        there = standing_at(self._state, self._mover, at)
        for foe, zone in self._zones:  # noqa: SIM110 - twice as fast as any(), and this is hot
            if at in zone and has_line(self._state, foe, there):
                return True
        return False


def _around(state: State, foe: Figure, mover: Figure, gaps: Sequence[int]) -> frozenset[Cell]:
    return state.scenario.board.rings[foe.cells, mover.base, gaps]


def _overlapping(state: State, mover: Figure, foes: Iterable[Figure]) -> set[Cell]:
    return set[Cell]().union(*[_around(state, foe, mover, OVERLAP) for foe in foes])


def _inside_places(state: State, mover: Figure, longer: Figure) -> set[Cell]:
    places = _around(state, longer, mover, inside_gaps(state, longer))
    return {at for at in places if is_inside(state, standing_at(state, mover, at), longer)}


def free_places(state: State, mover: Figure, places: Iterable[Cell]) -> Iterator[Cell]:
    """Those where no other figure is in the way, without the one where it stands."""
    occupied = state.occupied
    if len(mover.cells) == 1:
        return filterfalse(occupied.__contains__, places)
    footprint = state.scenario.board.grid.footprint
    return (
        at
        for at in places
        if at != mover.at
        and all(occupied.get(cell, mover.name) == mover.name for cell in footprint(at, mover.base))
    )


def walk(state: State, mover: Figure, unengaged_by: Collection[FigureId] = ()) -> Walk:
    """Its move from here, if it may move at all. Engagement ends it; at bay it cannot go inside."""
    budget = move_allowance(mover)
    foes = foes_within(state, mover, max(budget, 1))
    if not foes:
        ways = routes(state.scenario.board, mover.at, mover.base, budget)
        return Walk(list(free_places(state, mover, ways.cost)), ways)
    barred = _overlapping(state, mover, foes)
    for holder in holders(state, mover):
        barred |= _inside_places(state, mover, holder)
    engaged = Engaged(state, mover, [foe for foe in foes if foe.name not in unengaged_by])
    board, watched = state.scenario.board, engaged.within_range
    ways = routes(board, mover.at, mover.base, budget, barred, watched, engaged.__contains__)
    return Walk(list(free_places(state, mover, ways.cost)), ways)


def can_walk(state: State, mover: Figure) -> bool:
    """Whether `walk` has any end. One free step settles it far sooner, and usually does."""
    return bool(next(steps(state, mover), None) or walk(state, mover).ends)


def breakout(state: State, mover: Figure) -> Walk:
    """The move that a won break away gives."""
    return walk(state, mover, [foe.name for foe in enemies_inside(state, mover)])


def way_inside(state: State, mover: Figure, longer: Figure) -> Walk:
    """The move that a won close in gives: to where it is inside and can strike."""
    budget = move_allowance(mover)
    barred = _overlapping(state, mover, foes_within(state, mover, max(budget, 1)))
    ways = routes(state.scenario.board, mover.at, mover.base, budget, barred)
    return Walk(list(_footholds(state, mover, longer, ways.cost)), ways)


def can_get_inside(state: State, mover: Figure, longer: Figure) -> bool:
    """Whether `way_inside` has any end. One step usually settles it."""
    one_step = _footholds(state, mover, longer, _adjacent(state, mover))
    return bool(next(one_step, None) or way_inside(state, mover, longer).ends)


def _footholds(
    state: State, mover: Figure, longer: Figure, places: Iterable[Cell]
) -> Iterator[Cell]:
    near_enough = _around(state, longer, mover, inside_gaps(state, longer))
    for at in free_places(state, mover, filter(near_enough.__contains__, places)):
        there = standing_at(state, mover, at)
        if is_inside(state, there, longer) and not why_out_of_reach(state, there, longer):
            yield at


def _adjacent(state: State, mover: Figure) -> Iterator[Cell]:
    exits = state.scenario.board.exits[mover.base][mover.cells[0]]
    return free_places(state, mover, map(_place_of_exit, exits))


def steps(state: State, mover: Figure) -> Iterator[Cell]:
    """The free places one step away, but for those inside an enemy that holds it at bay."""
    places, at_bay_by = _adjacent(state, mover), holders(state, mover)
    if not at_bay_by:
        return places
    return (
        at
        for at in places
        if not any(is_inside(state, standing_at(state, mover, at), foe) for foe in at_bay_by)
    )


def steps_back(state: State, mover: Figure, foe: Figure) -> list[Cell]:
    """The free places one step away that are farther from the foe."""
    now = gap(state, mover, foe)
    places = _adjacent(state, mover)
    return [at for at in places if gap(state, standing_at(state, mover, at), foe) > now]


def dodge_places(state: State, dodger: Figure, attacker: Figure) -> list[Cell]:
    others = [foe for foe in foes_within(state, dodger, 1) if foe.name != attacker.name]
    return [
        at
        for at in steps_back(state, dodger, attacker)
        if not any(engages(state, foe, standing_at(state, dodger, at)) for foe in others)
    ]
