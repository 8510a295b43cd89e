"""A part of the board with a bit for each place, so that a set of places is one integer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.board.bases import Size
from skirmish.board.grids import Cell, Footprint, cells_around, stagger
from skirmish.board.lattice import CLIMB, Lattice
from skirmish.board.memo import Memo
from skirmish.board.shapes import shapes_of
from skirmish.board.stencils import Bits as Bits
from skirmish.board.stencils import Stencil
from skirmish.board.walls import Walls

Exits = tuple[tuple[Cell, int], ...]  # each place one step away, and its cost
Steps = list[tuple[int, Bits]]  # each stride, with the places that it can be taken from

OVERLAP = (-1,)  # the gap between bases that share a cell

_REMEMBERED = 2_000


class Sight:
    """The `places` of a bitboard to which no wall blocks a figure's line."""

    __slots__ = ("_lattice", "_near", "_origin", "_radius", "_shadows", "places")

    def __init__(self, lattice: Lattice, origin: Cell, stencil: Stencil, places: Bits) -> None:
        self.places, self._lattice, self._origin = places, lattice, origin
        self._radius, self._shadows = stencil.around.radius, stencil.shadows[stagger(origin)]
        # Short lines pass few cells, so each is listed, with its shadow once that is needed.
        # With long lines it is quicker to measure the offset to every taken cell.
        self._near: dict[Cell, Bits | None] | None = None
        if stencil.passed is not None:
            self._near = dict.fromkeys(lattice.grid.shifted(origin, stencil.passed))

    def past(self, taken: Mapping[Cell, object]) -> tuple[Bits, Bits]:
        """The places whose lines no figure in a taken cell can block, and the rest."""
        near, doubtful = self._near, 0
        if near is None:
            span = self._radius * self._lattice.grid.SPREAD
            doubtful = self._shadow(cells_around(taken, self._origin, span))
        else:
            for cell in taken.keys() & near.keys():
                if (shadow := near[cell]) is None:
                    shadow = near[cell] = self._shadow((cell,))
                doubtful |= shadow
        return self.places ^ doubtful, doubtful

    def _shadow(self, cells: Iterable[Cell]) -> Bits:
        """The places that figures in these cells might hide."""
        (left, top), radius, shadows, shadow = self._origin, self._radius, self._shadows, 0
        span = radius * self._lattice.grid.SPREAD
        for column, row in cells:
            if -span <= (down := row - top) <= span >= (across := column - left) >= -span:
                shadow |= shadows[across, down]
        centre = self._lattice.grid.axial(self._origin)
        return self._lattice.laid(shadow, radius, centre) & self.places


