"""Paints any part of a map, at its own scale or shrunk by a whole factor.

Pictures here have premultiplied alpha: pygame's ordinary blit gets the colour wrong when both
surfaces are translucent, and its scaling darkens their edges.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import BLEND_PREMULTIPLIED, Rect, Surface

from skirmish.board import Board, Cell
from skirmish.draw.ground import blending
from skirmish.draw.ground.blocks import sunk, thickness
from skirmish.draw.ground.changes import Changes
from skirmish.draw.ground.mending import Mender
from skirmish.draw.ground.patch import Blit, Numbers, Patch, nearest
from skirmish.draw.ground.stamps import Placing, Stamps
from skirmish.draw.ground.terrain import TerrainStamps
from skirmish.draw.shelf import Shelf
from skirmish.errors import SkirmishError
from skirmish.limits import MAX_UNPACKED, MAX_UNPACKED_TEXT
from skirmish.model.art import (
    BYTES_A_PIXEL,
    Colour,
    ImageLayer,
    Layer,
    MapArt,
    Point,
    Sprite,
    SpriteLayer,
    Tile,
    TileLayer,
    turned_size,
)
from skirmish.model.art_on_board import on_board
from skirmish.model.tiling import Tiling, within

_STILL_TILES_BYTES = 8 * 2**20


class Cells(NamedTuple):
    """Cells in drawing order, and where on a patch the top left of each one's box falls."""

    columns: Numbers
    rows: Numbers
    xs: Numbers
    ys: Numbers


