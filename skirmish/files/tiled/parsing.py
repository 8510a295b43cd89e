"""pytmx reads the plain map: its grid, the cutting of its sheets, its animations and its objects.

This is the only module that touches pytmx's values, which have no types.
"""

import os
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from skirmish.board import Grid, HexGrid, SquareGrid
from skirmish.errors import SkirmishError
from skirmish.files.tiled.attributes import choice, class_of, colour, flag, whole
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.normalise import PlainLayer, PlainMap
from skirmish.files.tiled.objects import PlainObject
from skirmish.files.tiled.parsed import (
    MapObject,
    ParsedImageLayer,
    ParsedMap,
    ParsedObjectLayer,
    ParsedTileLayer,
    TileKind,
)
from skirmish.files.tiled.properties import overlaid, read_properties
from skirmish.files.tiled.tilesets import Tileset
from skirmish.model.art import MAX_TILE_SIDE, Frame, Point
from skirmish.model.tiling import Tiling

_UNDESCRIBED = Element("tile")


def parse(plain: PlainMap) -> ParsedMap:
    tmx = _read_with_pytmx(plain)
    grid: Grid = SquareGrid()
    if tmx.orientation == "hexagonal":
        grid = HexGrid(tmx.staggeraxis, tmx.staggerindex)
    cell_size, hex_side = (tmx.tilewidth, tmx.tileheight), int(tmx.hexsidelength)
    tiling = Tiling.of(grid, cell_size, hex_side)
    tiles = {
        gid: _tile_kind(tmx, plain, tileset, gid)
        for gid in plain.gids
        if (tileset := plain.tilesets.owner(gid))
    }
    origin = (plain.area.left * tiling.pitch[0], plain.area.top * tiling.pitch[1])
    objects = iter(tmx.objects)
    layers = [_layer(layer, objects, tiles, origin) for layer in plain.layers]
    return ParsedMap(
        area=plain.area,
        infinite=flag(plain.source, "infinite"),
        tiling=tiling,
        cell_size=cell_size,
        hex_side=hex_side,
        order=tmx.renderorder,
        background=colour(plain.source, "backgroundcolor"),
        properties=read_properties(plain.source),
        layers=layers,
        tiles=tiles,
        pictures=plain.images.pictures,
    )


def _read_with_pytmx(plain: PlainMap) -> Any:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx  # only when needed: it imports pygame, whose banner spoils JSON output

    tmx = pytmx.TiledMap(allow_duplicate_names=True, invert_y=False, load_all=False)
    tmx.filename = ""
    for gid in plain.gids:
        tmx.register_gid(gid)
    return tmx.parse_xml(plain.root)


def _tile_kind(tmx: Any, plain: PlainMap, tileset: Tileset, gid: int) -> TileKind:
    number = gid - tileset.first_gid
    place = f"{tileset.place}, tile {number}"
    node = tileset.tiles.get(number, _UNDESCRIBED)
    handle = tmx.register_gid(gid)
    with at(place):
        still = _frame(tmx, plain, tileset, handle, 0)
        frames: tuple[Frame, ...] = (still,) if still else ()
        if still and (described := tmx.tile_properties.get(handle)):
            animation = (_frame(tmx, plain, tileset, *frame) for frame in described["frames"])
            frames = tuple(filter(None, animation)) or frames
        return TileKind(
            tileset=tileset,
            place=place,
            kind=class_of(node),
            properties=read_properties(node),
            collides=_has_collision_shape(node),
            frames=frames,
            size=still.box[2:] if still else (tmx.tilewidth, tmx.tileheight),
        )


def _has_collision_shape(tile: Element) -> bool:
    group = tile.find("objectgroup")
    return group is not None and group.find("object") is not None


def _frame(
    tmx: Any, plain: PlainMap, tileset: Tileset, handle: int, milliseconds: int
) -> Frame | None:
    """One frame of a tile. pytmx has its own tile ids, and knows images by the names we gave."""
    if tmx.images[handle] is None:
        return None
    name, box, _ = tmx.images[handle]
    if box is None:  # one of a collection, which may use only a part of its image
        node = tileset.tiles.get(tmx.tiledgidmap[handle] - tileset.first_gid, _UNDESCRIBED)
        across, down = plain.images.pictures[int(name)].size
        left, top = whole(node, "x", 0, 0, across - 1), whole(node, "y", 0, 0, down - 1)
        width = min(whole(node, "width", least=0) or across, across - left)
        height = min(whole(node, "height", least=0) or down, down - top)
        if max(width, height) > MAX_TILE_SIDE:
            raise SkirmishError(f"it is over {MAX_TILE_SIDE:,} pixels long. Use a smaller image.")
        box = (left, top, width, height)
    return Frame(int(name), box, milliseconds)


def _layer(
    layer: PlainLayer, objects: Iterator[Any], tiles: dict[int, TileKind], origin: Point
) -> ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer:
    heading, node = layer.heading, layer.source
    if layer.tiles is not None:
        return layer.tiles
    corner = (heading.offset[0] - origin[0], heading.offset[1] - origin[1])
    with at(heading.place):
        if node.tag == "imagelayer":
            named = node.find("image[@source]") is not None or node.find("image/data") is not None
            repeats = flag(node, "repeatx"), flag(node, "repeaty")
            return ParsedImageLayer(heading, named, layer.picture, corner, *repeats)
        found = [_object(next(objects), entry, tiles, corner) for entry in layer.objects]
        return ParsedObjectLayer(
            heading, found, choice(node, "draworder", ("topdown", "index")) == "topdown"
        )


def _object(read: Any, entry: PlainObject, tiles: dict[int, TileKind], shift: Point) -> MapObject:
    """A tile object takes its class, properties and size from its tile where it has none."""
    kind, properties = read.type, entry.properties
    corner: Point = (0, 0)
    size: Point = (0, 0) if entry.shape == "point" else (read.width, read.height)
    points = tuple((x - read.x, y - read.y) for x, y in getattr(read, "points", ()))
    if points:
        xs, ys = zip(*points, strict=True)
        corner, size = (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys))
    if tile := tiles.get(entry.gid & TILE_BITS):
        kind, properties = kind or tile.kind, overlaid(tile.properties, properties)
        size = (size[0] or tile.size[0], size[1] or tile.size[1])
        anchor, offset = tile.tileset.anchor, tile.tileset.offset
        corner = (
            size[0] * (offset[0] / tile.size[0] - anchor[0]),
            size[1] * (offset[1] / tile.size[1] - anchor[1]),
        )
    return MapObject(
        id=read.id,
        name=read.name,
        kind=kind,
        properties=properties,
        shape=entry.shape,
        position=(read.x + shift[0], read.y + shift[1]),
        corner=corner,
        size=size,
        degrees=read.rotation,
        points=points,
        gid=entry.gid,
        visible=read.visible,
        opacity=read.opacity,
    )
