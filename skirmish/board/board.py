"""A grid with edges and terrain."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.board.bases import Size
from skirmish.board.bitboard import Bitboard, Exits
from skirmish.board.grids import Cell, Footprint, Grid, Offset
from skirmish.board.lattice import CLIFF, Lattice
from skirmish.board.lines import Line
from skirmish.board.memo import Memo
from skirmish.board.paths import Routes, routes
from skirmish.board.shapes import Shapes, shapes_of
from skirmish.board.stencils import OVERHANG
from skirmish.board.walls import Walls

Kept = TypeVar("Kept")

MAX_TERRAINS = 256
MAX_HEIGHT = 3
FACINGS = ("earth", "stone", "none")  # slopes and cliffs; stairs and ledges; the map's own art
MAX_SIGHT = 41  # cells; the table of shadows grows with the fourth power of this

# Walks share a bitboard if they start in the same block of cells, and their lengths round up to
# the same multiple of `_STRETCH`.
_BLOCK = 16
_STRETCH = 8


class Terrain(Struct, frozen=True):
    name: str = field(name="name")
    cost: int | None = field(name="cost", default=1)  # None: nothing can stand here
    blocks_lines: bool = field(name="blocks_lines", default=False)
    unstable: bool = field(name="unstable", default=False)
    cover: bool = field(name="cover", default=False)
    height: int = field(name="height", default=0)  # 0 to `MAX_HEIGHT`
    door: bool = field(name="door", default=False)  # it is shut while it has no cost
    deadly: bool = field(name="deadly", default=False)  # whoever is pushed into it is out
    # The rest is only how it looks.
    facing: str = field(name="facing", default=FACINGS[0])  # of the edges of higher ground
    pictured: bool = field(name="pictured", default=False)  # a door that the map's own art shows

    def swung(self) -> Self:
        """This door, open if it was shut and shut if it was open."""
        opens = self.cost is None
        return replace(self, cost=1 if opens else None, blocks_lines=not opens)


OFF_BOARD = Terrain("void", cost=None)


class Board(Struct, frozen=True, dict=True):
    """`cells` holds an index into `terrains` for each cell, row after row.

    Steps, lines and rings are worked out on first use: a big board could not afford them all.
    These caches belong to the board. A copy, a pickle or a changed board starts without them.
    """

    grid: Grid = field(name="grid")
    width: int = field(name="width")
    height: int = field(name="height")
    terrains: tuple[Terrain, ...] = field(name="terrains")
    cells: bytes = field(name="cells")
    indoors: bool = field(name="indoors", default=False)  # it is painted in stone, and not grass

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
        return replace(self, terrains=terrains, cells=bytes(changed))

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def all_cells(self) -> Iterator[Cell]:
        return ((column, row) for row in range(self.height) for column in range(self.width))

    def terrain(self, cell: Cell) -> Terrain:
        """A cell off the board is `OFF_BOARD`."""
        column, row = cell
        if 0 <= column < self.width and 0 <= row < self.height:
            return self.terrains[self.cells[row * self.width + column]]
        return OFF_BOARD

    def cost(self, at: Cell, size: Size) -> int | None:
        """What a base pays to step here: its dearest cell, not counting any climb.

        None where it does not fit, as across a cliff.
        """
        dearest, cells = 0, self.grid.footprint(at, size)
        for cell in cells:
            cost = self.terrain(cell).cost
            if cost is None:
                return None
            dearest = max(dearest, cost)
        if len(cells) > 1 and not self.is_flat:
            heights = [self.terrain(cell).height for cell in cells]
            if max(heights) - min(heights) >= CLIFF:
                return None
        return dearest

    def height_of(self, footprint: Sequence[Cell]) -> int:
        """A base stands as high as its highest cell."""
        return 0 if self.is_flat else max([self.terrain(cell).height for cell in footprint])

    def door_at(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of a door, in order: all that adjoin and are alike swing together."""
        kind, found, edge = self.terrain(cell), {cell}, [cell]
        while edge:
            beyond = [at for at in self.grid.neighbours(edge.pop()) if at not in found]
            edge += [at for at in beyond if self.terrain(at) == kind]
            found.update(edge)
        return tuple(sorted(found))

    @cached_property
    def is_flat(self) -> bool:
        return len({terrain.height for terrain in self.terrains}) == 1

    @cached_property
    def has_doors(self) -> bool:
        return any(terrain.door for terrain in self.terrains)

    @cached_property
    def with_doors_open(self) -> Self:
        """For asking where a figure could get to in the end."""
        shut = [terrain.door and terrain.cost is None for terrain in self.terrains]
        opened = tuple(
            t.swung() if is_shut else t for t, is_shut in zip(self.terrains, shut, strict=True)
        )
        return replace(self, terrains=opened) if any(shut) else self

    def gap(self, a: Sequence[Cell], b: Sequence[Cell]) -> int:
        """The cells between two footprints: 0 in contact, negative when they overlap."""
        if len(a) == 1 == len(b):
            return self.grid.distance(a[0], b[0]) - 1
        return self._shapes.gaps[self._shapes.pairing(tuple(a), tuple(b))]

    def visible_from(self, footprint: Footprint, radius: int) -> frozenset[Cell]:
        """The cells within `radius` steps of a footprint to which it has one of the `open_lines`.

        That includes its own cells, and walls that no other wall hides. Figures are ignored.
        """
        if not 0 <= radius <= MAX_SIGHT:
            raise ValueError(f"sight reaches from 0 to {MAX_SIGHT} cells, not {radius}")
        return self.places_in_view(footprint, Size.MEDIUM, range(-1, radius))

    def places_in_view(
        self, footprint: Footprint, size: Size, gaps: Sequence[int]
    ) -> frozenset[Cell]:
        """The places of `rings[footprint, size, gaps]` to which there is an open line."""
        stencil = self._shapes.stencils[self._shapes.outlines[footprint][0], size, gaps]
        seen = self._walls.in_view(footprint, stencil)
        return self._on_board(footprint[0], stencil.around.offsets(seen))

    def kept(self, make: Callable[[Self], Kept]) -> Kept:
        """`make(board)`, made once and kept as long as the board, for the caches of other layers.

        `make` is the key, so pass a class or a module's function, and never a new lambda.
        """
        kept: Kept = self._kept[make]
        return kept

    def lattice(self, columns: range | None = None, rows: range | None = None) -> Lattice:
        """The lattice of these columns and rows, or by default of the whole board."""
        columns, rows = columns or range(self.width), rows or range(self.height)
        cells = np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)
        costs = np.array([terrain.cost or 0 for terrain in self.terrains], np.uint16)
        heights = np.array([terrain.height for terrain in self.terrains], np.int8)
        block = cells[rows.start : rows.stop, columns.start : columns.stop]
        corner = columns.start, rows.start
        return Lattice(self.grid, costs[block], corner, None if self.is_flat else heights[block])

    @cached_property
    def bitboards(self) -> Memo[tuple[Cell, Size, int], Bitboard]:
        """`bitboards[start, size, steps]` holds every walk of so many steps from there."""
        return Memo(self._bitboard, limit=5_000)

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
        return Memo(self._walls.open_lines)

    @cached_property
    def sight_lines(self) -> Memo[tuple[Footprint, Footprint], tuple[Line, ...]]:
        """`sight_lines[a, b]`: the `open_lines` that touch no ground higher than both ends."""
        return self.open_lines if self.is_flat else Memo(self._lines_over_the_ground)

    @cached_property
    def rings(self) -> Memo[tuple[Footprint, Size, Sequence[int]], frozenset[Cell]]:
        """`rings[footprint, size, gaps]`: the places where a base would be at one of those gaps."""
        return Memo(lambda key: self._ring(*key), limit=10_000)

    @cached_property
    def _shapes(self) -> Shapes:
        return shapes_of(self.grid)

    @cached_property
    def _walls(self) -> Walls:
        blocking = bytes([terrain.blocks_lines for terrain in self.terrains])
        opaque = self.cells.translate(blocking.ljust(MAX_TERRAINS, b"\0"))
        return Walls(self.grid, self.width, opaque)

    @cached_property
    def _kept(self) -> Memo[Callable[[Self], Any], Any]:
        return Memo(lambda make: make(self), limit=32)

    @cached_property
    def _lattices(self) -> Memo[tuple[range, range], Lattice]:
        return Memo(lambda key: self.lattice(*key), limit=300)

    @cached_property
    def _shared_bitboards(self) -> Memo[tuple[Size, range, range], Bitboard]:
        return Memo(lambda key: Bitboard(self._lattices[key[1:]], self._walls, key[0]), limit=600)

    @cached_property
    def _block_bitboards(self) -> Memo[tuple[int, int, Size, int], Bitboard]:
        return Memo(lambda key: self._block_bitboard(*key), limit=2_000)

    def _lines_over_the_ground(self, ends: tuple[Footprint, Footprint]) -> tuple[Line, ...]:
        eye = max(map(self.height_of, ends))
        lines = self.open_lines[ends]
        return tuple(x for x in lines if all(self.terrain(at).height <= eye for at in x.passed))

    def _bitboard(self, walk: tuple[Cell, Size, int]) -> Bitboard:
        (column, row), size, steps = walk
        return self._block_bitboards[column // _BLOCK, row // _BLOCK, size, steps]

    def _block_bitboard(self, across: int, down: int, size: Size, steps: int) -> Bitboard:
        margin = ((steps + OVERHANG - 1) // _STRETCH + 1) * _STRETCH * self.grid.SPREAD
        columns, rows = _span(across, margin, self.width), _span(down, margin, self.height)
        base = Size.MEDIUM if size is Size.SMALL else size  # both stand on one cell
        return self._shared_bitboards[base, columns, rows]

    def _exits_for(self, size: Size) -> Memo[Cell, Exits]:
        return Memo(lambda at: self._bitboard((at, size, 1)).exits(at))

    def _ring(self, around: Footprint, size: Size, gaps: Sequence[int]) -> frozenset[Cell]:
        outline = self._shapes.outlines[around][0]
        return self._on_board(around[0], self._shapes.stencils[outline, size, gaps].ring)

    def _on_board(self, centre: Cell, offsets: tuple[Offset, ...]) -> frozenset[Cell]:
        cells, width, height = self.grid.shifted(centre, offsets), self.width, self.height
        return frozenset([cell for cell in cells if 0 <= cell[0] < width and 0 <= cell[1] < height])


def _span(block: int, margin: int, limit: int) -> range:
    """A bitboard's columns or rows. They move inwards at an edge, so a small board has just one."""
    length = min(limit, _BLOCK + 2 * margin)
    first = max(0, min(block * _BLOCK - margin, limit - length))
    return range(first, first + length)