class GroundPainter:
    """For `play` it smooths, shows tile objects and the background, and leaves no ground bare.

    It then adds heights, doors and what has changed. Otherwise it draws a map's tile and image
    layers alone, pixel for pixel as Tiled does.
    """

    def __init__(self, board: Board, art: MapArt | None, *, play: bool) -> None:
        art = on_board(art, board) if art and play else art
        self.board = self._opening = board
        self.tiling = Tiling.for_board(board, art)
        self.board_box = Rect((0, 0), self.tiling.size(board.width, board.height))
        self.art = art or MapArt(
            (self.tiling.width, self.tiling.height), (0, 0, *self.board_box.size)
        )
        self._play = play
        self._stamps = Stamps(self.art, smooth=play)
        self.depth = thickness(self.art, self._stamps, self.tiling, len(board.cells)) if play else 0
        self.art = sunk(self.art, self.depth)
        self.board_box.height += self.depth
        self._terrain = TerrainStamps(board, self.tiling)
        self._grids = {
            number: self._unpacked(layer)
            for number, layer in enumerate(self.art.layers)
            if isinstance(layer, TileLayer)
        }
        self._sprite_boxes = {
            number: _boxes(layer)
            for number, layer in enumerate(self.art.layers)
            if isinstance(layer, SpriteLayer) and play
        }
        self._still_tiles: Shelf[tuple[int, int, int], Blit] = Shelf(_STILL_TILES_BYTES)
        self._overhang = max(map(self._overhang_of, self.art.tiles), default=0)
        self._adds = play or art is None  # whether the game paints anything of its own
        self._first_prop = self._count_floors()
        self._floors = {n: grid for n, grid in self._grids.items() if n < self._first_prop}
        self._props = [number for number in self._grids if number not in self._floors]
        self._mender = Mender(self.art, self._stamps, board)
        self.show(board)

    def show(self, board: Board) -> None:
        """Paints this board from now on. It must have come from the first by changes of terrain."""
        self.board = board
        self._terrain.show(board)
        self._changes = Changes(self._opening, board, self._grids, self._props)
        self._mender.mend(self._changes, board, self._floors)
        self._bare = self._bare_ground() if self._adds else None
        self._doors = self._doors_to_paint() if self._adds and board.has_doors else None

    def paint(self, patch: Patch) -> Surface:
        canvas = Surface(patch.box.size, pygame.SRCALPHA)
        if self._play and self.art.background:
            backdrop = Rect(patch.place(0, 0), patch.shrunk(self.board_box.size))
            background = pygame.Color(self.art.background).premul_alpha()
            canvas.fill(background, backdrop.clip(canvas.get_rect()))
        if self._bare is not None:
            canvas.fblits(self._bare_terrain(self._bare, patch), BLEND_PREMULTIPLIED)
        # Layers mostly share an offset, and so their cells.
        near = lru_cache(maxsize=1)(partial(self._cells_near, patch, self._overhang))
        self._lay(canvas, range(self._first_prop), patch, near)
        self._add_terrain(canvas, patch)
        self._lay(canvas, range(self._first_prop, len(self.art.layers)), patch, near)
        if self._doors is not None:
            columns, rows, _, _ = self._cells_near(patch, overhang=self.tiling.width)
            chosen = self._doors[rows, columns].nonzero()
            doors = zip(columns[chosen].tolist(), rows[chosen].tolist(), strict=True)
            canvas.fblits(self._terrain.doors(doors, patch), BLEND_PREMULTIPLIED)
        return canvas

    def _lay(
        self, canvas: Surface, layers: range, patch: Patch, near: Callable[[Point], Cells]
    ) -> None:
        for number in layers:
            layer = self.art.layers[number]
            blits = self._blits(number, layer, patch, near)
            if layer.blend in blending.MODES:
                sheet = Surface(patch.box.size, pygame.SRCALPHA)
                sheet.fblits(blits, BLEND_PREMULTIPLIED)
                blending.blend(canvas, sheet, layer.blend)
            else:
                canvas.fblits(blits, BLEND_PREMULTIPLIED)

    def _add_terrain(self, canvas: Surface, patch: Patch) -> None:
        """Changed terrain and heights lie over the map's floors, and under its props."""
        changes, has_relief = self._changes, self._adds and self._terrain.has_relief
        if not (changes.patched or has_relief):
            return
        columns, rows, _, _ = self._cells_near(patch, overhang=0)
        if changes.patched and self.art.layers:
            cells: list[Cell] = list(zip(columns.tolist(), rows.tolist(), strict=True))
            for floor in (True, False):
                chosen = np.array(
                    [at in changes.patched and (at in changes.blank) == floor for at in cells], bool
                )
                if self._bare is not None:
                    chosen &= self._bare[rows, columns] == 0
                blits = self._terrain.blits(columns[chosen], rows[chosen], patch, floor=floor)
                canvas.fblits(blits, BLEND_PREMULTIPLIED)
        if has_relief:
            relief = self._terrain.relief(columns, rows, patch, self._has_prop)
            canvas.blit(relief, (0, 0), special_flags=BLEND_PREMULTIPLIED)

    def _has_prop(self, cell: Cell) -> bool:
        grids = self._changes.grids
        return self.board.contains(cell) and any(grids[n][cell[::-1]] for n in self._props)

    def _bare_terrain(self, bare: Numbers, patch: Patch) -> Iterator[Blit]:
        columns, rows, _, _ = self._cells_near(patch, overhang=0)
        chosen = bare[rows, columns].nonzero()
        return self._terrain.blits(columns[chosen], rows[chosen], patch)

    def _blits(
        self, number: int, layer: Layer, patch: Patch, near: Callable[[Point], Cells]
    ) -> Iterable[Blit]:
        match layer:
            case TileLayer():
                return self._tiles(number, near(layer.offset), patch)
            case ImageLayer():
                return self._image(layer, patch)
            case SpriteLayer():
                return self._sprites(layer, self._sprite_boxes.get(number, []), patch)

    def _tiles(self, layer: int, cells: Cells, patch: Patch) -> Iterator[Blit]:
        numbers = self._changes.grids[layer][cells.rows, cells.columns]
        (filled,) = numbers.nonzero()
        tiles = numbers[filled].tolist()
        laid = {number: self._laid_tile(number, layer, patch) for number in set(tiles)}
        if missing := [number for number, blit in laid.items() if blit is None]:
            lost = np.isin(numbers, missing)
            yield from self._terrain.blits(cells.columns[lost], cells.rows[lost], patch)
        xs, ys = cells.xs[filled].tolist(), cells.ys[filled].tolist()
        for number, x, y in zip(tiles, xs, ys, strict=True):
            if blit := laid[number]:
                stamp, (across, down) = blit
                yield stamp, (x + across, y + down)

    def _laid_tile(self, number: int, layer: int, patch: Patch) -> Blit | None:
        """Posing a tile costs more than copying it, so those that keep still are remembered."""
        if (added := number - len(self.art.tiles)) > 0:
            return self._terrain.tile(self._mender.added[added - 1], patch), (0, 0)
        key = (number, layer, patch.shrink)
        if blit := self._still_tiles.get(key):
            return blit
        tile = self.art.tiles[number - 1]
        blit = self._posed_tile(tile, self.art.layers[layer], patch)
        if blit and tile not in patch.moving:
            self._still_tiles.put(key, blit, blit[0])
        return blit

    def _posed_tile(self, tile: Tile, layer: Layer, patch: Patch) -> Blit | None:
        """A tile's stamp, and where it goes from the top left of a cell's box."""
        width, height = tile.size[::-1] if tile.transposed else tile.size
        size = patch.shrunk((width, height), interlocking=self.tiling.INTERLOCKS)
        stamp = self._stamp(tile, Placing(size, tile.degrees, _shade(layer)), patch)
        if stamp is None:
            return None
        left, top = tile.offset[0], tile.offset[1] + self.tiling.height - height
        across = left / patch.shrink - (stamp.width - size[0]) / 2
        down = top / patch.shrink - (stamp.height - size[1]) / 2
        return stamp, (nearest(across), nearest(down))

    def _image(self, layer: ImageLayer, patch: Patch) -> Iterator[Blit]:
        whole = self._stamps.whole_image(layer.image)
        left, top, right, bottom = patch.edges(layer.offset)
        width, height = whole.size
        xs = _repeats(left, right, width, patch.shrink, repeat=layer.repeat_x)
        ys = _repeats(top, bottom, height, patch.shrink, repeat=layer.repeat_y)
        pose = Placing(patch.shrunk(whole.size), tint=_shade(layer))
        if xs and ys and (stamp := self._stamp(whole, pose, patch)):
            across, down = layer.offset
            yield from ((stamp, patch.place(x + across, y + down)) for y in ys for x in xs)

    def _sprites(self, layer: SpriteLayer, boxes: list[Rect], patch: Patch) -> Iterator[Blit]:
        left, top, right, bottom = patch.edges(layer.offset)
        for number in Rect(left, top, right - left, bottom - top).collidelistall(boxes):
            sprite = layer.sprites[number]
            if self._changes.cleared and self._stood_on_cleared_ground(sprite, layer):
                continue
            pose = Placing(patch.shrunk(sprite.size), sprite.degrees, _shade(layer, sprite.opacity))
            if stamp := self._stamp(self.art.tiles[sprite.tile], pose, patch):
                x = sprite.centre[0] + layer.offset[0] - stamp.width * patch.shrink / 2
                y = sprite.centre[1] + layer.offset[1] - stamp.height * patch.shrink / 2
                yield stamp, patch.place(x, y)

    def _stood_on_cleared_ground(self, sprite: Sprite, layer: SpriteLayer) -> bool:
        """A big object stays, since it is more than the one cell under its middle."""
        (x, y), (across, down) = sprite.centre, layer.offset
        if self.tiling.has_diamonds:  # it stands on its foot
            y += max(sprite.size[1] - self.tiling.height, 0) / 2
        is_small = max(sprite.size) <= 2 * max(self.tiling.width, self.tiling.height)
        return is_small and self.tiling.cell_at((x + across, y + down)) in self._changes.cleared

    def _stamp(self, tile: Tile, pose: Placing, patch: Patch) -> Surface | None:
        if len(tile.frames) > 1:
            patch.moving.add(tile)
        return self._stamps.stamp(tile, pose, patch.milliseconds)

    def _cells_near(self, patch: Patch, overhang: float, offset: Point = (0, 0)) -> Cells:
        """Those that may show on a patch, in a layer with that offset."""
        left, top, right, bottom = patch.edges(offset)
        across, down = self.tiling.span(
            left - overhang, top - overhang, right + overhang, bottom + overhang
        )
        across, down = within(across, self.board.width), within(down, self.board.height)
        rows, columns = np.indices((len(down), len(across))).reshape(2, -1)
        columns, rows = columns + across.start, rows + down.start
        xs, ys = self.tiling.corner(columns, rows)
        leftward, upward = self.art.order.startswith("left"), self.art.order.endswith("up")
        order = np.lexsort((-xs if leftward else xs, -ys if upward else ys))
        places = patch.places(xs[order] + nearest(offset[0]), ys[order] + nearest(offset[1]))
        return Cells(columns[order], rows[order], *places)

    def _unpacked(self, layer: TileLayer) -> Numbers:
        numbers = np.frombuffer(layer.unpacked(len(self.board.cells)), "<u4")
        compact: Numbers = numbers.astype(np.min_scalar_type(len(self.art.tiles)))
        return compact.reshape(self.board.height, self.board.width)

    def _overhang_of(self, tile: Tile) -> float:
        """How far at most a tile's picture reaches beyond its cell's box."""
        width, height = tile.size[::-1] if tile.transposed else tile.size
        excess = max(width - self.tiling.width, height - self.tiling.height, 0)
        swing = max(width, height) / 2 if tile.degrees else 0
        return excess + swing + max(map(abs, tile.offset))

    def _count_floors(self) -> int:
        """How many layers lie below the props: the last layers, of objects or overhanging tiles."""
        count = len(self.art.layers)
        overhangs = np.array([False, *(self._overhang_of(tile) > 0 for tile in self.art.tiles)])
        while count > 1:
            grid = self._grids.get(count - 1)
            stands = grid is not None and overhangs[grid[grid != 0]].all()
            if not (stands or isinstance(self.art.layers[count - 1], SpriteLayer)):
                break
            count -= 1
        return count

    def _doors_to_paint(self) -> Numbers:
        """1 for each door that the map's own art does not show as it now is."""
        shown = self._terrain.cells_where(lambda door: door.pictured and bool(self.art.layers))
        for column, row in self._changes.cells:
            shown[row, column] = 0
        return self._terrain.cells_where(lambda terrain: terrain.door) & ~shown

    def _bare_ground(self) -> Numbers | None:
        """1 for each cell that no layer shows, if any. An image or a background shows them all."""
        backdrop = any(isinstance(layer, ImageLayer) for layer in self.art.layers)
        solid = self._terrain.cells_where(lambda terrain: terrain.name != "void")
        bare = solid * (not (backdrop or self.art.background))
        for grid in self._changes.grids.values():
            bare[grid != 0] = 0
        return bare if bare.any() else None


