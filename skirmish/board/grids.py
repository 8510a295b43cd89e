"""Square and hex grids, without edges or terrain.

A cell is (column, row) from the top left, as Tiled counts. Staggered rows make such cells poor
for arithmetic, so shapes and lines are worked out in *axial* coordinates, where the same offset
means the same step everywhere. On unstaggered squares the two are alike.
"""

from typing import ClassVar, Literal

from msgspec import Struct, field

from skirmish.board.bases import Size

Cell = tuple[int, int]
Offset = tuple[int, int]
Footprint = tuple[Cell, ...]  # the cells under a base


def stagger(cell: Cell) -> Cell:
    """The cell near the origin round which rows and columns are staggered as they are here."""
    return cell[0] % 2, cell[1] % 2


class _Grid(Struct, frozen=True, tag_field="shape"):
    STEPS: ClassVar[tuple[Offset, ...]]
    BASES: ClassVar[dict[Size, tuple[Offset, ...]]]
    CORNERS: ClassVar[tuple[Offset, ...]]
    SPREAD: ClassVar = 1  # the most columns or rows that one step crosses

    def axial(self, cell: Cell) -> Offset:
        return cell

    def cell(self, axial: Offset) -> Cell:
        return axial

    def shifted(self, cell: Cell, offsets: tuple[Offset, ...]) -> tuple[Cell, ...]:
        """The cells at these axial offsets from a cell."""
        column, row = cell
        return tuple([(column + dq, row + dr) for dq, dr in offsets])

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self.shifted(cell, self.STEPS)

    def footprint(self, at: Cell, size: Size) -> tuple[Cell, ...]:
        """The cells under a base. The first is `at`."""
        offsets = self.BASES[size]
        return (at,) if len(offsets) == 1 else self.shifted(at, offsets)


def _block(side: int) -> tuple[Offset, ...]:
    return tuple((column, row) for row in range(side) for column in range(side))


class SquareGrid(_Grid, frozen=True, tag="square"):
    """Eight neighbours; a diagonal counts as one step."""

    STEPS: ClassVar = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
    BASES: ClassVar = {
        Size.SMALL: _block(1),
        Size.MEDIUM: _block(1),
        Size.LARGE: _block(2),
        Size.HUGE: _block(3),
    }
    CORNERS: ClassVar = ((1, 1), (-1, 1), (-1, -1), (1, -1))

    def distance(self, a: Cell, b: Cell) -> int:
        (column, row), (other_column, other_row) = a, b
        across, down = abs(column - other_column), abs(row - other_row)
        return across if across > down else down

    def length(self, offset: Offset) -> int:
        """The steps that an axial offset spans."""
        across, down = abs(offset[0]), abs(offset[1])
        return across if across > down else down

    def brushed(self, step: Offset) -> tuple[Offset, ...]:
        """The cells that a step passes on its way, which must be open too."""
        return ((step[0], 0), (0, step[1])) if all(step) else ()

    def lattice_point(self, axial: Offset) -> Offset:
        """A cell's centre, stretched so that it and `CORNERS` are whole numbers."""
        return (2 * axial[0], 2 * axial[1])


class StaggeredGrid(SquareGrid, frozen=True, tag="staggered"):
    """Squares that stand on a corner, counted in staggered rows or columns as hexes are.

    The axial steps (1, 0) and (0, 1) lead down to the right and down to the left.
    """

    axis: Literal["x", "y"] = field(name="axis", default="y")
    index: Literal["odd", "even"] = field(name="index", default="odd")

    SPREAD: ClassVar = 2

    def axial(self, cell: Cell) -> Offset:
        column, row = cell
        if self.axis == "y":
            q = column + (row + (self.index == "odd")) // 2
            return (q, row - q)
        q = row + (column + (self.index == "odd")) // 2
        return (q, q - column)

    def cell(self, axial: Offset) -> Cell:
        q, r = axial
        if self.axis == "y":
            return (q - (q + r + (self.index == "odd")) // 2, q + r)
        return (q - r, q - (q - r + (self.index == "odd")) // 2)

    def shifted(self, cell: Cell, offsets: tuple[Offset, ...]) -> tuple[Cell, ...]:
        q, r = self.axial(cell)
        return tuple([self.cell((q + dq, r + dr)) for dq, dr in offsets])

    def distance(self, a: Cell, b: Cell) -> int:
        return super().distance(self.axial(a), self.axial(b))


class HexGrid(_Grid, frozen=True, tag="hex"):
    """Axis `y` shifts rows right (pointy tops), `x` shifts columns down; `index` says which."""

    axis: Literal["x", "y"] = field(name="axis", default="y")
    index: Literal["odd", "even"] = field(name="index", default="odd")

    STEPS: ClassVar = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
    BASES: ClassVar = {
        Size.SMALL: ((0, 0),),
        Size.MEDIUM: ((0, 0),),
        Size.LARGE: ((0, 0), (1, 0), (0, 1)),
        Size.HUGE: ((0, 0), *STEPS),
    }
    CORNERS: ClassVar = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))

    def axial(self, cell: Cell) -> Offset:
        column, row = cell
        if self.axis == "y":
            return (column - (row + (self.index == "even")) // 2, row)
        return (column, row - (column + (self.index == "even")) // 2)

    def cell(self, axial: Offset) -> Cell:
        q, r = axial
        if self.axis == "y":
            return (q + (r + (self.index == "even")) // 2, r)
        return (q, r + (q + (self.index == "even")) // 2)

    def shifted(self, cell: Cell, offsets: tuple[Offset, ...]) -> tuple[Cell, ...]:
        # The same as `cell` of each sum, without the calls: lines and bases are moved very often.
        (q, r), even = self.axial(cell), self.index == "even"
        if self.axis == "y":
            return tuple([(q + dq + (r + dr + even) // 2, r + dr) for dq, dr in offsets])
        return tuple([(q + dq, r + dr + (q + dq + even) // 2) for dq, dr in offsets])

    def length(self, offset: Offset) -> int:
        """The steps that an axial offset spans."""
        dq, dr = offset
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def distance(self, a: Cell, b: Cell) -> int:
        (column, row), (other_column, other_row), even = a, b, self.index == "even"
        dq, dr = column - other_column, row - other_row
        if self.axis == "y":
            dq -= (row + even) // 2 - (other_row + even) // 2
        else:
            dr -= (column + even) // 2 - (other_column + even) // 2
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def brushed(self, step: Offset) -> tuple[Offset, ...]:
        """Hexes meet along whole edges, so a step brushes past nothing."""
        return ()

    def lattice_point(self, axial: Offset) -> Offset:
        """A cell's centre, stretched so that it and `CORNERS` are whole numbers."""
        return (2 * axial[0] + axial[1], 3 * axial[1])


Grid = SquareGrid | StaggeredGrid | HexGrid
