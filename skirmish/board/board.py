"""A grid with edges and terrain."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np
from msgspec import Struct

from skirmish.board.bases import Size
from skirmish.board.bitboard import Bitboard, Exits
from skirmish.board.grids import Cell, Footprint, Grid
from skirmish.board.lattice import Lattice
from skirmish.board.lines import Line, line_between
from skirmish.board.memo import Memo
from skirmish.board.paths import Routes, routes

MAX_TERRAINS = 256

_BLOCK = 16  # walks that start in one block of this side share a bitboard
_STRETCH = 8  # and so do those whose lengths round up to the same multiple of this
_OVERHANG = 2  # how many columns or rows a base can extend beyond its first cell


class Terrain(Struct, frozen=True):
    name: str
    cost: int | None = 1  # None: nothing can stand here
    blocks_lines: bool = False
    unstable: bool = False
    cover: bool = False


OFF_BOARD = Terrain("void", cost=None)


class Board(Struct, frozen=True, dict=True):
    """`cells` holds an index into `terrains` for each cell, row after row.

    Steps, lines and rings are worked out on first use: a big board could not afford them all.
    """

    grid: Grid
    width: int
    height: int
    terrains: tuple[Terrain, ...]
    cells: bytes

    @classmethod
    def of(cls, grid: Grid, rows: Sequence[Sequence[Terrain]]) -> Self:
        """A board from rows of equal length, top first."""
        index: dict[Terrain, int] = {}
        cells = bytes(index.setdefault(terrain, len(index)) for row in rows for terrain in row)
        return cls(grid, len(rows[0]), len(rows), tuple(index), cells)

    def with_terrain(self, cells: Iterable[Cell], terrain: Terrain) -> Self:
        """A new board with these cells changed. The indices of `terrains` keep their meaning.

        Raises ValueError for a cell off the board, or for one terrain more than `MAX_TERRAINS`.
        """
        terrains = self.terrains if terrain in self.terrains else (*self.terrains, terrain)
        if len(terrains) > MAX_TERRAINS:
            raise ValueError(f"a board holds at most {MAX_TERRAINS} kinds of terrain")
        index, changed = terrains.index(terrain), bytearray(self.cells)
        for cell in cells:
            if not self.contains(cell):
                raise ValueError(f"{cell} is off the board")
            changed[cell[1] * self.width + cell[0]] = index
        return type(self)(self.grid, self.width, self.height, terrains, bytes(changed))

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def all_cells(self) -> Iterator[Cell]:
        return ((column, row) for row in range(self.height) for column in range(self.width))

    def terrain(self, cell: Cell) -> Terrain:
        """Beyond the edge lies void."""
        column, row = cell
        if 0 <= column < self.width and 0 <= row < self.height:
            return self.terrains[self.cells[row * self.width + column]]
        return OFF_BOARD

    def cost(self, at: Cell, size: Size) -> int | None:
        """What a base pays to step here: its dearest cell. None where it does not fit."""
        dearest = 0
        for cell in self.grid.footprint(at, size):
            cost = self.terrain(cell).cost
            if cost is None:
                return None
            dearest = max(dearest, cost)
        return dearest

    def gap(self, a: Sequence[Cell], b: Sequence[Cell]) -> int:
        """The cells between two footprints: 0 in contact, negative when they overlap."""
        distance = self.grid.distance
        if len(a) == 1 == len(b):
            return distance(a[0], b[0]) - 1
        return min([distance(one, other) for one in a for other in b]) - 1

    def lattice(self, columns: range | None = None, rows: range | None = None) -> Lattice:
        """Of these columns and rows, or else of them all."""
        columns, rows = columns or range(self.width), rows or range(self.height)
        cells = np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)
        costs = np.array([terrain.cost or 0 for terrain in self.terrains], np.uint16)
        ground = costs[cells[rows.start : rows.stop, columns.start : columns.stop]]
        return Lattice(self.grid, ground, (columns.start, rows.start))

    @cached_property
    def bitboards(self) -> Memo[tuple[Cell, Size, int], Bitboard]:
        """`bitboards[start, size, steps]` holds every walk of so many steps from there."""
        return Memo(lambda key: self._bitboard(*key), limit=5_000)

    @cached_property
    def exits(self) -> dict[Size, Memo[Cell, Exits]]:
        """`exits[size][at]`: where a base can step from here, each with its cost."""
        return {size: self._exits_for(size) for size in Size}

    @cached_property
    def gaps(self) -> Memo[tuple[Footprint, Footprint], int]:
        """`gaps[a, b]` is `gap(a, b)`, remembered."""
        return Memo(lambda footprints: self.gap(*footprints))

    @cached_property
    def open_routes(self) -> Memo[tuple[Cell, Size, int], Routes]:
        """`open_routes[start, size, budget]`: where a base can walk with nothing in its way."""
        return Memo(lambda key: routes(self, *key), limit=2_500)

    @cached_property
    def open_lines(self) -> Memo[tuple[Footprint, Footprint], tuple[Line, ...]]:
        """`open_lines[a, b]`: the lines between two footprints' nearest cells that miss walls."""
        return Memo(lambda footprints: self._open_lines(*footprints))

    @cached_property
    def rings(self) -> Memo[tuple[Footprint, Size, Sequence[int]], frozenset[Cell]]:
        """`rings[footprint, size, gaps]`: the places where a base would be at one of those gaps."""
        return Memo(lambda key: self._ring(*key), limit=10_000)

    @cached_property
    def _shared_bitboards(self) -> Memo[tuple[Size, range, range], Bitboard]:
        return Memo(lambda key: Bitboard(self, *key), limit=200)

    def _bitboard(self, start: Cell, size: Size, steps: int) -> Bitboard:
        margin = ((steps + _OVERHANG - 1) // _STRETCH + 1) * _STRETCH
        columns, rows = _span(start[0], margin, self.width), _span(start[1], margin, self.height)
        return self._shared_bitboards[size, columns, rows]

    def _exits_for(self, size: Size) -> Memo[Cell, Exits]:
        return Memo(lambda at: self._bitboard(at, size, 1).exits(at))

    def _open_lines(self, a: Footprint, b: Footprint) -> tuple[Line, ...]:
        nearest = self.gap(a, b) + 1
        lines = (
            line_between(self.grid, start, end)
            for start in a
            for end in b
            if self.grid.distance(start, end) == nearest
        )
        return tuple(
            line
            for line in lines
            if not any(self.terrain(cell).blocks_lines for cell in line.passed)
        )

    def _ring(self, around: Footprint, size: Size, gaps: Sequence[int]) -> frozenset[Cell]:
        footprint, (column, row) = self.grid.footprint, around[0]
        radius = max(gaps, default=0) + 1 + _spread(around) + _spread(footprint(around[0], size))
        columns = range(max(0, column - radius), min(self.width, column + radius + 1))
        rows = range(max(0, row - radius), min(self.height, row + radius + 1))
        places = product(columns, rows)
        return frozenset(at for at in places if self.gap(around, footprint(at, size)) in gaps)


def _span(start: int, margin: int, limit: int) -> range:
    """A bitboard's columns or rows. At an edge they shift inwards, so a small board has one."""
    length = min(limit, _BLOCK + 2 * margin)
    first = max(0, min(start - start % _BLOCK - margin, limit - length))
    return range(first, first + length)


def _spread(footprint: Footprint) -> int:
    """How many columns or rows a base can extend beyond its first cell."""
    return min(len(footprint) - 1, _OVERHANG)
