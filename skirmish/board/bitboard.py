"""A part of the board with a bit for each place, so that a set of places is one integer."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.board.bases import Size
from skirmish.board.grids import Cell, Footprint, stagger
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

    __slots__ = ("_lattice", "_origin", "_stencil", "places", "span")

    def __init__(self, lattice: Lattice, origin: Cell, stencil: Stencil, places: Bits) -> None:
        self.places, self._lattice, self._origin, self._stencil = places, lattice, origin, stencil
        self.span = stencil.blockers_span
        """A cell that is more columns or rows from the figure's first blocks none of its lines."""

    def past(self, taken: Iterable[Cell]) -> tuple[Bits, Bits]:
        """The places whose lines no figure in a taken cell can block, and the rest."""
        stencil, lattice, span, shadow = self._stencil, self._lattice, self.span, 0
        left, top = origin = self._origin
        shadows = stencil.shadows[stagger(origin)]
        for column, row in taken:
            if -span <= column - left <= span and -span <= row - top <= span:
                shadow |= shadows[column - left, row - top]
        if not shadow:
            return self.places, 0
        doubtful = self.places & lattice.laid(
            shadow, stencil.around.radius, lattice.grid.axial(origin)
        )
        return self.places ^ doubtful, doubtful


class Bitboard:
    """Where a base of one size fits, steps and is seen. A place is that of its first cell."""

    def __init__(self, lattice: Lattice, walls: Walls, size: Size) -> None:
        self._lattice, self._walls, self._size = lattice, walls, size
        self._shapes = shapes_of(lattice.grid)
        costs = lattice.costs(size)
        heights = lattice.heights(size)
        exits = lattice.exits(costs, heights)
        self._costs: list[int] = costs.tolist()
        self._exits, self._strides = exits.tobytes(), lattice.strides_by_exits()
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
        self.bit, self._places = lattice.bit, lattice.places
        # For a footprint: the places where the base would cover any of it.
        self.covering: Memo[Footprint, Bits] = Memo(self._covering, _REMEMBERED)
        # By a figure's footprint, and the gaps at which the base would stand from it.
        self.sights: Memo[tuple[Footprint, Sequence[int]], Sight] = Memo(self._sight, _REMEMBERED)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle leaves the caches behind."""
        return Bitboard, (self._lattice, self._walls, self._size)

    def bits(self, places: Iterable[Cell]) -> Bits:
        """The set of these places. No place may be given twice."""
        return sum(filter(None, map(self.bit.__getitem__, places)))

    def place(self, bit: Bits) -> Cell:
        return self._places[bit.bit_length() - 1]

    def places(self, bits: Bits) -> list[Cell]:
        """The places of a set, row by row."""
        places, found = self._places, []
        while bits:
            found.append(places[last := bits.bit_length() - 1])
            bits ^= 1 << last
        found.reverse()
        return found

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

    def one_step_from(self, at: Cell) -> Iterator[Cell]:
        number = self.bit[at].bit_length() - 1
        return map(
            self._places.__getitem__, map(number.__add__, self._strides[self._exits[number]])
        )

    def exits(self, at: Cell) -> Exits:
        here, number = self.bit[at], self._lattice.number(at)
        up = [by for by, able in self.climbs if here & able]
        return tuple(
            [
                (self._places[number + by], self._costs[number + by] + CLIMB * (by in up))
                for by, able in self._steps
                if here & able
            ]
        )

    def way_to(self, here: Bits, spent: int, walked_on: Sequence[Bits]) -> tuple[Cell, ...]:
        """The places of a walk that has `spent` so much to get here.

        `walked_on` holds, for each cost, the places from which the walk went on.
        """
        number, way = here.bit_length() - 1, []
        while spent:
            way.append(self._places[number])
            spent -= self._costs[number]
            origin = _origin(number, walked_on[spent], self._level)
            if origin is None:
                spent -= CLIMB
                origin = _origin(number, walked_on[spent], self.climbs)
                assert origin is not None, "the walk came from somewhere"
            number = origin
        return tuple(way[::-1])

    def _covering(self, footprint: Footprint) -> Bits:
        on_one_cell = len(self._lattice.grid.BASES[self._size]) == 1
        return self.bits(footprint) if on_one_cell else self.ring(footprint, OVERLAP)

    def _sight(self, key: tuple[Footprint, Sequence[int]]) -> Sight:
        origin, gaps = key
        outline, q, r = self._shapes.outlines[origin]
        stencil = self._shapes.stencils[outline, self._size, gaps]
        seen = self._walls.in_view(origin, stencil)
        places = self._lattice.laid(seen, stencil.around.radius, (q, r)) & self._inside
        return Sight(self._lattice, origin[0], stencil, places)


def _origin(number: int, among: Bits, steps: Steps) -> int | None:
    """The number of the first of these places from which one of the steps leads to this one."""
    for by, able in steps:
        if among >> number - by & 1 and able >> number - by & 1:
            return number - by
    return None


def _packed(flags: NDArray[np.bool_]) -> Bits:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
