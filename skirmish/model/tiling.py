"""Where cells lie in a map's own pixels. Reading objects and drawing tiles both rely on it."""

import math
from typing import Any, ClassVar

from msgspec import Struct

from skirmish.board import Board, Cell, Grid, HexGrid, StaggeredGrid
from skirmish.model.art import MapArt, Point

Whole = Any  # an int, or a numpy array of them

_PAINTED_CELL = 64  # pixels across a cell that the game paints itself
_PAINTED_HEX_LENGTH = 74
_PAINTED_HEX_SIDE = 38


class Tiling(Struct, frozen=True):
    """Cells in boxes of `width` by `height`, `pitch` apart. Here each cell fills its box."""

    grid: Grid
    width: int
    height: int
    pitch: tuple[int, int]

    INTERLOCKS: ClassVar = False  # whether the boxes overlap

    @staticmethod
    def of(grid: Grid, cell_size: tuple[int, int], hex_side: int = 0) -> "Tiling":
        """Tiled's arrangement, which rounds a staggered cell's box down to even lengths."""
        if not isinstance(grid, HexGrid | StaggeredGrid):
            return Tiling(grid, *cell_size, cell_size)
        width, height = (max(2, length - length % 2) for length in cell_size)
        side = hex_side if isinstance(grid, HexGrid) else 0
        if grid.axis == "x":
            return StaggeredTiling(grid, width, height, (int((width - side) / 2) + side, height))
        return StaggeredTiling(grid, width, height, (width, int((height - side) / 2) + side))

    @staticmethod
    def painted(grid: Grid) -> "Tiling":
        """The arrangement of the game's own terrain pictures."""
        match grid:
            case HexGrid(axis="x"):
                return Tiling.of(grid, (_PAINTED_HEX_LENGTH, _PAINTED_CELL), _PAINTED_HEX_SIDE)
            case HexGrid(axis="y"):
                return Tiling.of(grid, (_PAINTED_CELL, _PAINTED_HEX_LENGTH), _PAINTED_HEX_SIDE)
            case StaggeredGrid():
                return Tiling.of(grid, (2 * _PAINTED_CELL, _PAINTED_CELL))
        return Tiling.of(grid, (_PAINTED_CELL, _PAINTED_CELL))

    @staticmethod
    def for_board(board: Board, art: MapArt | None) -> "Tiling":
        if art is None:
            return Tiling.painted(board.grid)
        if art.isometric:
            return IsometricTiling(board.grid, *art.cell_size, art.cell_size, board.height)
        return Tiling.of(board.grid, art.cell_size, art.hex_side)

    @property
    def has_diamonds(self) -> bool:
        """Whether the cells are squares seen from a corner, with the first axis down and right."""
        return isinstance(self.grid, StaggeredGrid)

    def size(self, columns: int, rows: int) -> tuple[int, int]:
        """The pixels that a board of so many cells takes up."""
        return columns * self.width, rows * self.height

    def corner(self, column: Whole, row: Whole) -> tuple[Whole, Whole]:
        """The top left of a cell's box."""
        return column * self.width, row * self.height

    def centre(self, column: Whole, row: Whole) -> tuple[Any, Any]:
        x, y = self.corner(column, row)
        return x + self.width / 2, y + self.height / 2

    def outline(self) -> tuple[Point, ...]:
        """A cell's corners, clockwise, measured from its centre."""
        x, y = self.width / 2, self.height / 2
        if self.has_diamonds:
            return ((0, -y), (x, 0), (0, y), (-x, 0))
        return ((-x, -y), (x, -y), (x, y), (-x, y))

    def cell_at(self, point: Point) -> Cell:
        """The cell whose outline holds a point. The board's edges do not matter."""
        return math.floor(point[0] / self.width), math.floor(point[1] / self.height)

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        """The columns and rows that may touch a box, on the board or off it."""
        across, down = self.pitch
        return (
            range(math.floor(left / across) - self.INTERLOCKS, math.floor(right / across) + 1),
            range(math.floor(top / down) - self.INTERLOCKS, math.floor(bottom / down) + 1),
        )


