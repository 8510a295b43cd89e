"""What the line between two cells' centres passes. Whole numbers keep it exact and symmetric."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from skirmish.board.grids import Cell, Grid, Offset


class Line(NamedTuple):
    """The cells between a line's two ends."""

    crossed: tuple[Cell, ...]
    gates: tuple[tuple[Cell, ...], ...]  # pairs of grazed cells that the line slips between
    passed: tuple[Cell, ...]  # all that it touches, the crossed ones first

    @property
    def grazed(self) -> tuple[Cell, ...]:
        """Those touched only along an edge or at a corner."""
        return self.passed[len(self.crossed) :]


def line_between(grid: Grid, start: Cell, end: Cell) -> Line:
    (q, r), (end_q, end_r) = grid.axial(start), grid.axial(end)
    shape = _line_to(grid, (end_q - q, end_r - r))
    passed = grid.shifted(start, shape.passed)
    gates = tuple([grid.shifted(start, gate) for gate in shape.gates])
    return Line(passed[: len(shape.crossed)], gates, passed)


@cache
def _line_to(grid: Grid, end: Offset) -> Line:
    """The line from the origin, as axial offsets."""
    along_x, along_y = grid.lattice_point(end)
    crossed: list[Offset] = []
    grazed_at: dict[frozenset[Offset], list[Offset]] = defaultdict(list)
    for offset in _between(grid, end):
        x, y = grid.lattice_point(offset)
        corners = [(x + dx, y + dy) for dx, dy in grid.CORNERS]
        side_of = {corner: along_x * corner[1] - along_y * corner[0] for corner in corners}
        if min(side_of.values()) < 0 < max(side_of.values()):
            crossed.append(offset)
        elif on_line := frozenset(corner for corner in corners if side_of[corner] == 0):
            grazed_at[on_line].append(offset)
    grazed = tuple(offset for offsets in grazed_at.values() for offset in offsets)
    gates = tuple(tuple(offsets) for offsets in grazed_at.values() if len(offsets) == 2)
    return Line(tuple(crossed), gates, (*crossed, *grazed))


def _between(grid: Grid, end: Offset) -> list[Offset]:
    """The offsets that are no farther from either end than the ends are from each other."""
    ends = (grid.cell((0, 0)), grid.cell(end))
    length = grid.distance(*ends)
    span = range(-length, length + 1)
    return [
        (q, r)
        for q in span
        for r in span
        if all(0 < grid.distance(grid.cell((q, r)), cell) <= length for cell in ends)
    ]
