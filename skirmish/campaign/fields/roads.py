"""A road across a map, which finds its own way through the gates and over the bridges."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from skirmish.board import Cell, Grid
from skirmish.board.lattice import CLIFF
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import CLEAR, FREE, ROAD, RUBBLE
from skirmish.campaign.fields.sketch import Sketch

# By mark. What is paved, bridged or forded already is the cheapest.
_COSTS = dict.fromkeys([*"=pfsDBJC"], 1) | {FREE: 4, CLEAR: 4, RUBBLE: 20}
_TURN = 2
_UNEVENNESS = 6  # the most that chance adds to bare ground, which is what makes a road wander
_SHUNNED = 30  # is added at the map's edge, and beside a cliff


def lay_road(sketch: Sketch, stops: Sequence[Sequence[Cell]], luck: Luck) -> None:
    """Joins the first fit cell of each stop, in order. Lays all of the road or none."""
    costs = {
        cell: _COSTS[plot.mark]
        + luck.between(0, _UNEVENNESS) * (plot.mark in (FREE, CLEAR))
        + _SHUNNED * _is_at_a_brink(sketch, cell)
        for cell, plot in sketch.plots.items()
        if plot.mark in _COSTS
    }
    cells = [next((cell for cell in stop if cell in costs), stop[0]) for stop in stops]
    legs = [cheapest_way(sketch.grid, costs, start, end) for start, end in pairwise(cells)]
    if all(legs):
        sketch.paint([cell for leg in legs for cell in leg], ROAD)


def _is_at_a_brink(sketch: Sketch, cell: Cell) -> bool:
    plots, level = sketch.plots, sketch.plots[cell].height
    around = sketch.grid.neighbours(cell)
    return any(at not in plots or level - plots[at].height >= CLIFF for at in around)


def cheapest_way(grid: Grid, costs: Mapping[Cell, int], start: Cell, end: Cell) -> tuple[Cell, ...]:
    """It crosses the sides of cells, never their corners. Empty if there is no way."""
    sides = len(grid.CORNERS)
    waiting: list[tuple[int, int, tuple[Cell, ...]]] = [(0, 0, (start,))]
    reached = set()
    while waiting:
        spent, heading, way = heappop(waiting)
        if (here := way[-1]) == end:
            return way
        if here in reached:
            continue
        reached.add(here)
        for side, cell in enumerate(grid.neighbours(here)[:sides]):
            if cell in costs and cell not in reached:
                cost = costs[cell] + _TURN * (side != heading)
                heappush(waiting, (spent + cost, side, (*way, cell)))
    return ()
