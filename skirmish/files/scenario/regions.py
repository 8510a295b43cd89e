"""Which parts of a board are connected, worked out for the whole board at once."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skirmish.board import Board, Cell, Size, SquareGrid
from skirmish.board.memo import Memo


class Regions:
    def __init__(self, board: Board) -> None:
        self._lattice = lattice = board.lattice()
        self._number, self._cell, self._pitch = lattice.number, lattice.cell, lattice.pitch
        self._centre = self._number((board.width // 2, board.height // 2))
        self._strides = lattice.strides_by_exits()
        self._labels: Memo[Size, NDArray[np.int32]] = Memo(self._labelled)
        self._exits: Memo[Size, bytes] = Memo(
            lambda size: lattice.exits(lattice.costs(size), lattice.heights(size)).tobytes()
        )

    def region(self, cell: Cell, size: Size = Size.MEDIUM) -> int:
        """The same number for all places that a base can walk between; 0 where it cannot stand."""
        return int(self._labels[size][self._number(cell)])

    def by_cell(self) -> NDArray[np.int32]:
        """Each cell's `region`, by row and column."""
        rows, columns = np.indices((len(self._lattice.rows), len(self._lattice.columns)))
        everywhere: Any = columns, rows
        return np.asarray(self._labels[Size.MEDIUM][self._number(everywhere)])

    def area(self, cells: Iterable[Cell]) -> int:
        """How many cells can be walked to from any of these."""
        regions = list({self.region(cell) for cell in cells} - {0})
        return int(np.isin(self._labels[Size.MEDIUM], regions).sum())

    def largest(self, size: Size = Size.MEDIUM) -> tuple[int, Cell | None]:
        """How many places the largest region has, and the one nearest the board's middle."""
        labels = self._labels[size]
        areas = np.bincount(labels)
        areas[0] = 0
        if not areas.any():
            return 0, None
        places = np.flatnonzero(labels == areas.argmax())
        return len(places), self._cell(
            int(places[self._squared_distances(places, self._centre).argmin()])
        )

    def places(self, size: Size, near: Cell) -> Iterator[Cell]:
        """Every cell where a base fits, reachable or not, sorted by distance from `near`."""
        places = np.flatnonzero(self._labels[size])
        for number in places[
            self._squared_distances(places, self._number(near)).argsort(kind="stable")
        ]:
            yield self._cell(int(number))

    def rings(self, starts: Iterable[Cell], size: Size = Size.MEDIUM) -> Iterator[list[Cell]]:
        """The starts, then the places one step from the nearest start, then two, and so on."""
        exits = self._exits[size]
        ring = list(dict.fromkeys(self._number(cell) for cell in starts))
        seen = set(ring)
        while ring:
            yield [self._cell(number) for number in ring]
            inner, ring = ring, []
            for here in inner:
                for stride in self._strides[exits[here]]:
                    if (there := here + stride) not in seen:
                        seen.add(there)
                        ring.append(there)

    def _squared_distances(self, places: NDArray[np.intp], number: int) -> NDArray[np.intp]:
        down = places // self._pitch - number // self._pitch
        across = places % self._pitch - number % self._pitch
        return down**2 + across**2

    def _labelled(self, size: Size) -> NDArray[np.int32]:
        """Numbers each unbroken run along a row, then joins the runs that a step leads between."""
        fits = self._lattice.costs(size) > 0
        exits = np.frombuffer(self._exits[size], np.uint8) * fits

        def can_step(stride: int) -> NDArray[np.bool_]:
            return exits & 1 << self._lattice.strides.index(stride) > 0

        runs = np.cumsum(fits & ~can_step(-1), dtype=np.int32) * fits
        # A diagonal step on squares needs both straight ones to be open, so it joins nothing new.
        downward = [self._pitch] + (
            [] if isinstance(self._lattice.grid, SquareGrid) else [self._pitch - 1]
        )
        upper, lower = [], []
        for step in downward:
            touching = can_step(step)
            # Where both runs go on from the place before, that place has joined them already.
            again = np.roll(touching, 1) & can_step(-1) & np.roll(can_step(-1), -step)
            first = np.flatnonzero(touching & ~again)
            upper.append(runs[first])
            lower.append(runs[first + step])
        return _joined(int(runs.max()) + 1, np.concatenate(upper), np.concatenate(lower))[runs]


def _joined(count: int, ones: NDArray[np.int32], others: NDArray[np.int32]) -> NDArray[np.int32]:
    """Labels each number with the smallest one that the pairs connect it to (union-find)."""
    leader = np.arange(count, dtype=np.int32)
    while (ones != others).any():
        np.minimum.at(leader, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(above := leader[leader], leader):
            leader = above
        ones, others = leader[ones], leader[others]
    return leader