class StaggeredTiling(Tiling, frozen=True):
    """Hexes or diamonds, with every other row or column shifted by half a cell."""

    grid: HexGrid | StaggeredGrid

    INTERLOCKS: ClassVar = True

    def size(self, columns: int, rows: int) -> tuple[int, int]:
        across = (columns - 1) * self.pitch[0] + self.width
        down = (rows - 1) * self.pitch[1] + self.height
        even = self.grid.index == "even"
        if self.grid.axis == "x":
            return across, down + self.height // 2 * (columns > 1 or even)
        return across + self.width // 2 * (rows > 1 or even), down

    def corner(self, column: Whole, row: Whole) -> tuple[Whole, Whole]:
        x, y = column * self.pitch[0], row * self.pitch[1]
        even = self.grid.index == "even"
        if self.grid.axis == "x":
            return x, y + (column + even) % 2 * (self.height // 2)
        return x + (row + even) % 2 * (self.width // 2), y

    def outline(self) -> tuple[Point, ...]:
        if self.has_diamonds:
            return super().outline()
        x, y = self.width / 2, self.height / 2
        if self.grid.axis == "x":
            flat = self.pitch[0] - x
            return ((-flat, -y), (flat, -y), (x, 0), (flat, y), (-flat, y), (-x, 0))
        flat = self.pitch[1] - y
        return ((0, -y), (x, -flat), (x, flat), (0, y), (-x, flat), (-x, -flat))

    def cell_at(self, point: Point) -> Cell:
        column, row = math.floor(point[0] / self.pitch[0]), math.floor(point[1] / self.pitch[1])
        nearby = [(column - left, row - up) for up in (0, 1) for left in (0, 1)]
        return min(nearby, key=lambda cell: self._way_out(cell, point))

    def _way_out(self, cell: Cell, point: Point) -> float:
        """0 at a cell's centre and 1 all along its outline."""
        x, y = self.centre(*cell)
        flat: float = abs(point[0] - x) / (self.width / 2)
        pointed: float = abs(point[1] - y) / (self.height / 2)
        slant = 2 - 2 * self.pitch[1] / self.height
        if self.grid.axis == "x":
            flat, pointed, slant = pointed, flat, 2 - 2 * self.pitch[0] / self.width
        return max(flat, pointed + slant * flat)


class IsometricTiling(Tiling, frozen=True):
    """The first cell is at the top. Columns count down to the right, and rows down to the left."""

    rows: int  # of the board: the last one begins at the picture's left edge

    INTERLOCKS: ClassVar = True

    @property
    def has_diamonds(self) -> bool:
        return True

    def size(self, columns: int, rows: int) -> tuple[int, int]:
        return (columns + rows) * self.width // 2, (columns + rows) * self.height // 2

    def corner(self, column: Whole, row: Whole) -> tuple[Whole, Whole]:
        """Half of an odd length is rounded as Tiled rounds it."""
        first = ((self.rows - 1) * self.width + 1) // 2
        across, down = (column - row) * self.width, (column + row) * self.height
        return first + (across + 1) // 2, down // 2 + self.height % 2

    def centre(self, column: Whole, row: Whole) -> tuple[Any, Any]:
        return (column - row + self.rows) * self.width / 2, (column + row + 1) * self.height / 2

    def cell_at(self, point: Point) -> Cell:
        across, down = point[0] / self.width - self.rows / 2, point[1] / self.height
        return math.floor(down + across), math.floor(down - across)

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        # Cells whose boxes reach it count too, since a tile may fill its box.
        left, right = left - self.width / 2, right + self.width / 2
        return (
            range(self.cell_at((left, top))[0], self.cell_at((right, bottom))[0] + 1),
            range(self.cell_at((right, top))[1], self.cell_at((left, bottom))[1] + 1),
        )


def within(span: range, count: int) -> range:
    """The part of a span of columns or rows that lies on a board with so many."""
    return range(max(span.start, 0), max(min(span.stop, count), 0))
