"""How far each place is from a goal, round walls and through costly terrain. Figures are ignored,
and doors count as open.

A field spreads only as far as it has been asked about, so a huge map costs little until someone
has a long way to go. The bigger the board, the fewer fields it keeps.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from threading import Lock

import numpy as np

from skirmish.board import Board, Cell, Size
from skirmish.board.lattice import CLIMB
from skirmish.board.memo import Memo
from skirmish.bots.floods import DEAREST, Flood
from skirmish.bots.floods import FAR as FAR

Distance = Callable[[Cell], int]

_CELLS_KEPT = 16_000_000
_MOST_FIELDS = 2048
_BLOCK = 16  # on a big board, far targets in one block of this side share a field
_NEAR = 6 * _BLOCK  # on a big board, a field to one figure spreads no farther than this
_WIDE_EDGE = 150  # with this many places to spread from, numpy is quicker than a loop
_BIG_BOARD = 64 * 64


class DistanceField:
    """Call it with a place for the move cost from there to the goal."""

    def __init__(self, ways: "Ways", goal: Iterable[int], limit: int) -> None:
        self._ways, self._limit = ways, limit
        # Each entry is the distance plus one, and 0 means "unknown". Untouched zeroes take no
        # memory, so a field that has spread only a little is small.
        self._array = np.zeros(len(ways.costs), np.uint16)
        self._known = self._array.data  # the same numbers, quicker to reach one by one
        self._edge: dict[int, list[int]] = defaultdict(list)
        self._growing = Lock()  # a hint can be asked for while a bot thinks
        for number in goal:
            if ways.costs[number] and not self._known[number]:
                self._known[number] = 1
                self._edge[1].append(number)

    def __call__(self, at: Cell) -> int:
        number = self._ways.numbers[at]
        return (self._known[number] or self._spread_to(number)) - 1

    def _spread_to(self, number: int) -> int:
        edge = self._edge
        if self._ways.costs[number]:
            with self._growing:
                while edge and not self._known[number] and (distance := min(edge)) < self._limit:
                    places = edge.pop(distance)
                    spread = self._spread if len(places) < _WIDE_EDGE else self._spread_at_once
                    for level in self._by_height(places):
                        spread(level, distance)
        return self._known[number] or FAR + 1

    def _by_height(self, places: list[int]) -> list[list[int]]:
        """The lowest first, since a place is reached most cheaply by not climbing from it."""
        heights = self._ways.heights
        if heights is None:
            return [places]
        levels = sorted({heights[number] for number in places})
        return [[number for number in places if heights[number] == level] for level in levels]

    def _spread(self, places: list[int], distance: int) -> None:
        """Take one step from each place. They are level, and the first way found is cheapest."""
        known, edge, ways = self._known, self._edge, self._ways
        costs, exits, steps = ways.costs, ways.exits, ways.steps
        heights = ways.heights
        for here in places:
            for step in steps[exits[here]]:
                if not known[there := here + step]:
                    total = distance + costs[there]
                    if heights and heights[here] > heights[there]:
                        total += CLIMB
                    known[there] = total
                    edge[total].append(there)

    def _spread_at_once(self, places: list[int], distance: int) -> None:
        ways, here = self._ways, np.array(places)
        exits, steps = np.frombuffer(ways.exits, np.uint8)[here], ways.steps[-1]
        there = np.concatenate([here[exits & (1 << i) > 0] + step for i, step in enumerate(steps)])
        there = np.unique(there[self._array[there] == 0])
        totals = np.frombuffer(ways.costs, np.uint8)[there].astype(np.uint16) + distance
        if heights := ways.heights:
            totals[np.frombuffer(heights, np.int8)[there] < heights[places[0]]] += CLIMB
        self._array[there] = totals
        for total in np.unique(totals).tolist():
            self._edge[total] += there[totals == total].tolist()


class Ways:
    """The whole board's `exits` for one base, as flat arrays in axial coordinates."""

    def __init__(self, board: Board, size: Size) -> None:
        self._board, self._size = board, size
        self._lattice = lattice = board.lattice()
        costs = lattice.costs(size)
        self.costs = np.minimum(costs, DEAREST).astype(np.uint8).tobytes()
        heights = lattice.heights(size)
        self.heights = None if heights is None else heights.tobytes()
        self.exits = lattice.exits(costs, heights).tobytes()
        self.steps = lattice.strides_by_exits()
        self.numbers: Memo[Cell, int] = Memo(lattice.number)
        kept = min(_MOST_FIELDS, _CELLS_KEPT // len(costs))
        # Two caches, so that the many small fields never push out the wide ones, which are slow.
        self._zone_fields = lru_cache(kept)(self._zone_field)
        self._figure_fields = lru_cache(kept)(self._figure_field)
        self._blocks: Memo[Cell, tuple[Cell, ...]] = Memo(self._block, limit=500)
        self.is_big = len(board.cells) > _BIG_BOARD

    def to_zone(self, cells: tuple[Cell, ...] | frozenset[Cell]) -> DistanceField:
        """The field whose goal is any place where the base covers one of these cells."""
        return self._zone_fields(cells)

    def to_figure(self, cells: tuple[Cell, ...], gaps: tuple[int, ...], start: Cell) -> Distance:
        """The field whose goal is any place at these gaps from a figure, with no wall between.

        On a big board, if `start` is far off, the goal is the figure's whole block instead.
        """
        if self.is_big:
            rough = self.to_zone(self._blocks[cells[0]])
            if _BLOCK < rough(start) < FAR:
                return rough
        return self._figure_fields(cells, gaps)

    def _zone_field(self, cells: Iterable[Cell]) -> DistanceField:
        offsets = [self._lattice.stride(offset) for offset in self._board.grid.BASES[self._size]]
        goal = [self.numbers[cell] - offset for cell in cells for offset in offsets]
        return DistanceField(self, goal, FAR - DEAREST)

    def _figure_field(self, cells: tuple[Cell, ...], gaps: tuple[int, ...]) -> Distance:
        board, size = self._board, self._size
        if board.is_flat and not self.is_big:
            whole = board.bitboards[(0, 0), size, max(board.width, board.height)]
            return Flood(whole, whole.sights[cells, gaps].places).distance
        goal = map(self.numbers.__getitem__, board.places_in_view(cells, size, gaps))
        return DistanceField(self, goal, _NEAR if self.is_big else FAR - DEAREST)

    def _block(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of its block that a figure could walk to without leaving it."""
        exits = self._board.exits[Size.MEDIUM]
        block = cell[0] // _BLOCK, cell[1] // _BLOCK
        found, edge = {cell}, [cell]
        while edge:
            for there, _ in exits[edge.pop()]:
                if there not in found and (there[0] // _BLOCK, there[1] // _BLOCK) == block:
                    found.add(there)
                    edge.append(there)
        return tuple(sorted(found))


def ways_for(board: Board, size: Size) -> Ways:
    """The board keeps one for each size of base. Small and medium bases move alike."""
    return board.with_doors_open.kept(_ways_by_size)[Size.MEDIUM if size is Size.SMALL else size]


def _ways_by_size(board: Board) -> Memo[Size, Ways]:
    return Memo(lambda size: Ways(board, size), len(Size))
