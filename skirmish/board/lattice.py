"""Where a base fits and how it may step, for many cells at once."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skirmish.board.bases import Size
from skirmish.board.grids import Cell, Grid, Offset
from skirmish.board.memo import Memo

Costs = NDArray[np.uint16]  # 0 where nothing can stand
Heights = NDArray[np.int8]

CLIFF = 2  # the least difference in height that cannot be walked, up or down
CLIMB = 1  # what a step up costs, on top of the ground

_MARGIN = 3  # cells of closed ground all round, so that no base or step wraps to another row


class Lattice:
    """A block of cells, numbered in axial coordinates, so that a step always adds the same.

    `ground` holds the cost of each cell, row by row, and `corner` is the first of them. A
    flat board has no `heights`.
    """

    def __init__(
        self, grid: Grid, ground: Costs, corner: Cell = (0, 0), heights: Heights | None = None
    ) -> None:
        self.grid = grid
        self.columns = range(corner[0], corner[0] + ground.shape[1])
        self.rows = range(corner[1], corner[1] + ground.shape[0])
        rows, columns = np.indices(ground.shape, np.int32)
        # The grid's arithmetic for one cell works as well on arrays of columns and rows.
        everywhere: Any = columns + corner[0], rows + corner[1]
        q, r = map(np.asarray, grid.axial(everywhere))
        self._left, self._top = int(q.min()) - _MARGIN, int(r.min()) - _MARGIN
        self.pitch = int(q.max()) + _MARGIN + 1 - self._left
        self.strides = tuple(map(self.stride, grid.STEPS))
        self._ground = np.zeros(self.pitch * (int(r.max()) + _MARGIN + 1 - self._top), np.uint16)
        self.inside = np.zeros(len(self._ground), np.bool_)  # false for the numbers of the margin
        numbers = self.number(everywhere)
        self._ground[numbers], self.inside[numbers] = ground, True
        self._heights: Heights | None = None
        if heights is not None and heights.min() < heights.max():
            self._heights = np.zeros(len(self._ground), np.int8)
            self._heights[numbers] = heights
        # A cell's bit, or 0 for one outside the block; and the cell of each number.
        self.bit: Memo[Cell, int] = Memo(self._bit, 2 * len(self._ground))
        self.places: Memo[int, Cell] = Memo(self.cell, len(self._ground))

    def number(self, cell: Cell) -> int:
        q, r = self.grid.axial(cell)
        return q - self._left + (r - self._top) * self.pitch

    def cell(self, number: int) -> Cell:
        r, q = divmod(number, self.pitch)
        return self.grid.cell((q + self._left, r + self._top))

    def stride(self, offset: Offset) -> int:
        """What an axial offset adds to a number."""
        return offset[0] + offset[1] * self.pitch

    def laid(self, square: int, radius: int, centre: Offset) -> int:
        """A square of bits, row by row, laid on an axial centre: the result has a bit per number.

        What falls off the sides or the top is dropped.
        """
        side, pitch = 2 * radius + 1, self.pitch
        left, row = centre[0] - radius - self._left, centre[1] - radius - self._top
        first, last = max(0, -left), min(side, pitch - left)
        if first >= last or not square:
            return 0
        rows, shift = _spread(square, side, pitch, first, last), row * pitch + left + first
        return rows << shift if shift > 0 else rows >> -shift

    def costs(self, size: Size) -> Costs:
        """What a base pays to step on each place: its dearest cell. 0 where it does not fit.

        A step up costs `CLIMB` more.
        """
        dearest, fits = self._ground, self._ground > 0
        for offset in self.grid.BASES[size][1:]:
            under = self._beside(self._ground, offset)
            dearest, fits = np.maximum(dearest, under), fits & (under > 0)
        if self._heights is not None:
            fits &= np.ptp(self._under(self._heights, size), axis=0) < CLIFF
        return dearest * fits

    def heights(self, size: Size) -> Heights | None:
        """How high a base stands at each place, or None if that is the same everywhere."""
        return None if self._heights is None else self._under(self._heights, size).max(axis=0)

    def exits(self, costs: Costs, heights: Heights | None) -> NDArray[np.uint8]:
        """For each place, a bit for each of the `strides` that a base can take.

        Give the `costs` and `heights` of one size. Between two places where the base fits, a step
        that can be taken one way can be taken back.
        """
        fits, exits = costs > 0, np.zeros(len(costs), np.uint8)
        beside = {step: self._beside(fits, step) for step in self.grid.STEPS}
        for bit, (step, able) in enumerate(beside.items()):
            for passed in self.grid.brushed(step):
                able = able & beside[passed]
            if heights is not None:
                able = able & self._misses_cliffs(heights, step)
            exits |= able.view(np.uint8) << bit
        return exits

    def strides_by_exits(self) -> list[tuple[int, ...]]:
        """The strides that each value of `exits` stands for."""
        return _subsets(self.strides)

    def _bit(self, cell: Cell) -> int:
        return 1 << self.number(cell) if cell[0] in self.columns and cell[1] in self.rows else 0

    def _misses_cliffs(self, heights: Heights, step: Offset) -> NDArray[np.bool_]:
        """No cliff may part the ends of a step, nor either end from a corner that it cuts."""
        there = self._beside(heights, step)
        gentle: NDArray[np.bool_] = abs(there - heights) < CLIFF
        for passed in self.grid.brushed(step):
            corner = self._beside(heights, passed)
            gentle &= (abs(corner - heights) < CLIFF) & (abs(corner - there) < CLIFF)
        return gentle

    def _under(self, heights: Heights, size: Size) -> Heights:
        """A row for each cell of a base, with that cell's height for every place."""
        return np.array([self._beside(heights, offset) for offset in self.grid.BASES[size]])

    def _beside(self, values: NDArray[Any], offset: Offset) -> NDArray[Any]:
        """For each place, the value at this offset from it."""
        by = self.stride(offset)
        return np.concatenate((values[by:], values[:by]))  # np.roll takes far longer to start


@lru_cache(maxsize=64)
def _subsets(strides: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Each is at the index that has a bit for each of its members."""
    choices: list[tuple[int, ...]] = [()]
    for stride in strides:
        choices += [(*others, stride) for others in choices]
    return choices


@lru_cache(maxsize=4096)
def _spread(square: int, side: int, pitch: int, first: int, last: int) -> int:
    """A square of bits, cut to the columns from `first` up to `last`, with rows `pitch` apart."""
    square >>= first
    rows, kept, shift = 0, (1 << last - first) - 1, 0
    while square:
        rows |= (square & kept) << shift
        square >>= side
        shift += pitch
    return rows
