"""pytmx reads the plain map: its grid, the cutting of its sheets, its animations and its objects.

This is the only module that touches pytmx's values, which have no types.
"""

import os
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from skirmish.board import Grid, HexGrid, SquareGrid, StaggeredGrid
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
from skirmish.model.tiling import IsometricTiling, Tiling

_UNDESCRIBED = Element("tile")


def parse(plain: PlainMap) -> ParsedMap:
    tmx = _read_with_pytmx(plain)
    cell_size, hex_side = (tmx.tilewidth, tmx.tileheight), int(tmx.hexsidelength)
    tiling = Tiling.of(_grid(tmx), cell_size, hex_side)
    if tmx.orientation == "isometric":
        tiling = IsometricTiling(tiling.grid, *cell_size, cell_size, plain.area.height)
    tiles = {
        gid: _tile_kind(tmx, plain, tileset, gid)
        for gid in plain.gids
        if (tileset := plain.tilesets.owner(gid))
    }
    plane = _Plane(plain, tiling)
    objects = iter(tmx.objects)
    layers = [_layer(layer, objects, tiles, plane) for layer in plain.layers]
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


class _Plane:
    """Leads from the places that the file gives to the pixels of the board's picture."""

    def __init__(self, plain: PlainMap, tiling: Tiling) -> None:
        self.tiling, area = tiling, plain.area
        self.slant = tiling.width / tiling.height if isinstance(tiling, IsometricTiling) else 0
        # Where images, and where objects, are measured from.
        self.origin: Point = (-area.left * tiling.pitch[0], -area.top * tiling.pitch[1])
        self._first_corner = self.origin
        if self.slant:
            x, y = tiling.centre(-area.left, -area.top)
            self._first_corner = (x, y - tiling.height / 2)
            # Tiled goes by the height that a map declares, even if it is infinite.
            rows = whole(plain.source, "height", area.height, 0)
            self.origin = (x - rows * tiling.width / 2, y - tiling.height / 2)

    def position(self, x: float, y: float, offset: Point) -> Point:
        """Of an object, in a layer with that offset."""
        if self.slant:
            x, y = (x - y) * self.slant / 2, (x + y) / 2
        return x + (offset[0] + self._first_corner[0]), y + (offset[1] + self._first_corner[1])


def _grid(tmx: Any) -> Grid:
    if tmx.orientation == "hexagonal":
        return HexGrid(tmx.staggeraxis, tmx.staggerindex)
    if tmx.orientation == "staggered":
        return StaggeredGrid(tmx.staggeraxis, tmx.staggerindex)
    return SquareGrid()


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
            word=f"tile={tileset.label} {number}",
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
    layer: PlainLayer, objects: Iterator[Any], tiles: dict[int, TileKind], plane: _Plane
) -> ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer:
    heading, node = layer.heading, layer.source
    if layer.tiles is not None:
        return layer.tiles
    corner = (heading.offset[0] + plane.origin[0], heading.offset[1] + plane.origin[1])
    with at(heading.place):
        if node.tag == "imagelayer":
            named = node.find("image[@source]") is not None or node.find("image/data") is not None
            repeats = flag(node, "repeatx"), flag(node, "repeaty")
            return ParsedImageLayer(heading, named, layer.picture, corner, *repeats)
        found = [
            _object(next(objects), entry, tiles, plane, heading.offset) for entry in layer.objects
        ]
        return ParsedObjectLayer(
            heading, found, choice(node, "draworder", ("topdown", "index")) == "topdown"
        )


def _object(
    read: Any, entry: PlainObject, tiles: dict[int, TileKind], plane: _Plane, shift: Point
) -> MapObject:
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
        anchor, offset = tile.tileset.anchor or (0.5 if plane.slant else 0, 1), tile.tileset.offset
        corner = (
            size[0] * (offset[0] / tile.size[0] - anchor[0]),
            size[1] * (offset[1] / tile.size[1] - anchor[1]),
        )
    thing = MapObject(
        id=read.id,
        name=read.name,
        kind=kind,
        properties=properties,
        shape=entry.shape,
        position=plane.position(read.x, read.y, shift),
        corner=corner,
        size=size,
        degrees=read.rotation,
        points=points,
        gid=entry.gid,
        visible=read.visible,
        opacity=read.opacity,
        slant=0 if tile else plane.slant,
    )
    if tile and plane.tiling.has_diamonds:
        return replace(thing, foot=_foot(thing, anchor, plane.tiling))
    return thing


def _foot(thing: MapObject, anchor: Point, tiling: Tiling) -> MapObject:
    """A diamond as wide as the object, at the bottom of its box.

    A tileset's offset does not move it, since that is how authors fit a picture to the ground.
    """
    width, height = thing.size
    depth = min(width * tiling.height / tiling.width, height)
    left, top = -width * anchor[0], height * (1 - anchor[1]) - depth
    shares = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
    points = tuple((left + across * width, top + down * depth) for across, down in shares)
    return replace(thing, shape="polygon", corner=(left, top), size=(width, depth), points=points)
