"""Where a base can walk, and by which way."""

from collections.abc import Container
from typing import NamedTuple

from skirmish.board.bases import Size
from skirmish.board.board import Board
from skirmish.board.grids import Cell


class Routes(NamedTuple):
    """The cheapest way to each place within a budget, the start included."""

    cost: dict[Cell, int]
    came_from: dict[Cell, Cell]

    def path_to(self, end: Cell) -> tuple[Cell, ...]:
        """Each place stepped on, from the first step to `end`."""
        path = []
        while end in self.came_from:
            path.append(end)
            end = self.came_from[end]
        return tuple(reversed(path))


def routes(
    board: Board,
    start: Cell,
    size: Size,
    budget: int,
    barred: Container[Cell] = (),
    halts: Container[Cell] = (),
) -> Routes:
    """Walk out from `start`, never onto a `barred` place and never on from one that `halts`.

    The first step is always affordable. Places are those of the base's first cell.
    """
    exits = board.exits[size]
    cost = {start: 0}
    came_from: dict[Cell, Cell] = {}
    by_cost: list[list[Cell]] = [[start]] + [[] for _ in range(budget)]
    for spent, places in enumerate(by_cost[: max(budget, 1)]):
        for here in places:
            if spent and here in halts:
                continue
            for there, price in exits[here]:
                # A place costs the same from every side, so the first way found is the cheapest.
                if there in cost or there in barred:
                    continue
                total = spent + price
                if total <= budget:
                    by_cost[total].append(there)
                elif spent:
                    continue
                cost[there] = total
                came_from[there] = here
    return Routes(cost, came_from)
