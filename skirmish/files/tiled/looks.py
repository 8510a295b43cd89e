"""A map's visible layers as `MapArt`, holding only the tiles and images that they show."""

import math
import zlib
from typing import Any

import numpy as np
from msgspec.structs import replace

from skirmish.board import HexGrid, StaggeredGrid
from skirmish.files.tiled.cells import DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS, TURN_120
from skirmish.files.tiled.layers import LayerHeader
from skirmish.files.tiled.legend import is_guide
from skirmish.files.tiled.markers import is_marker
from skirmish.files.tiled.parsed import (
    MapObject,
    ParsedImageLayer,
    ParsedMap,
    ParsedObjectLayer,
    ParsedTileLayer,
    TileKind,
)
from skirmish.model.art import (
    MAX_TILE_SIDE,
    Box,
    ImageLayer,
    Layer,
    MapArt,
    Point,
    Sprite,
    SpriteLayer,
    Tile,
    TileLayer,
)
from skirmish.model.tiling import IsometricTiling

_BLOCK = 16  # Tiled's picture of an infinite map is made of whole blocks of so many cells
_QUICK_PACKING = 1  # zlib's level


def map_art(parsed: ParsedMap) -> MapArt:
    return _Collector(parsed).art()


class _Collector:
    def __init__(self, parsed: ParsedMap) -> None:
        self._parsed = parsed
        self._images: dict[int, int] = {}  # from the parsed map's index to the art's
        self._tiles: dict[Tile, int] = {}

    def art(self) -> MapArt:
        parsed = self._parsed
        shown = [each for each in parsed.layers if each.heading.visible and each.heading.opacity]
        layers = tuple(filter(None, map(self._layer, shown)))
        return MapArt(
            cell_size=parsed.cell_size,
            picture=_picture(parsed),
            images=tuple(parsed.pictures[number].file for number in self._images),
            photographs=tuple(
                n for old, n in self._images.items() if parsed.pictures[old].was_lossy
            ),
            tiles=tuple(self._tiles),
            layers=layers,
            hex_side=parsed.hex_side,
            order=parsed.order,
            background=parsed.background,
            isometric=isinstance(parsed.tiling, IsometricTiling),
        )

    def _layer(self, layer: ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer) -> Layer | None:
        style = _style(layer.heading)
        match layer:
            case ParsedTileLayer() if any(map(self._shows, layer.gids)):
                numbers = [self._tile(gid) + 1 if self._shows(gid) else 0 for gid in layer.gids]
                cells = np.array(numbers, "<u4")[layer.cells].tobytes()
                packed = zlib.compress(cells, _QUICK_PACKING)
                return TileLayer(packed, offset=layer.heading.offset, **style)
            case ParsedImageLayer(picture=int(picture)):
                image = self._image(picture)
                return ImageLayer(
                    image, layer.repeat_x, layer.repeat_y, offset=layer.corner, **style
                )
            case ParsedObjectLayer():
                objects = layer.objects
                if layer.top_down:
                    objects = sorted(objects, key=lambda thing: thing.position[1])
                sprites = tuple(filter(None, map(self._sprite, objects)))
                return SpriteLayer(sprites, **style) if sprites else None
        return None

    def _shows(self, gid: int) -> bool:
        return bool(gid) and not is_guide(self._parsed.tiles[gid & TILE_BITS].properties)

    def _sprite(self, thing: MapObject) -> Sprite | None:
        """The sprite of a tile object. Spawns and zones get none, being only editing aids."""
        kind = self._parsed.tiles.get(thing.gid & TILE_BITS)
        if kind is None or not kind.frames or not thing.visible or is_marker(thing):
            return None
        size = _fitted(kind, thing.size)
        if not (self._shows(thing.gid) and all(1 <= side <= MAX_TILE_SIDE for side in size)):
            return None
        return Sprite(self._tile(thing.gid), thing.centre, size, thing.degrees, thing.opacity)

    def _tile(self, gid: int) -> int:
        parsed = self._parsed
        kind = parsed.tiles[gid & TILE_BITS]
        size = kind.size
        offset: Point = kind.tileset.offset
        if kind.tileset.fills_cell:
            width, height = _fitted(kind, parsed.cell_size)
            size = (max(1, round(width)), max(1, round(height)))
            offset = (
                offset[0] * width / kind.size[0] + (parsed.cell_size[0] - width) / 2,
                offset[1] * height / kind.size[1] - (parsed.cell_size[1] - height) / 2,
            )
        frames = [replace(frame, image=self._image(frame.image)) for frame in kind.frames]
        tile = Tile(tuple(frames), size, offset)
        if gid > TILE_BITS:
            tile = _turned(tile, gid, on_hexes=isinstance(parsed.tiling.grid, HexGrid))
        return self._tiles.setdefault(tile, len(self._tiles))

    def _image(self, picture: int) -> int:
        return self._images.setdefault(picture, len(self._images))