def map_picture(board: Board, art: MapArt | None) -> Surface:
    """The map as Tiled would export it: unscaled, with no objects and no background."""
    painter = GroundPainter(board, art, play=False)
    box = Rect(painter.art.picture)
    if box.w * box.h * BYTES_A_PIXEL > MAX_UNPACKED:
        raise SkirmishError(
            f"at its own scale the map is {box.w:,} by {box.h:,} pixels, past the limit of"
            f" {MAX_UNPACKED_TEXT} for a picture. Leave out --map-only to draw it smaller."
        )
    picture = painter.paint(Patch(box))
    blending.undo_premultiplying(picture)
    return picture


def _shade(layer: Layer, opacity: float = 1) -> Colour:
    red, green, blue, alpha = layer.tint
    return red, green, blue, round(alpha * layer.opacity * opacity)


def _repeats(start: float, end: float, length: int, shrink: int, *, repeat: bool) -> range:
    """Where the copies of an image begin that show between `start` and `end`."""
    if not repeat:
        return range(1 if start < length and end > 0 else 0)
    return range(math.floor(start / length) * length, math.ceil(end), max(length, shrink))


def _boxes(layer: SpriteLayer) -> list[Rect]:
    boxes = []
    for sprite in layer.sprites:
        box = Rect((0, 0), turned_size(sprite.size, sprite.degrees)).inflate(2, 2)
        boxes.append(box.move_to(center=sprite.centre))
    return boxes
