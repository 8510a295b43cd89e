"""New banks and wall ends round changed terrain, on maps that are made of the game's own tiles."""

from functools import cache

import pygame
from pygame import Surface

from skirmish.board import Board, Cell
from skirmish.draw import tiles
from skirmish.draw.ground.changes import Changes
from skirmish.draw.ground.patch import Numbers
from skirmish.draw.ground.stamps import Placing, Stamps
from skirmish.draw.tiles import SheetTile
from skirmish.model.art import MapArt


class Mender:
    """It knows the game's tiles by their pixels, since a save keeps no tileset's name.

    The art may lack the tile that an edge needs. Those `added` are numbered on from its own.
    """

    def __init__(self, art: MapArt, stamps: Stamps, board: Board) -> None:
        self._art, self._stamps, self._grid = art, stamps, board.grid
        self.added: list[SheetTile] = []
        self._sheets: dict[int, str | None] = {}

    def mend(self, changes: Changes, board: Board, own: dict[int, Numbers]) -> None:
        """`own` holds the art's layers below its props, as they were."""
        waiting = sorted(changes.patched)
        while waiting:
            cell = waiting.pop()
            if cell in changes.patched and cell not in changes.blank:
                self._extend_patch(changes, board, cell, list(own))
                if cell not in changes.patched:
                    waiting += self._grid.neighbours(cell)  # they may now join it in turn
        for layer, before in own.items():
            after = changes.grids[layer]
            differ = [at for at in changes.cells if before[at[::-1]] != after[at[::-1]]]
            near = {at for cell in differ for at in (cell, *self._grid.neighbours(cell))}
            for cell in filter(board.contains, near):
                self._refit(after, board, cell)

    def _extend_patch(self, changes: Changes, board: Board, cell: Cell, layers: list[int]) -> None:
        """New water beside the map's own goes on the same layer, so that the two can join."""
        look = tiles.look_of(board.terrain(cell))
        for place, layer in enumerate(layers):
            numbers = changes.grids[layer]
            for at in filter(board.contains, (cell, *self._grid.neighbours(cell))):
                if self._sheet(numbers.item(at[::-1])) == look:
                    numbers[cell[::-1]] = numbers[at[::-1]]
                    for above in layers[place + 1 :]:
                        changes.grids[above][cell[::-1]] = 0
                    changes.patched.remove(cell)
                    return

    def _refit(self, numbers: Numbers, board: Board, cell: Cell) -> None:
        sheet = self._sheet(numbers.item(cell[::-1]))

        def joins(at: Cell) -> bool:
            return not board.contains(at) or self._sheet(numbers.item(at[::-1])) == sheet

        if sheet:
            tile = sheet, tiles.patch_tile(self._grid, cell, joins)
            if tile not in self.added:
                self.added.append(tile)
            numbers[cell[::-1]] = len(self._art.tiles) + 1 + self.added.index(tile)

    def _sheet(self, number: int) -> str | None:
        if number not in self._sheets:
            self._sheets[number] = self._sheet_of(number)
        return self._sheets[number]

    def _sheet_of(self, number: int) -> str | None:
        if number > len(self._art.tiles):
            return self.added[number - len(self._art.tiles) - 1][0]
        shape = tiles.shape_of(self._grid)
        tile = self._art.tiles[number - 1] if number else None
        if tile is None or not tile.size == self._art.cell_size == tiles.TILE_SIZE[shape]:
            return None
        stamp = self._stamps.stamp(tile, Placing(tile.size), 0)
        return _sheets_by_fingerprint(shape).get(_fingerprint(stamp)) if stamp else None


@cache
def _sheets_by_fingerprint(shape: str) -> dict[int, str]:
    return {
        _fingerprint(picture): name
        for name in tiles.PATCHES
        for picture in tiles.patch_pictures(shape, name)
    }


def _fingerprint(picture: Surface) -> int:
    """Its alpha, and the green of its solid pixels: premultiplying changes neither."""
    alpha = pygame.surfarray.array_alpha(picture)
    return hash((alpha.tobytes(), pygame.surfarray.array_green(picture)[alpha == 255].tobytes()))
