"""The cheapest ways out from a cell: a bucket queue, since costs are small whole numbers."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

from skirmish.board.grids import Cell

Exits = tuple[tuple[Cell, int], ...]  # each place one step away, and its cost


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


def walk_out(
    exits: Mapping[Cell, Exits],
    start: Cell,
    budget: int,
    barred: Iterable[Cell] = (),
    watched: Container[Cell] = (),
    halts: Callable[[Cell], bool] = bool,
) -> Routes:
    """Never steps on a `barred` place, and stops at a `watched` one if `halts` says so."""
    cost = {start: 0}
    came_from: dict[Cell, Cell] = {}
    by_cost: list[list[Cell]] = [[start]] + [[] for _ in range(budget)]
    seen = {start, *barred}
    for spent, places in enumerate(by_cost[: max(budget, 1)]):
        for here in places:
            if here in watched and spent and halts(here):
                continue
            for there, price in exits[here]:
                # A place costs the same from every side, so the first way found is the cheapest.
                if there in seen:
                    continue
                seen.add(there)
                total = spent + price
                if total <= budget:
                    by_cost[total].append(there)
                elif spent:
                    continue
                cost[there] = total
                came_from[there] = here
    return Routes(cost, came_from)
