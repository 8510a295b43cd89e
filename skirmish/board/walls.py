"""What one board's walls hide: single lines, and whole fields of view."""

from itertools import compress

from skirmish.board.grids import Cell, Footprint, Grid
from skirmish.board.lines import Line
from skirmish.board.memo import Memo
from skirmish.board.shapes import shapes_of
from skirmish.board.stencils import Bits, Neighbourhood, Stencil


class Walls:
    """`opaque` has a byte for each cell, row after row: 1 where it blocks lines, and else 0."""

    def __init__(self, grid: Grid, width: int, opaque: bytes) -> None:
        self._grid, self._width, self._opaque = grid, width, opaque
        self._height = len(opaque) // width
        self._shapes = shapes_of(grid)
        self._hidden: Memo[tuple[Cell, Neighbourhood], Bits] = Memo(self._hidden_from, 10_000)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle leaves the caches behind."""
        return Walls, (self._grid, self._width, self._opaque)

    def open_lines(self, footprints: tuple[Footprint, Footprint]) -> tuple[Line, ...]:
        """The lines between two footprints' nearest cells that touch no wall."""
        opaque, width, height = self._opaque, self._width, self._height
        lines = []
        for start, shape in self._shapes.lines[self._shapes.pairing(*footprints)]:
            line = shape.starting_at(self._grid, footprints[0][start])
            for column, row in line.passed:
                if 0 <= column < width and 0 <= row < height and opaque[row * width + column]:
                    break
            else:
                lines.append(line)
        return tuple(lines)

    def in_view(self, origin: Footprint, stencil: Stencil) -> Bits:
        """The places of a stencil, laid on this footprint, to which a line touches no wall."""
        if not self._any_around(origin[0], stencil.span):
            return stencil.places
        return stencil.unhidden([self._hidden[cell, stencil.around] for cell in origin])

    def _any_around(self, cell: Cell, span: int) -> bool:
        """Whether a wall is within so many columns and rows."""
        column, row = cell
        opaque, width = self._opaque, self._width
        first, last = max(column - span, 0), min(column + span + 1, width)
        for start in range(max(row - span, 0) * width, (row + span + 1) * width, width):
            if 1 in opaque[start + first : start + last]:
                return True
        return False

    def _hidden_from(self, key: tuple[Cell, Neighbourhood]) -> Bits:
        """The shadows of all the walls near a cell, joined."""
        (column, row), around = key
        left, top = column - around.span, row - around.span
        first, last = max(left, 0), min(column + around.span + 1, self._width)
        if first >= last:
            return 0
        hidden, shadows = 0, around.shadow_rows(key[0])
        for line in range(max(top, 0), min(row + around.span + 1, self._height)):
            walls = self._opaque[line * self._width + first : line * self._width + last]
            if 1 in walls:
                for shadow in compress(shadows[line - top][first - left :], walls):
                    hidden |= shadow
        return hidden