def _turned(tile: Tile, gid: int, *, on_hexes: bool) -> Tile:
    return replace(
        tile,
        transposed=bool(gid & DIAGONAL) and not on_hexes,
        flip_x=bool(gid & FLIP_X),
        flip_y=bool(gid & FLIP_Y),
        degrees=60 * bool(gid & DIAGONAL) + 120 * bool(gid & TURN_120) if on_hexes else 0,
    )


def _style(heading: LayerHeader) -> dict[str, Any]:
    return {
        "opacity": heading.opacity,
        "tint": heading.tint,
        "blend": heading.blend,
        "editor_only": heading.editor_only,
    }


def _fitted(kind: TileKind, box: Point) -> Point:
    """The size at which a tile shows in a box."""
    if not kind.tileset.keeps_shape:
        return box
    scale = min(box[0] / kind.size[0], box[1] / kind.size[1])
    return kind.size[0] * scale, kind.size[1] * scale


def _picture(parsed: ParsedMap) -> Box:
    """What Tiled shows of the whole map: the board, grown for every layer's offset."""
    columns, rows = parsed.area.width, parsed.area.height
    left = top = 0
    if parsed.infinite:
        before, above = parsed.area.left % _BLOCK, parsed.area.top % _BLOCK
        columns = math.ceil((before + columns) / _BLOCK) * _BLOCK
        rows = math.ceil((above + rows) / _BLOCK) * _BLOCK
        left, top = -before * parsed.tiling.pitch[0], -above * parsed.tiling.pitch[1]
        if isinstance(parsed.tiling, IsometricTiling):
            left = (above - before + parsed.area.height - rows) * parsed.tiling.width // 2
            top = -(before + above) * parsed.tiling.height // 2
    width, height = _size_in_tiled(parsed, columns, rows)
    xs, ys = zip((0, 0), *(layer.heading.offset for layer in parsed.layers), strict=True)
    return (
        left + math.floor(min(xs)),
        top + math.floor(min(ys)),
        width + math.ceil(max(xs)) - math.floor(min(xs)),
        height + math.ceil(max(ys)) - math.floor(min(ys)),
    )


def _size_in_tiled(parsed: ParsedMap, columns: int, rows: int) -> tuple[int, int]:
    """The map's size in pixels, as Tiled computes it.

    Tiled may cut a pixel off the last hexes' tips, and adds no half cell for the stagger when there
    is only one row or column.
    """
    tiling = parsed.tiling
    if isinstance(tiling, IsometricTiling):
        return tiling.size(columns, rows)
    width, height = columns * tiling.pitch[0], rows * tiling.pitch[1]
    match tiling.grid:
        case HexGrid(axis="x") | StaggeredGrid(axis="x"):
            width += tiling.pitch[0] - parsed.hex_side
            height += tiling.height // 2 * (columns > 1)
        case HexGrid(axis="y") | StaggeredGrid(axis="y"):
            width += tiling.width // 2 * (rows > 1)
            height += tiling.pitch[1] - parsed.hex_side
    return width, height
