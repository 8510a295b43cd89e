"""Where cells lie in a map's own pixels. Reading objects and drawing tiles both rely on it."""

import math
from typing import Any, Self

from msgspec import Struct

from skirmish.board import Cell, Grid, HexGrid, SquareGrid
from skirmish.model.art import MapArt, Point

Whole = Any  # an int, or a numpy array of them

_PAINTED_CELL = 64  # pixels across a cell that the game paints itself
_PAINTED_HEX_LENGTH = 74
_PAINTED_HEX_SIDE = 38


class Tiling(Struct, frozen=True):
    """Cells in boxes of `width` by `height`, `pitch` apart. Hexes' boxes overlap."""

    grid: Grid
    width: int
    height: int
    pitch: tuple[int, int]

    @classmethod
    def of(cls, grid: Grid, cell_size: tuple[int, int], hex_side: int = 0) -> Self:
        """Tiled's arrangement, which rounds a hex's box down to even lengths."""
        if isinstance(grid, SquareGrid):
            return cls(grid, *cell_size, cell_size)
        width, height = (max(2, length - length % 2) for length in cell_size)
        if grid.axis == "x":
            return cls(grid, width, height, (int((width - hex_side) / 2) + hex_side, height))
        return cls(grid, width, height, (width, int((height - hex_side) / 2) + hex_side))

    @classmethod
    def for_art(cls, grid: Grid, art: MapArt | None) -> Self:
        """Without art, the arrangement of the game's own terrain pictures."""
        if art is not None:
            return cls.of(grid, art.cell_size, art.hex_side)
        if isinstance(grid, SquareGrid):
            return cls.of(grid, (_PAINTED_CELL, _PAINTED_CELL))
        if grid.axis == "x":
            return cls.of(grid, (_PAINTED_HEX_LENGTH, _PAINTED_CELL), _PAINTED_HEX_SIDE)
        return cls.of(grid, (_PAINTED_CELL, _PAINTED_HEX_LENGTH), _PAINTED_HEX_SIDE)

    def size(self, columns: int, rows: int) -> tuple[int, int]:
        """The pixels that a board of so many cells takes up."""
        across = (columns - 1) * self.pitch[0] + self.width
        down = (rows - 1) * self.pitch[1] + self.height
        match self.grid:
            case HexGrid(axis="x") if columns > 1 or self.grid.index == "even":
                down += self.height // 2
            case HexGrid(axis="y") if rows > 1 or self.grid.index == "even":
                across += self.width // 2
        return across, down

    def corner(self, column: Whole, row: Whole) -> tuple[Whole, Whole]:
        """The top left of a cell's box."""
        x, y = column * self.pitch[0], row * self.pitch[1]
        if isinstance(self.grid, SquareGrid):
            return x, y
        even = self.grid.index == "even"
        if self.grid.axis == "x":
            return x, y + (column + even) % 2 * (self.height // 2)
        return x + (row + even) % 2 * (self.width // 2), y

    def centre(self, column: Whole, row: Whole) -> tuple[Any, Any]:
        x, y = self.corner(column, row)
        return x + self.width / 2, y + self.height / 2

    def outline(self) -> tuple[Point, ...]:
        """A cell's corners, clockwise, measured from its centre."""
        x, y = self.width / 2, self.height / 2
        if isinstance(self.grid, SquareGrid):
            return ((-x, -y), (x, -y), (x, y), (-x, y))
        if self.grid.axis == "x":
            flat = self.pitch[0] - x
            return ((-flat, -y), (flat, -y), (x, 0), (flat, y), (-flat, y), (-x, 0))
        flat = self.pitch[1] - y
        return ((0, -y), (x, -flat), (x, flat), (0, y), (-x, flat), (-x, -flat))

    def cell_at(self, point: Point) -> Cell:
        """The cell whose outline holds a point. The board's edges do not matter."""
        column, row = math.floor(point[0] / self.pitch[0]), math.floor(point[1] / self.pitch[1])
        if isinstance(self.grid, SquareGrid):
            return column, row
        nearby = [(column - left, row - up) for up in (0, 1) for left in (0, 1)]
        return min(nearby, key=lambda cell: self._way_out(cell, point))

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        """The columns and rows that may touch a box, on the board or off it."""
        stagger = isinstance(self.grid, HexGrid)
        across, down = self.pitch
        return (
            range(math.floor(left / across) - stagger, math.floor(right / across) + 1),
            range(math.floor(top / down) - stagger, math.floor(bottom / down) + 1),
        )

    def _way_out(self, cell: Cell, point: Point) -> float:
        """0 at a hex's centre and 1 all along its outline."""
        x, y = self.centre(*cell)
        flat: float = abs(point[0] - x) / (self.width / 2)
        pointed: float = abs(point[1] - y) / (self.height / 2)
        slant = 2 - 2 * self.pitch[1] / self.height
        if isinstance(self.grid, HexGrid) and self.grid.axis == "x":
            flat, pointed, slant = pointed, flat, 2 - 2 * self.pitch[0] / self.width
        return max(flat, pointed + slant * flat)


def within(span: range, count: int) -> range:
    """The part of a span of columns or rows that lies on a board with so many."""
    return range(max(span.start, 0), max(min(span.stop, count), 0))
