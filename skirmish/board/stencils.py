"""Sets of offsets as integers: rings round a base, and the shadows that cells cast on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import compress, product

from skirmish.board.grids import Cell, Grid, Offset, stagger
from skirmish.board.lines import Line
from skirmish.board.memo import Memo

Bits = int

OVERHANG = 2  # how many steps a base can extend beyond its first cell

_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Neighbourhood:
    """The axial offsets round a centre, with a bit for each, row by row.

    It knows the lines of up to `reach` steps. Its `radius` is wider, so that a set of their ends
    can be shifted from one cell of a base to another without wrapping to the next row.
    """

    def __init__(self, grid: Grid, reach: int, lines: Mapping[Offset, Line]) -> None:
        self.grid, self.reach, self._lines = grid, reach, lines
        self.span = reach * grid.SPREAD  # in the board's own columns and rows
        self.radius = radius = reach + OVERHANG
        self.pitch = 2 * radius + 1
        self._offsets = [(q, r) for r, q in product(range(-radius, radius + 1), repeat=2)]
        # For each distance, the offsets that lie so many steps from the centre.
        self.circles = [0] * (reach + 1)
        for number, offset in enumerate(self._offsets):
            if (length := grid.length(offset)) <= reach:
                self.circles[length] |= 1 << number
        self._shadow_rows: Memo[Cell, list[list[Bits]]] = Memo(self._laid_out, 4)

    @cached_property
    def shadows(self) -> dict[Offset, Bits]:
        """For an offset, the ends of all the lines from the centre that touch it on their way."""
        shadows = defaultdict[Offset, Bits](int)
        last = len(self._offsets) - 1
        # The second half of the offsets are the first half turned about, and so are their lines.
        for number, end in enumerate(self._offsets[: last // 2]):
            if self.grid.length(end) <= self.reach:
                for q, r in self._lines[end].passed:
                    shadows[q, r] |= 1 << number
                    shadows[-q, -r] |= 1 << last - number
        return dict(shadows)

    def shadow_rows(self, centre: Cell) -> list[list[Bits]]:
        """`shadows` in the board's own rows and columns, `span` of them each way from a cell."""
        return self._shadow_rows[stagger(centre)]

    def offsets(self, bits: Bits) -> tuple[Offset, ...]:
        flags = f"{bits:b}".encode().translate(_DIGITS)[::-1]
        return tuple(compress(self._offsets, flags))

    def stride(self, offset: Offset) -> int:
        """How far to shift a set so that it moves by this offset."""
        return offset[0] + offset[1] * self.pitch

    def _laid_out(self, centre: Cell) -> list[list[Bits]]:
        (column, row), (left, top) = centre, self.grid.axial(centre)
        span = range(-self.span, self.span + 1)
        rows = [
            [self.grid.axial((column + across, row + down)) for across in span] for down in span
        ]
        return [[self.shadows.get((q - left, r - top), 0) for q, r in cells] for cells in rows]


class Stencil:
    """The places where a base stands at given gaps from a footprint, and the lines to them.

    Places are offsets from the footprint's first cell to the base's first cell. A line joins a
    cell of the footprint to a cell of the base, if no other pair of their cells is nearer.
    """

    def __init__(
        self,
        around: Neighbourhood,
        outline: Sequence[Offset],
        base: Sequence[Offset],
        gaps: Sequence[int],
    ) -> None:
        self.around, self._outline = around, outline
        # For each cell of the footprint, the shifts that turn the end of a line into a place.
        shifts = [[around.stride(start) - around.stride(end) for end in base] for start in outline]
        served = dict.fromkeys([by for row in shifts for by in row], 0)
        nearer = self.places = 0
        for gap, circle in enumerate(around.circles[: max(gaps, default=-1) + 2], -1):
            found = {by: _shift(circle, by) & ~nearer for by in served}
            for by, places in found.items():
                nearer |= places
                if gap in gaps:
                    served[by] |= places
                    self.places |= places
        # The same shifts, each with the places to which its pair of cells is a nearest pair.
        self._pairs = [[(by, served[by]) for by in row if served[by]] for row in shifts]
        # Figures never block a line in contact.
        self._apart = ~_union([_shift(around.circles[1], by) for by in served])
        self._shadows_by_offset: Memo[Offset, Bits] = Memo(self._shadow, 2 * around.pitch**2)
        spread = around.grid.SPREAD
        # No line passes a cell that is more columns or rows from the footprint's first.
        self.span = (max(gaps, default=0) + 1 + max(map(around.grid.length, outline))) * spread
        self.blockers_span = self.span if self.places & self._apart else 0
        # `shadows[stagger(first_cell)][across, down]`: the places whose lines a figure might block
        # from so many columns and rows away.
        self.shadows: Memo[Cell, Memo[Cell, Bits]] = Memo(
            lambda centre: Memo(partial(self._shadow_at, centre), (around.pitch * spread) ** 2), 4
        )

    @staticmethod
    def reach_needed(outline: Sequence[Offset], base: Sequence[Offset], gaps: Sequence[int]) -> int:
        """The least reach of a neighbourhood that can hold this stencil."""
        spread = max(abs(a[i] - b[i]) for a in outline for b in base for i in (0, 1))
        return max(gaps, default=0) + 1 + max(0, spread - OVERHANG)

    @cached_property
    def ring(self) -> tuple[Offset, ...]:
        """`places`, as offsets."""
        return self.around.offsets(self.places)

    def unhidden(self, hidden: Sequence[Bits]) -> Bits:
        """The places that keep a line, given what is hidden from each cell of the footprint."""
        if not any(hidden):
            return self.places
        seen = 0
        for ends, pairs in zip(hidden, self._pairs, strict=True):
            for by, places in pairs:
                seen |= places & ~(ends << by if by > 0 else ends >> -by)
        return seen

    def _shadow_at(self, centre: Cell, away: Cell) -> Bits:
        axial = self.around.grid.axial
        (left, top), (q, r) = axial(centre), axial((centre[0] + away[0], centre[1] + away[1]))
        return self._shadows_by_offset[q - left, r - top]

    def _shadow(self, offset: Offset) -> Bits:
        if offset in self._outline:
            return 0  # a figure does not block its own lines
        shadow, shadows = 0, self.around.shadows
        for (q, r), pairs in zip(self._outline, self._pairs, strict=True):
            if ends := shadows.get((offset[0] - q, offset[1] - r)):
                for by, places in pairs:
                    shadow |= places & (ends << by if by > 0 else ends >> -by)
        return shadow & self._apart


def _shift(bits: Bits, by: int) -> Bits:
    return bits << by if by > 0 else bits >> -by


def _union(sets: Sequence[Bits]) -> Bits:
    union = 0
    for bits in sets:
        union |= bits
    return union
