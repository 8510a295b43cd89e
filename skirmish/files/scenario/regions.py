"""Which parts of a board hang together, worked out for the whole board at once."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skirmish.board import Board, Cell, Size, SquareGrid
from skirmish.board.memo import Memo

_MARGIN = 3  # of closed ground all round, so that no base or step wraps to another row


class Regions:
    """The board in axial coordinates, flattened, so that a step is the same sum everywhere."""

    def __init__(self, board: Board) -> None:
        self._grid = grid = board.grid
        # The grid's arithmetic for one cell works as well on arrays of columns and rows.
        everywhere: Any = tuple(np.indices((board.height, board.width), dtype=np.int32)[::-1])
        q, r = map(np.asarray, grid.axial(everywhere))
        self._origin = (int(q.min()) - _MARGIN, int(r.min()) - _MARGIN)
        self._pitch = int(q.max()) + _MARGIN + 1 - self._origin[0]
        rows = int(r.max()) + _MARGIN + 1 - self._origin[1]
        passable = np.array([terrain.cost is not None for terrain in board.terrains])
        self._open = np.zeros(rows * self._pitch, dtype=bool)
        terrains = np.frombuffer(board.cells, dtype=np.uint8)
        self._open[np.ravel(self._number(everywhere))] = passable[terrains]
        self._centre = self._number((board.width // 2, board.height // 2))
        self._steps = [self._step(dq, dr) for dq, dr in grid.STEPS]
        self._labels: Memo[Size, NDArray[np.int32]] = Memo(self._labelled)
        self._room: Memo[Size, bytes] = Memo(lambda size: self._fits(size).tobytes())

    def region(self, cell: Cell, size: Size = Size.MEDIUM) -> int:
        """The same number for all places that a base can walk between; 0 where it cannot stand."""
        return int(self._labels[size][self._number(cell)])

    def largest(self, size: Size = Size.MEDIUM) -> tuple[int, Cell | None]:
        """How many places the largest region has, and the one nearest the board's middle."""
        labels = self._labels[size]
        areas = np.bincount(labels)
        areas[0] = 0
        if not areas.any():
            return 0, None
        places = np.flatnonzero(labels == areas.argmax())
        return len(places), self._cell(int(places[self._remoteness(places, self._centre).argmin()]))

    def places(self, size: Size, near: Cell) -> Iterator[Cell]:
        """Everywhere that a base fits, joined or not, from the nearest as the crow flies."""
        places = np.flatnonzero(self._labels[size])
        for number in places[self._remoteness(places, self._number(near)).argsort(kind="stable")]:
            yield self._cell(int(number))

    def rings(self, starts: Iterable[Cell], size: Size = Size.MEDIUM) -> Iterator[list[Cell]]:
        """The starts, then the places one step from the nearest start, then two, and so on."""
        room = self._room[size]
        ring = list(dict.fromkeys(self._number(cell) for cell in starts))
        seen = set(ring)
        while ring:
            yield [self._cell(number) for number in ring]
            inner, ring = ring, []
            for here in inner:
                for step, one_side, other_side in self._steps:
                    there = here + step
                    if there in seen or not room[there]:
                        continue
                    if room[here + one_side] and room[here + other_side]:
                        seen.add(there)
                        ring.append(there)

    def _remoteness(self, places: NDArray[np.intp], number: int) -> NDArray[np.intp]:
        down = places // self._pitch - number // self._pitch
        across = places % self._pitch - number % self._pitch
        return down**2 + across**2

    def _number(self, cell: Cell) -> int:
        q, r = self._grid.axial(cell)
        return (r - self._origin[1]) * self._pitch + q - self._origin[0]

    def _cell(self, number: int) -> Cell:
        r, q = divmod(number, self._pitch)
        return self._grid.cell((q + self._origin[0], r + self._origin[1]))

    def _step(self, dq: int, dr: int) -> tuple[int, int, int]:
        """A step, and the two cells that it brushes past: itself twice, if there are none."""
        step = dr * self._pitch + dq
        passed = self._grid.corners_passed((0, 0), (dq, dr))
        one, other = [r * self._pitch + q for q, r in passed] or (step, step)
        return step, one, other

    def _fits(self, size: Size) -> NDArray[np.bool_]:
        fits = self._open.copy()
        for dq, dr in self._grid.BASES[size]:
            fits &= np.roll(self._open, -(dr * self._pitch + dq))
        return fits

    def _labelled(self, size: Size) -> NDArray[np.int32]:
        """Numbers each unbroken run along a row, then joins the runs that touch."""
        fits = self._fits(size)
        runs = np.cumsum(fits & ~np.roll(fits, 1), dtype=np.int32) * fits
        # A diagonal step on squares needs both straight ones to be open, so it joins nothing new.
        downward = [self._pitch] + ([] if self._grid == SquareGrid() else [self._pitch - 1])
        upper, lower = [], []
        for step in downward:
            touching = fits & np.roll(fits, -step)
            first = np.flatnonzero(touching & ~np.roll(touching, 1))
            upper.append(runs[first])
            lower.append(runs[first + step])
        return _joined(int(runs.max()) + 1, np.concatenate(upper), np.concatenate(lower))[runs]


def _joined(count: int, ones: NDArray[np.int32], others: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each number, the least that the pairs link it to. Groups merge in rounds."""
    leader = np.arange(count, dtype=np.int32)
    while (ones != others).any():
        np.minimum.at(leader, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(above := leader[leader], leader):
            leader = above
        ones, others = leader[ones], leader[others]
    return leader
