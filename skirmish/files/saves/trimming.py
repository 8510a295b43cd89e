"""Cutting a map's images down to what its board shows, since a save may be sent to anyone."""

import math
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageChops, JpegImagePlugin

from skirmish.board import Board
from skirmish.files.saves.metadata import without_metadata
from skirmish.model.art import (
    MARGIN,
    Frame,
    ImageLayer,
    Layer,
    MapArt,
    SpriteLayer,
    TileLayer,
    opened,
)
from skirmish.model.art_on_board import on_board
from skirmish.model.tiling import Tiling

Edges = tuple[int, int, int, int]  # left, top, right, bottom

_JPEG_BLOCK = 16  # pixels. Cut along these lines, a photograph is encoded again almost as it was
_WEBP_QUALITY = 85
_WEBP_HEAD = 34  # bytes, up to the name of the chunk that holds the pixels


class _Cut(NamedTuple):
    """An image as it is saved, and where its top left corner lay in the original."""

    file: bytes
    left: int = 0
    top: int = 0


def trimmed(art: MapArt, board: Board) -> MapArt:
    """The same picture of the board, from images that hold nothing else."""
    if art.trimmed:
        return art
    art = on_board(art, board)
    used = _tiles_in_use(art, len(board.cells))
    shown: dict[int, set[Edges]] = defaultdict(set)
    for frame in (frame for number in sorted(used) for frame in art.tiles[number].frames):
        left, top, width, height = frame.box
        shown[frame.image].add((left, top, left + width, top + height))
    for layer in art.layers:
        if isinstance(layer, ImageLayer):
            shown[layer.image].add(_part_in_view(layer, art, board))
    cuts = {image: _cut(art.images[image], frozenset(parts)) for image, parts in shown.items()}
    numbers = {image: number for number, image in enumerate(cuts)}

    def moved_frame(frame: Frame) -> Frame:
        cut, (left, top, *size) = cuts[frame.image], frame.box
        return replace(
            frame, image=numbers[frame.image], box=(left - cut.left, top - cut.top, *size)
        )

    def moved_layer(layer: Layer) -> Layer:
        if not isinstance(layer, ImageLayer):
            return layer
        cut, (left, top) = cuts[layer.image], layer.offset
        return replace(layer, image=numbers[layer.image], offset=(left + cut.left, top + cut.top))

    return replace(
        art,
        images=tuple(cut.file for cut in cuts.values()),
        tiles=tuple(
            replace(tile, frames=tuple(map(moved_frame, tile.frames if number in used else ())))
            for number, tile in enumerate(art.tiles)
        ),
        layers=tuple(map(moved_layer, art.layers)),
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


def _part_in_view(layer: ImageLayer, art: MapArt, board: Board) -> Edges:
    extent = Tiling.for_art(board.grid, art).size(board.width, board.height)
    size, margin = opened(art.images[layer.image]).size, MARGIN * max(art.cell_size)

    def span(axis: int, repeats: bool) -> tuple[int, int]:
        start, end = -margin - layer.offset[axis], extent[axis] + margin - layer.offset[axis]
        if repeats:
            return 0, size[axis]
        return max(math.floor(start), 0), min(math.ceil(end), size[axis])

    (left, right), (top, bottom) = span(0, layer.repeat_x), span(1, layer.repeat_y)
    return left, top, right, bottom


@lru_cache(maxsize=16)  # a batch saves hundreds of games on one map
def _cut(file: bytes, parts: frozenset[Edges]) -> _Cut:
    """The box round these parts, blank between them."""
    image = opened(file)
    block = 1 if image.format == "PNG" else _JPEG_BLOCK
    mask = Image.new("1", image.size)
    for left, top, right, bottom in parts:
        mask.paste(
            255,
            (
                left - left % block,
                top - top % block,
                right + -right % block,
                bottom + -bottom % block,
            ),
        )
    if mask.getextrema()[0]:
        return _Cut(without_metadata(file))
    box = mask.getbbox() or (0, 0, 1, 1)
    with suppress(Exception):  # Pillow has no one error for a damaged file
        kept = image.crop(box)
        kept.paste(0, mask=ImageChops.invert(mask.crop(box)))
        encoded = BytesIO()
        kept.save(encoded, **_encoding(image, file))
        return _Cut(without_metadata(encoded.getvalue()), *box[:2])
    return _Cut(without_metadata(file))


def _encoding(image: Image.Image, file: bytes) -> dict[str, Any]:
    """As near as can be to the original's, in quality and so in size."""
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        sampling = JpegImagePlugin.get_sampling(image)
        return {
            "format": "JPEG",
            "qtables": image.quantization,
            "subsampling": sampling,
            "optimize": True,
        }
    if image.format == "WEBP":
        lossless = b"VP8L" in without_metadata(file)[:_WEBP_HEAD]
        return {"format": "WEBP", "lossless": lossless, "quality": _WEBP_QUALITY}
    return {"format": "PNG"}
