"""Cutting a map's images down to what its board shows, since a save may be sent to anyone."""

import math
from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from skirmish.board import Board
from skirmish.files.saves.cutting import Edges, cut
from skirmish.model.art import (
    MARGIN,
    Frame,
    ImageLayer,
    Layer,
    MapArt,
    Point,
    Sprite,
    SpriteLayer,
    TileLayer,
    opened,
)
from skirmish.model.art_on_board import on_board
from skirmish.model.tiling import Tiling


def trimmed(art: MapArt, board: Board) -> MapArt:
    """The same art, with everything that the board does not show cut out of its images."""
    if art.trimmed:
        return art
    view = _in_view(art, board)
    art = _with_objects_cropped(on_board(art, board), view)
    used = _tiles_in_use(art, len(board.cells))
    shown: dict[int, set[Edges]] = defaultdict(set)
    for frame in (frame for number in sorted(used) for frame in art.tiles[number].frames):
        left, top, width, height = frame.box
        shown[frame.image].add((left, top, left + width, top + height))
    for layer in art.layers:
        if isinstance(layer, ImageLayer):
            shown[layer.image].add(_part_in_view(layer, art, view))
    cuts = {
        image: cut(art.images[image], frozenset(parts), image in art.photographs)
        for image, parts in shown.items()
    }
    numbers = {image: number for number, image in enumerate(cuts)}

    def moved_frame(frame: Frame) -> Frame:
        kept, (left, top, *size) = cuts[frame.image], frame.box
        return replace(
            frame, image=numbers[frame.image], box=(left - kept.left, top - kept.top, *size)
        )

    def moved_layer(layer: Layer) -> Layer:
        if not isinstance(layer, ImageLayer):
            return layer
        kept, (left, top) = cuts[layer.image], layer.offset
        return replace(layer, image=numbers[layer.image], offset=(left + kept.left, top + kept.top))

    return replace(
        art,
        images=tuple(kept.file for kept in cuts.values()),
        tiles=tuple(
            replace(tile, frames=tuple(map(moved_frame, tile.frames if number in used else ())))
            for number, tile in enumerate(art.tiles)
        ),
        layers=tuple(map(moved_layer, art.layers)),
        photographs=(),
        trimmed=True,
    )


def _tiles_in_use(art: MapArt, cells: int) -> set[int]:
    used: set[int] = set()
    for layer in art.layers:
        if isinstance(layer, TileLayer):
            numbers = np.unique(np.frombuffer(layer.unpacked(cells), "<u4")).tolist()
            used.update(number - 1 for number in numbers if number)
        elif isinstance(layer, SpriteLayer):
            used.update(sprite.tile for sprite in layer.sprites)
    return used


def _in_view(art: MapArt, board: Board) -> tuple[Point, Point]:
    """The top left and bottom right corners of all that play shows."""
    width, height = Tiling.for_board(board, art).size(board.width, board.height)
    margin = MARGIN * max(art.cell_size)
    return (-margin, -margin), (width + margin, height + margin)


def _part_in_view(layer: ImageLayer, art: MapArt, view: tuple[Point, Point]) -> Edges:
    size = opened(art.images[layer.image]).size
    (left, right), (top, bottom) = (
        (0, size[axis]) if repeats else _span(view, axis, layer.offset[axis], size[axis])
        for axis, repeats in enumerate((layer.repeat_x, layer.repeat_y))
    )
    return left, top, right, bottom


def _span(
    view: tuple[Point, Point], axis: int, start: float, pixels: int, scale: float = 1
) -> tuple[int, int]:
    """Which of a row or a column of pixels are in view, when it is laid from `start`."""
    first, last = ((corner[axis] - start) / scale for corner in view)
    return max(math.floor(first), 0), min(math.ceil(last), pixels)


def _with_objects_cropped(art: MapArt, view: tuple[Point, Point]) -> MapArt:
    """An upright object that runs out of view gets a tile of its own, with the part that shows."""
    tiles = list(art.tiles)

    def cropped(sprite: Sprite, offset: Point) -> Sprite:
        tile = tiles[sprite.tile]
        upright = not (
            sprite.degrees or tile.degrees or tile.transposed or tile.flip_x or tile.flip_y
        )
        if not upright or len(tile.frames) != 1:
            return sprite
        (frame,), axes = tile.frames, []
        for axis, length in enumerate(sprite.size):
            pixels, start = frame.box[2 + axis], sprite.centre[axis] - length / 2
            scale = length / pixels
            first, last = _span(view, axis, start + offset[axis], pixels, scale)
            middle = start + (first + last) / 2 * scale
            axes.append((frame.box[axis] + first, last - first, middle, (last - first) * scale))
        corner, size, centre, laid = zip(*axes, strict=True)
        if size == frame.box[2:]:
            return sprite
        tiles.append(replace(tile, frames=(replace(frame, box=(*corner, *size)),)))
        return replace(sprite, tile=len(tiles) - 1, centre=centre, size=laid)

    layers = tuple(
        replace(layer, sprites=tuple(cropped(sprite, layer.offset) for sprite in layer.sprites))
        if isinstance(layer, SpriteLayer)
        else layer
        for layer in art.layers
    )
    return replace(art, layers=layers, tiles=tuple(tiles))
