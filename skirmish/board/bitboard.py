"""A part of the board with a bit for each place, so that a set of places is one integer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.board.bases import Size
from skirmish.board.grids import Cell, Footprint
from skirmish.board.memo import Memo

if TYPE_CHECKING:
    from skirmish.board.board import Board

Bits = int
Exits = tuple[tuple[Cell, int], ...]  # each place one step away, and its cost

OVERLAP = (-1,)  # the gap between bases that share a cell

_REMEMBERED = 2_000


class Sight(NamedTuple):
    """The places to which no wall blocks a figure's line."""

    places: Bits
    shadows: dict[Cell, Bits]  # for a cell, those of them that a figure in it might hide

    def past(self, taken: Mapping[Cell, object]) -> tuple[Bits, Bits]:
        """Those whose lines pass no taken cell, and the rest."""
        doubtful = 0
        for cell in taken.keys() & self.shadows.keys():
            doubtful |= self.shadows[cell]
        return self.places ^ doubtful, doubtful


class Bitboard:
    """The ground as a base of one size finds it. Places are those of the base's first cell."""

    def __init__(self, board: "Board", size: Size, columns: range, rows: range) -> None:
        self._board, self._size, self._columns, self._rows = board, size, columns, rows
        self._lattice = lattice = board.lattice(columns, rows)
        self._costs = costs = lattice.costs(size)
        exits = lattice.exits(costs)
        self.fits = _packed(costs > 0)
        self.prices = [(price, _packed(costs == price)) for price in np.unique(costs)[1:].tolist()]
        # Each stride, with the places that it can be taken from. The straight ones come first.
        self._steps = [(by, _packed(exits >> i & 1 > 0)) for i, by in enumerate(lattice.strides)]
        self._onward = [(by, able) for by, able in self._steps if by > 0]
        self._back = [(-by, able) for by, able in self._steps if by < 0]
        # 0 for a place outside the bitboard.
        self.bit: Memo[Cell, Bits] = Memo(self._bit, len(costs) + 2 * _REMEMBERED)
        self._places: Memo[int, Cell] = Memo(lambda length: lattice.cell(length - 1))
        # For a place: what a step onto it costs, and where such a step can come from.
        self.entries: Memo[Cell, tuple[int, tuple[Bits, ...]]] = Memo(self._entries)
        # The places where the base would cover a cell.
        self.covering: Memo[Cell, Bits] = Memo(
            lambda cell: self.bits(board.rings[(cell,), size, OVERLAP]), _REMEMBERED
        )
        # By the figure's footprint, and the gaps at which the base would stand from it.
        self.sights: Memo[tuple[Footprint, Sequence[int]], Sight] = Memo(
            lambda key: self._sight(*key), _REMEMBERED
        )

    def __reduce__(self) -> tuple[object, ...]:
        """A battle that is copied or pickled leaves what has been remembered behind."""
        return Bitboard, (self._board, self._size, self._columns, self._rows)

    def bits(self, places: Iterable[Cell]) -> Bits:
        """The places must all differ."""
        return sum(filter(None, map(self.bit.__getitem__, places)))

    def place(self, bit: Bits) -> Cell:
        return self._places[bit.bit_length()]

    def places(self, bits: Bits) -> Iterator[Cell]:
        """Row by row."""
        places = self._places
        while bits:
            rest = bits & bits - 1
            yield places[(bits ^ rest).bit_length()]
            bits = rest

    def beside(self, bits: Bits) -> Bits:
        """The places that are one step from any of these."""
        reached = 0
        for by, able in self._onward:
            reached |= (bits & able) << by
        for by, able in self._back:
            reached |= (bits & able) >> by
        return reached

    def exits(self, at: Cell) -> Exits:
        here, number = self.bit[at], self._lattice.number(at)
        places = [self._lattice.cell(number + by) for by, able in self._steps if here & able]
        return tuple([(there, self._cost(there)) for there in places])

    def _entries(self, at: Cell) -> tuple[int, tuple[Bits, ...]]:
        here = self.bit[at]
        origins = [(here >> by if by > 0 else here << -by) & able for by, able in self._steps]
        return self._cost(at), tuple(filter(None, origins))

    def _cost(self, at: Cell) -> int:
        return int(self._costs[self._lattice.number(at)])

    def _sight(self, origin: Footprint, gaps: Sequence[int]) -> Sight:
        board, places, shadows = self._board, 0, defaultdict[Cell, Bits](int)
        for at in board.rings[origin, self._size, gaps]:
            there = board.grid.footprint(at, self._size)
            for line in board.open_lines[origin, there]:
                places |= self.bit[at]
                for cell in line.passed if board.gap(origin, there) else ():
                    shadows[cell] |= self.bit[at]
        return Sight(places, dict(shadows))

    def _bit(self, at: Cell) -> Bits:
        inside = at[0] in self._columns and at[1] in self._rows
        return 1 << self._lattice.number(at) if inside else 0


def _packed(flags: NDArray[np.bool_]) -> Bits:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
