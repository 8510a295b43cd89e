"""Gaps and lines between bases, by the offset from one to the other.

None of this depends on terrain or on where the bases stand, so every board of a grid shares it.
"""

from collections.abc import Sequence
from functools import cache

from skirmish.board.bases import Size
from skirmish.board.grids import Footprint, Grid, Offset
from skirmish.board.lines import Line, line_to
from skirmish.board.memo import Memo
from skirmish.board.stencils import Neighbourhood, Stencil

Outline = tuple[Offset, ...]  # a footprint's cells, as axial offsets from its first
Pairing = tuple[Outline, Outline, int, int]  # two outlines, and the offset from first to second

_REACH_STEP = 4  # stencils whose reach differs by less than this may share a neighbourhood


class Shapes:
    """One grid's caches. Get it from `shapes_of`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # For a footprint: its outline, and the axial coordinates of its first cell.
        self.outlines: Memo[Footprint, tuple[Outline, int, int]] = Memo(self._outline, 10_000)
        self.gaps: Memo[Pairing, int] = Memo(self._gap, 20_000)
        # The lines between the nearest cells, each with the index of the cell that it starts from.
        self.lines: Memo[Pairing, tuple[tuple[int, Line], ...]] = Memo(self._lines, 10_000)
        # By a footprint's outline, the size of a base near it, and the gaps between the two.
        self.stencils: Memo[tuple[Outline, Size, Sequence[int]], Stencil] = Memo(self._stencil, 500)
        self._differences: Memo[tuple[Outline, Outline], set[Offset]] = Memo(
            lambda pair: set(_offsets(*pair, 0, 0)), 100
        )
        self._lines_to: Memo[Offset, Line] = Memo(lambda end: line_to(grid, end), 4_000)
        self._neighbourhoods: Memo[int, Neighbourhood] = Memo(
            lambda reach: Neighbourhood(grid, reach, self._lines_to), 16
        )

    def pairing(self, a: Footprint, b: Footprint) -> Pairing:
        (one, q, r), (other, other_q, other_r) = self.outlines[a], self.outlines[b]
        return one, other, other_q - q, other_r - r

    def _outline(self, footprint: Footprint) -> tuple[Outline, int, int]:
        cells = list(map(self.grid.axial, footprint))
        left, top = cells[0]
        return tuple([(q - left, r - top) for q, r in cells]), left, top

    def _gap(self, pairing: Pairing) -> int:
        (one, other, dq, dr), length = pairing, self.grid.length
        return min([length((dq + q, dr + r)) for q, r in self._differences[one, other]]) - 1

    def _lines(self, pairing: Pairing) -> tuple[tuple[int, Line], ...]:
        nearest, ends = self.gaps[pairing] + 1, len(pairing[1])
        return tuple(
            [
                (i // ends, self._lines_to[offset])
                for i, offset in enumerate(_offsets(*pairing))
                if self.grid.length(offset) == nearest
            ]
        )

    def _stencil(self, key: tuple[Outline, Size, Sequence[int]]) -> Stencil:
        outline, size, gaps = key
        base = self.grid.BASES[size]
        reach = max(Stencil.reach_needed(outline, base, gaps), 2)
        # Rounded up to 5, 9, 13 and so on: the longest strikes of medium, large and huge bases.
        reach += (1 - reach) % _REACH_STEP
        return Stencil(self._neighbourhoods[reach], outline, base, gaps)


@cache  # there are only nine grids
def shapes_of(grid: Grid) -> Shapes:
    return Shapes(grid)


def _offsets(one: Outline, other: Outline, dq: int, dr: int) -> list[Offset]:
    """From each cell of the one to each cell of the other."""
    return [(dq + end_q - q, dr + end_r - r) for q, r in one for end_q, end_r in other]
