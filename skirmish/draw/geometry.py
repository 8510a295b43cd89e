"""Cells and points in the world, where a figure is the same size on every map.

A point on screen is its world point times the zoom, less the scroll.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from skirmish.board import Board, Cell, HexGrid
from skirmish.model.art import MapArt, Point, art_in_play
from skirmish.model.tiling import IsometricTiling, Tiling

CELL = 64  # world units between the centres of neighbours, where they are closest
MAX_ELONGATION = 2  # cells longer than this are squeezed; others keep the artist's proportions
_HEX_ROW = math.sqrt(3) / 2
_FLAT = 1.4  # diamonds this much wider than tall look like ground seen from the side

CellShape = Literal["square", "hex", "flat"]


@dataclass(frozen=True)
class Layout:
    columns: int
    rows: int
    tiling: Tiling
    scale: Point  # world units to one of the map's own pixels, across and down
    depth: int = 0  # the map's pixels by which a ground of blocks hangs below its cells

    @classmethod
    def of(cls, board: Board, art: MapArt | None) -> Self:
        tiling = Tiling.for_board(board, art_in_play(art))
        if tiling.has_diamonds:
            return cls(board.width, board.height, tiling, _diamond_scale(tiling))
        across, down = CELL / tiling.pitch[0], CELL / tiling.pitch[1]
        match board.grid:
            case HexGrid(axis="x"):
                across *= _HEX_ROW
            case HexGrid(axis="y"):
                down *= _HEX_ROW
        roomy = max(across, down)
        scale = (min(roomy, across * MAX_ELONGATION), min(roomy, down * MAX_ELONGATION))
        return cls(board.width, board.height, tiling, scale)

    @cached_property
    def size(self) -> Point:
        """The width and height of the whole board."""
        width, height = self.tiling.size(self.columns, self.rows)
        return self._in_world((width, height + self.depth))

    @property
    def radius(self) -> float:
        """Of the biggest circles that can stand on neighbouring cells."""
        return CELL / 2

    @property
    def shape(self) -> CellShape:
        """What a miniature's base has to fit."""
        tiling = self.tiling
        if tiling.has_diamonds and tiling.width >= _FLAT * tiling.height:
            return "flat"
        return "hex" if isinstance(tiling.grid, HexGrid) else "square"

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Any cell's corners, clockwise, measured from its centre."""
        return tuple(map(self._in_world, self.tiling.outline()))

    def centre(self, cell: Cell) -> Point:
        return self._in_world(self.tiling.centre(*cell))

    def middle(self, cells: Sequence[Cell]) -> Point:
        """The centre of a footprint."""
        if len(cells) == 1:
            return self.centre(cells[0])
        xs, ys = zip(*map(self.centre, cells), strict=True)
        return sum(xs) / len(cells), sum(ys) / len(cells)

    def outline(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + across, y + down) for across, down in self.corners]

    def cell_at(self, point: Point) -> Cell:
        """The cell under a point, which may be off the board."""
        return self.tiling.cell_at((point[0] / self.scale[0], point[1] / self.scale[1]))

    def beside(self, cell: Cell, way: tuple[int, int]) -> Cell:
        """Where an arrow key leads from a cell, which may be off the board.

        On an isometric map up and down zigzag, as on a staggered one, or half of the cells
        could not be reached.
        """
        (column, row), (across, down) = cell, way
        if not isinstance(self.tiling, IsometricTiling):
            return column + across, row + down
        ways = [(column + down, row), (column, row + down)]
        if across:  # along the board's edge, if straight on would leave it
            ways = [(column + across, row - across), (column + across, row), (column, row - across)]
        elif ((column + row) % 2 == 0) != (down > 0):
            ways.reverse()
        on_board = (at for at in ways if 0 <= at[0] < self.columns and 0 <= at[1] < self.rows)
        return next(on_board, ways[0])

    def border(self, cells: Iterable[Cell]) -> list[tuple[Point, Point]]:
        """The edges between these cells and all others, each running clockwise round its cell."""
        inside = dict.fromkeys(cells)
        edges = []
        for cell in inside:
            beyond = self.tiling.grid.shifted(cell, self._steps_over_edges)
            open_sides = [side for side, other in enumerate(beyond) if other not in inside]
            if open_sides:
                corners = self.outline(cell)
                edges += [(corners[side - 1], corners[side]) for side in open_sides]
        return edges

    @cached_property
    def _steps_over_edges(self) -> tuple[tuple[int, int], ...]:
        """For each corner, the axial step across the edge that ends there."""
        grid = self.tiling.grid
        home = grid.cell((0, 0))
        x, y = self.centre(home)
        steps = []
        for side, end in enumerate(self.corners):
            start = self.corners[side - 1]
            mirrored_centre = (x + start[0] + end[0], y + start[1] + end[1])
            steps.append(grid.axial(self.cell_at(mirrored_centre)))
        return tuple(steps)

    def _in_world(self, point: Point) -> Point:
        return point[0] * self.scale[0], point[1] * self.scale[1]


def _diamond_scale(tiling: Tiling) -> Point:
    """Flat diamonds are closest across their corners, and square ones across their edges."""
    longest = MAX_ELONGATION * min(tiling.width, tiling.height)
    width, height = min(tiling.width, longest), min(tiling.height, longest)
    growth = CELL / min(width, height, math.hypot(width, height) / 2)
    return growth * width / tiling.width, growth * height / tiling.height
