"""What the line between two cells' centres passes. Whole numbers keep it exact and symmetric."""

from collections import defaultdict

from msgspec import Struct

from skirmish.board.grids import Cell, Grid, Offset


class Line(Struct, frozen=True, gc=False):
    """The cells between a line's two ends."""

    crossed: tuple[Cell, ...]
    gates: tuple[tuple[Cell, ...], ...]  # pairs of grazed cells that the line slips between
    passed: tuple[
        Cell, ...
    ]  # all that it touches, in order: those crossed, the gates', and the rest

    @property
    def grazed(self) -> tuple[Cell, ...]:
        """Those touched only along an edge or at a corner."""
        return self.passed[len(self.crossed) :]

    def starting_at(self, grid: Grid, start: Cell) -> "Line":
        """A line of axial offsets, as cells."""
        if not self.passed:
            return self
        passed, crossed = grid.shifted(start, self.passed), len(self.crossed)
        if not self.gates:
            return Line(passed[:crossed], (), passed)
        posts = passed[crossed : crossed + 2 * len(self.gates)]
        return Line(passed[:crossed], tuple(zip(posts[::2], posts[1::2], strict=True)), passed)


def line_between(grid: Grid, start: Cell, end: Cell) -> Line:
    """Worked out afresh. A board's `open_lines` are cached."""
    (q, r), (end_q, end_r) = grid.axial(start), grid.axial(end)
    return line_to(grid, (end_q - q, end_r - r)).starting_at(grid, start)


def line_to(grid: Grid, end: Offset) -> Line:
    """The line from the origin, as axial offsets."""
    along_x, along_y = grid.lattice_point(end)

    def aside(point: Offset) -> int:
        """How far a point lies to one side of the line, in a unit that keeps it whole."""
        return along_x * point[1] - along_y * point[0]

    per_q, per_r = aside(grid.lattice_point((1, 0))), aside(grid.lattice_point((0, 1)))
    corners = {corner: aside(corner) for corner in grid.CORNERS}
    # The line touches a cell whose centre is no farther aside than a corner is from a centre.
    half_width, length = max(corners.values()), grid.length(end)
    columns, rows = (range(min(0, part) - 1, max(0, part) + 2) for part in end)
    touched = [
        (q, r, side)
        for q in columns
        for r in (_within(rows, q * per_q, per_r, half_width) if per_r else rows)
        if -half_width <= (side := q * per_q + r * per_r) <= half_width
    ]
    crossed: list[Offset] = []
    grazed_at: dict[frozenset[Offset], list[Offset]] = defaultdict(list)
    for q, r, side in touched:
        if not (0 < grid.length((q, r)) <= length >= grid.length((end[0] - q, end[1] - r)) > 0):
            continue  # it is one of the ends, or lies beyond one
        if abs(side) < half_width:
            crossed.append((q, r))
        else:
            x, y = grid.lattice_point((q, r))
            on_line = [(x + dx, y + dy) for (dx, dy), by in corners.items() if by == -side]
            grazed_at[frozenset(on_line)].append((q, r))
    pairs_first = sorted(grazed_at.values(), key=len, reverse=True)
    grazed = tuple([offset for offsets in pairs_first for offset in offsets])
    gates = tuple([tuple(offsets) for offsets in grazed_at.values() if len(offsets) == 2])
    return Line(tuple(crossed), gates, (*crossed, *grazed))


def _within(rows: range, start: int, per_row: int, limit: int) -> range:
    """The rows for which `start + row * per_row` is at most `limit` either way."""
    if per_row < 0:
        start, per_row = -start, -per_row
    first, last = -((limit + start) // per_row), (limit - start) // per_row
    return range(max(first, rows.start), min(last + 1, rows.stop))