class Bitboard:
    """Where a base of one size fits, steps and is seen. A place is that of its first cell."""

    def __init__(self, lattice: Lattice, walls: Walls, size: Size) -> None:
        self._lattice, self._walls, self._size = lattice, walls, size
        self._shapes = shapes_of(lattice.grid)
        self._costs = costs = lattice.costs(size)
        heights = lattice.heights(size)
        exits = lattice.exits(costs, heights)
        self._inside = _packed(lattice.inside)
        self.fits = _packed(costs > 0)
        prices = np.flatnonzero(np.bincount(costs)[1:]) + 1
        self.prices = [(price, _packed(costs == price)) for price in prices.tolist()]
        self.dearest_step = int(costs.max()) + CLIMB
        # The straight steps come first.
        self._steps = [(by, _packed(exits >> i & 1 > 0)) for i, by in enumerate(lattice.strides)]
        # Each stride and its opposite: where it can be taken from, and where the other leads to.
        able_by = dict(self._steps)
        self._both_ways = [(by, able, able_by[-by] >> by) for by, able in self._steps if by > 0]
        # The steps that do not go up, and those that do. On flat ground there are no `climbs`.
        self._level = self._steps
        self.climbs: Steps = []
        if heights is not None:
            up = {by: _packed(np.roll(heights, -by) > heights) for by in lattice.strides}
            self._level = [(by, able & ~up[by]) for by, able in self._steps]
            self.climbs = [(by, able & up[by]) for by, able in self._steps]
        # A place's bit, or 0 for a place outside the bitboard.
        self.bit: Memo[Cell, Bits] = Memo(self._bit, len(costs) + 2 * _REMEMBERED)
        self._places: Memo[int, Cell] = Memo(lambda length: lattice.cell(length - 1))
        # For a place: where each step onto it can come from, and what that step costs.
        self.entries: Memo[Cell, tuple[tuple[Bits, int], ...]] = Memo(self._entries)
        # For a footprint: the places where the base would cover any of it.
        self.covering: Memo[Footprint, Bits] = Memo(
            lambda footprint: self.ring(footprint, OVERLAP), _REMEMBERED
        )
        # By a figure's footprint, and the gaps at which the base would stand from it.
        self.sights: Memo[tuple[Footprint, Sequence[int]], Sight] = Memo(self._sight, _REMEMBERED)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle leaves the caches behind."""
        return Bitboard, (self._lattice, self._walls, self._size)

    def bits(self, places: Iterable[Cell]) -> Bits:
        """The set of these places. No place may be given twice."""
        return sum(filter(None, map(self.bit.__getitem__, places)))

    def place(self, bit: Bits) -> Cell:
        return self._places[bit.bit_length()]

    def places(self, bits: Bits) -> Iterator[Cell]:
        """The places of a set, row by row."""
        places = self._places
        while bits:
            rest = bits & bits - 1
            yield places[(bits ^ rest).bit_length()]
            bits = rest

    def beside(self, bits: Bits) -> Bits:
        """The places that are one step from any of these."""
        reached = 0
        for by, onward, back in self._both_ways:
            reached |= (bits & onward) << by | bits >> by & back
        return reached

    def beside_without_climbing(self, bits: Bits) -> Bits:
        reached = 0
        for by, able in self._level:
            reached |= (bits & able) << by if by > 0 else (bits & able) >> -by
        return reached

    def ring(self, around: Footprint, gaps: Sequence[int]) -> Bits:
        """The places where the base would be at one of these gaps from a footprint."""
        outline, q, r = self._shapes.outlines[around]
        stencil = self._shapes.stencils[outline, self._size, gaps]
        return self._lattice.laid(stencil.places, stencil.around.radius, (q, r)) & self._inside

    def exits(self, at: Cell) -> Exits:
        here, number, places = self.bit[at], self._lattice.number(at), self._places
        numbers = [number + by for by, able in self._steps if here & able]
        if self.climbs:
            up = {number + by: CLIMB for by, able in self.climbs if here & able}
            return tuple([(places[n + 1], self._costs.item(n) + up.get(n, 0)) for n in numbers])
        return tuple([(places[there + 1], self._costs.item(there)) for there in numbers])

    def _entries(self, at: Cell) -> tuple[tuple[Bits, int], ...]:
        here, cost = self.bit[at], self._costs.item(self._lattice.number(at))
        return tuple(
            [
                (origin, price)
                for steps, price in ((self._level, cost), (self.climbs, cost + CLIMB))
                for by, able in steps
                if (origin := (here >> by if by > 0 else here << -by) & able)
            ]
        )

    def _sight(self, key: tuple[Footprint, Sequence[int]]) -> Sight:
        origin, gaps = key
        outline, q, r = self._shapes.outlines[origin]
        stencil = self._shapes.stencils[outline, self._size, gaps]
        seen = self._walls.in_view(origin, stencil)
        places = self._lattice.laid(seen, stencil.around.radius, (q, r)) & self._inside
        return Sight(self._lattice, origin[0], stencil, places)

    def _bit(self, at: Cell) -> Bits:
        lattice = self._lattice
        return 1 << lattice.number(at) if at[0] in lattice.columns and at[1] in lattice.rows else 0


def _packed(flags: NDArray[np.bool_]) -> Bits:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
