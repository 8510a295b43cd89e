"""The game's own pictures, ready to lay: terrain where a map has none, heights and doors."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np
import pygame
from pygame import Surface

from skirmish.board import Board, Cell, HexGrid, SquareGrid, Terrain
from skirmish.draw.ground.features import door_picture, relief_picture
from skirmish.draw.ground.patch import Blit, Numbers, Patch
from skirmish.draw.shelf import Shelf
from skirmish.draw.tiles import SheetTile, cell_picture, stacked
from skirmish.model.tiling import Tiling

_SHELF_BYTES = 16 * 2**20
_TOO_SMALL_FOR_EDGES = 8  # pixels across a cell

_Painter = Callable[[Board, Cell], Surface | None]


class TerrainStamps:
    def __init__(self, board: Board, tiling: Tiling) -> None:
        self._tiling = tiling
        self._own_tiling = Tiling.painted(SquareGrid() if tiling.has_diamonds else board.grid)
        # Hexes interlock exactly only at their own size. At any other they must overlap.
        overlap = isinstance(board.grid, HexGrid) and tiling != self._own_tiling
        self._size = (tiling.width + overlap, tiling.height + overlap)
        self._shelf: Shelf[tuple[Surface, tuple[int, int]], Surface] = Shelf(_SHELF_BYTES)
        self.show(board)

    def show(self, board: Board) -> None:
        self._board = board
        self._terrains = np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
        self.has_relief = any(t.height and t.facing != "none" for t in board.terrains)

    def cells_where(self, test: Callable[[Terrain], bool]) -> Numbers:
        """By row and column, 1 where the terrain passes the test."""
        return np.array(list(map(test, self._board.terrains)), np.uint8)[self._terrains]

    def blits(
        self, columns: Numbers, rows: Numbers, patch: Patch, *, floor: bool = True
    ) -> Iterator[Blit]:
        """Without a `floor`, they are to lie over the map's own."""
        paint = partial(cell_picture, floor=floor)
        return self._laid(columns, rows, patch, paint, paint)

    def tile(self, tile: SheetTile, patch: Patch) -> Surface:
        size = patch.shrunk(self._size, interlocking=self._tiling.INTERLOCKS)
        return self._stamp(stacked(self._board.grid, (tile,)), size)

    def relief(
        self, columns: Numbers, rows: Numbers, patch: Patch, has_prop: Callable[[Cell], bool]
    ) -> Surface:
        """One sheet for the patch, since translucent stamps would show seams where they overlap."""
        sheet = Surface(patch.box.size, pygame.SRCALPHA)
        if self._is_raised(columns, rows):
            paint = partial(relief_picture, has_prop=has_prop)
            blits = self._laid(columns, rows, patch, paint, partial(relief_picture, edges=False))
            sheet.fblits(blits, pygame.BLEND_RGBA_MAX)
        return sheet

    def doors(self, cells: Iterable[Cell], patch: Patch) -> Iterator[Blit]:
        tiling, own = self._tiling, self._own_tiling
        for cell in cells:
            picture = door_picture(self._board, cell)
            width = picture.width * tiling.width / own.width
            height = picture.height * tiling.height / own.height
            x, y = tiling.centre(*cell)
            stamp = self._stamp(picture, patch.shrunk((width, height)))
            yield stamp, patch.place(x - width / 2, y - height / 2)

    def _is_raised(self, columns: Numbers, rows: Numbers) -> bool:
        """Whether any higher ground is among these cells or beside them."""
        if not len(columns):
            return False
        top, left = max(rows.min() - 1, 0), max(columns.min() - 1, 0)
        codes = np.unique(self._terrains[top : rows.max() + 2, left : columns.max() + 2])
        return any(self._board.terrains[code].height for code in codes.tolist())

    def _laid(
        self, columns: Numbers, rows: Numbers, patch: Patch, paint: _Painter, from_afar: _Painter
    ) -> Iterator[Blit]:
        """From afar one picture serves each terrain: choosing edges is the slow part."""
        board = self._board
        size = patch.shrunk(self._size, interlocking=self._tiling.INTERLOCKS)
        if patch.shrink > 1 and size[0] <= _TOO_SMALL_FOR_EDGES:
            codes = self._terrains[rows, columns].tolist()
            samples = {code: from_afar(self._sample(code), (0, 0)) for code in set(codes)}
            pictures = [samples[code] for code in codes]
        else:
            cells = zip(columns.tolist(), rows.tolist(), strict=True)
            pictures = [paint(board, cell) for cell in cells]
        stamps = {picture: self._stamp(picture, size) for picture in set(pictures) if picture}
        xs, ys = patch.places(*self._tiling.corner(columns, rows))
        laid = zip(pictures, xs.tolist(), ys.tolist(), strict=True)
        return ((stamps[picture], (x, y)) for picture, x, y in laid if picture)

    def _sample(self, code: int) -> Board:
        board = self._board
        return Board(board.grid, 1, 1, (board.terrains[code],), bytes(1), board.indoors)

    def _stamp(self, picture: Surface, size: tuple[int, int]) -> Surface:
        stamp = self._shelf.get((picture, size))
        if stamp is None:
            fitted = _as_diamond if self._tiling.has_diamonds else pygame.transform.smoothscale
            stamp = fitted(picture.premul_alpha(), size)
            self._shelf.put((picture, size), stamp, stamp, picture)
        return stamp


def _as_diamond(square: Surface, size: tuple[int, int]) -> Surface:
    """Its top left corner goes to the top. Its edges are hard, so that no seam shows."""
    width, height = size
    side = min(max(width, height), square.width)
    pixels = pygame.image.tobytes(pygame.transform.smoothscale(square, (side, side)), "BGRA")
    rows = np.frombuffer(pixels, np.uint8).reshape(side, side, 4)
    y, x = (np.indices((height, width)) + 0.5) / np.reshape((height, width), (2, 1, 1))
    along = np.array([y - x + 0.5, y + x - 0.5])  # the square's rows and columns, from 0 to 1
    inside = (np.abs(along - 0.5) <= 0.5 + 0.5 / min(size)).all(axis=0)
    down, across = (along * side).astype(int).clip(0, side - 1)
    return pygame.image.frombytes((rows[down, across] * inside[..., None]).tobytes(), size, "BGRA")
