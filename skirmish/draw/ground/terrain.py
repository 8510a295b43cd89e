"""The game's own pictures of terrain, for cells whose map has none."""

from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Surface

from skirmish.board import Board, Cell, HexGrid
from skirmish.draw.ground.patch import Blit, Numbers, Patch
from skirmish.draw.ground.shelf import Shelf
from skirmish.draw.tiles import cell_picture
from skirmish.model.tiling import Tiling

_SHELF_BYTES = 16 * 2**20
_TOO_SMALL_FOR_EDGES = 8  # pixels across a cell


class TerrainStamps:
    def __init__(self, board: Board, tiling: Tiling) -> None:
        self._board = board
        self._tiling = tiling
        # Hexes interlock exactly only at their own size. At any other they must overlap.
        overlap = isinstance(board.grid, HexGrid) and tiling != Tiling.for_art(board.grid, None)
        self._size = (tiling.width + overlap, tiling.height + overlap)
        self._terrains = np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
        self._shelf: Shelf[tuple[Surface, tuple[int, int]], Surface] = Shelf(_SHELF_BYTES)

    def solid_cells(self) -> Numbers:
        """By row and column, 1 where there is something to paint."""
        solid = [terrain.name != "void" for terrain in self._board.terrains]
        return np.array(solid, np.uint8)[self._terrains]

    def blits(self, columns: Numbers, rows: Numbers, patch: Patch) -> Iterator[Blit]:
        """From afar one picture serves each terrain: choosing edges is the slow part."""
        board, tiling = self._board, self._tiling
        size = patch.shrunk(self._size, hexes=isinstance(board.grid, HexGrid))
        if patch.shrink > 1 and size[0] <= _TOO_SMALL_FOR_EDGES:
            codes = self._terrains[rows, columns].tolist()
            samples = {
                code: self._stamp(Board.of(board.grid, [[board.terrains[code]]]), (0, 0), size)
                for code in set(codes)
            }
            stamps = [samples[code] for code in codes]
        else:
            cells = zip(columns.tolist(), rows.tolist(), strict=True)
            stamps = [self._stamp(board, cell, size) for cell in cells]
        xs, ys = patch.places(*tiling.corner(columns, rows))
        laid = zip(stamps, xs.tolist(), ys.tolist(), strict=True)
        return ((stamp, (x, y)) for stamp, x, y in laid if stamp)

    def _stamp(self, board: Board, cell: Cell, size: tuple[int, int]) -> Surface | None:
        picture = cell_picture(board, cell)
        if picture is None:
            return None
        stamp = self._shelf.get((picture, size))
        if stamp is None:
            stamp = pygame.transform.smoothscale(picture.premul_alpha(), size)
            self._shelf.put((picture, size), stamp, stamp, picture)
        return stamp
