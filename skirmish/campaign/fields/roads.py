"""A road across a map, which finds its own way through the gates and over the bridges."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

from skirmish.board import Cell
from skirmish.board.lattice import CLIFF
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import CLEAR, FREE, ROAD, RUBBLE
from skirmish.campaign.fields.sketch import Sketch

# By mark. What is paved, bridged or forded already is the cheapest.
_COSTS = dict.fromkeys([*"=pfsDBJC"], 1) | {FREE: 4, CLEAR: 4, RUBBLE: 20}
_TURN = 2
_UNEVENNESS = 6  # the most that chance adds to bare ground, which is what makes a road wander


def lay_road(sketch: Sketch, stops: Sequence[Cell], luck: Luck) -> None:
    """Joins the stops in order. Lays nothing unless there is a way for all of it."""
    costs = {
        cell: _COSTS[plot.mark] + luck.between(0, _UNEVENNESS) * (plot.mark in (FREE, CLEAR))
        for cell, plot in sketch.plots.items()
        if plot.mark in _COSTS
    }
    legs = [_cheapest_way(sketch, costs, start, end) for start, end in pairwise(stops)]
    if all(legs):
        sketch.paint([cell for leg in legs for cell in leg], ROAD)


def _cheapest_way(
    sketch: Sketch, costs: dict[Cell, int], start: Cell, end: Cell
) -> tuple[Cell, ...]:
    """It crosses the sides of cells, as tiles of road join only there. Empty if there is none."""
    sides = len(sketch.grid.CORNERS)
    waiting: list[tuple[int, int, tuple[Cell, ...]]] = [(0, 0, (start,))]
    reached = set()
    while waiting:
        spent, heading, way = heappop(waiting)
        if (here := way[-1]) == end:
            return way
        if here in reached:
            continue
        reached.add(here)
        level = sketch.plots[here].height
        for side, cell in enumerate(sketch.grid.neighbours(here)[:sides]):
            if cell in costs and abs(sketch.plots[cell].height - level) < CLIFF:
                cost = costs[cell] + _TURN * (side != heading)
                heappush(waiting, (spent + cost, side, (*way, cell)))
    return ()
