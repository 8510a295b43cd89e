"""Where a base can walk, and by which way."""

from collections.abc import Callable, Collection

from skirmish.board.bases import Size
from skirmish.board.board import Board
from skirmish.board.grids import Cell
from skirmish.board.search import Routes, walk_out

__all__ = ["Routes", "routes"]

_LONGEST_KEPT = 12  # the routes of a larger budget are too big to be worth remembering


def routes(
    board: Board,
    start: Cell,
    size: Size,
    budget: int,
    barred: Collection[Cell] = (),
    watched: Collection[Cell] = (),
    halts: Callable[[Cell], bool] = bool,
) -> Routes:
    """Walk out from `start`, never onto a `barred` place, and no farther than a `watched` one.

    Where stopping is dear to work out, `halts` has the last word on each watched place reached.
    The first step is always affordable. Places are those of the base's first cell. Callers share
    the result, and must not change it.
    """
    if budget <= _LONGEST_KEPT:
        unhindered = board.open_routes[start, size, budget]
        places = unhindered.cost.keys()
        if places.isdisjoint(barred) and places.isdisjoint(watched):
            return unhindered
    return walk_out(board.exits[size], start, budget, barred, watched, halts)
