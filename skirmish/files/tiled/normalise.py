"""Any map, turned into the one plain form that pytmx reads rightly.

That form is finite, has no groups, templates or external tilesets, and holds only attributes
that have been checked. What pytmx would drop or misread (cells, flips, custom properties,
fractional offsets) is set aside, and `parsing` puts the two together again.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from skirmish.errors import SkirmishError
from skirmish.files.tiled import cells
from skirmish.files.tiled.attributes import choice, element, flag, whole
from skirmish.files.tiled.cells import TILE_BITS, Block, CellBox
from skirmish.files.tiled.faults import MemoryBudget, at
from skirmish.files.tiled.images import Images
from skirmish.files.tiled.layers import LayerHeader, flatten
from skirmish.files.tiled.objects import Objects, PlainObject
from skirmish.files.tiled.parsed import ParsedTileLayer
from skirmish.files.tiled.sources import Sources
from skirmish.files.tiled.tilesets import TILE_BYTES, Tilesets
from skirmish.model.art import BYTES_A_CELL

MAX_CELL_SIDE = 4096  # pixels

_KEEPS_ODD_HEXES = (1, 10, 1)  # earlier releases of Tiled round a hex down to even lengths
_ORIENTATIONS = ("orthogonal", "hexagonal", "isometric", "staggered")


@dataclass
class PlainLayer:
    heading: LayerHeader
    source: Element
    blocks: list[Block] = field(default_factory=list)
    tiles: ParsedTileLayer | None = None
    picture: int | None = None
    objects: list[PlainObject] = field(default_factory=list)


@dataclass
class PlainMap:
    root: Element  # for pytmx
    source: Element
    area: CellBox
    layers: list[PlainLayer]
    gids: list[int]  # of the tiles in use, without flip bits
    tilesets: Tilesets
    images: Images


def normalise(path: Path, sources: Sources) -> PlainMap:
    source = sources.document(path, "map")
    _check_orientation(source)
    declared = None if flag(source, "infinite") else _declared_area(source)
    images = Images(sources)
    tilesets = Tilesets(sources, images)
    for node in source.findall("tileset"):
        tilesets.add(node, path.parent)

    layers = _read_layers(source, declared, Objects(sources, tilesets, path.parent))
    area = declared or cells.used_area(block for layer in layers for block in layer.blocks)
    gids: set[int] = set()
    tile_layers = sum(layer.source.tag == "layer" for layer in layers)
    _layer_allowance().spend(tile_layers * area.width * area.height * BYTES_A_CELL)
    for layer in layers:
        with at(layer.heading.place):
            gids.update(entry.gid for entry in layer.objects)
            if layer.source.tag == "layer":
                layer.tiles = _indexed(layer, area, tilesets.allowance)
                gids.update(layer.tiles.gids)
            elif layer.source.tag == "imagelayer" and layer.heading.visible:
                layer.picture = images.add(layer.source.find("image"), path.parent)
    in_use = sorted({gid & TILE_BITS for gid in gids} - {0})

    root = _header(source, area)
    root.extend(tilesets.plain(in_use))
    for layer in layers:
        if layer.objects:
            root.append(group := Element("objectgroup"))
            group.extend([entry.node for entry in layer.objects])
    return PlainMap(root, source, area, layers, in_use, tilesets, images)


def _layer_allowance() -> MemoryBudget:
    return MemoryBudget("the map's layers", "Merge some, or make the map smaller.")


def _check_orientation(source: Element) -> None:
    if source.get("orientation", "").strip().lower() == "oblique":
        raise SkirmishError(
            "its orientation is oblique, which the game cannot draw. Use a map whose orientation"
            " is orthogonal, isometric, staggered or hexagonal."
        )


def _declared_area(source: Element) -> CellBox:
    width, height = cells.read_size(source, "the map")
    if not (width and height):
        raise SkirmishError("the map has no cells. Give it a size in Tiled, with Map > Resize Map.")
    return CellBox(0, 0, width, height)


def _read_layers(source: Element, area: CellBox | None, objects: Objects) -> list[PlainLayer]:
    allowance = _layer_allowance()
    layers = []
    for heading, node in flatten(source):
        layers.append(layer := PlainLayer(heading, node))
        with at(heading.place):
            if node.tag == "layer":
                layer.blocks = cells.read_blocks(node, area, allowance)
            elif node.tag == "objectgroup":
                layer.objects = [objects.plain(entry) for entry in node.findall("object")]
    return layers


def _indexed(layer: PlainLayer, area: CellBox, allowance: MemoryBudget) -> ParsedTileLayer:
    """Splits a layer into its distinct gids and indices into them, so each gid is handled once."""
    grid = cells.gather(layer.blocks, area)
    layer.blocks = []
    ordered = np.sort(grid, axis=None)
    gids = ordered[np.concatenate(([True], ordered[1:] != ordered[:-1]))]
    allowance.spend(len(gids) * TILE_BYTES)
    indices = np.searchsorted(gids, grid).astype(np.min_scalar_type(len(gids)))
    return ParsedTileLayer(layer.heading, gids.tolist(), indices)


def _header(source: Element, area: CellBox) -> Element:
    width = whole(source, "tilewidth", None, 1, MAX_CELL_SIDE)
    height = whole(source, "tileheight", None, 1, MAX_CELL_SIDE)
    orientation = choice(source, "orientation", _ORIENTATIONS)
    root = element("map", orientation=orientation, tilewidth=width, tileheight=height)
    if orientation == "orthogonal":
        orders = ("right-down", "right-up", "left-down", "left-up")
        root.set("renderorder", choice(source, "renderorder", orders))
    if orientation in ("orthogonal", "isometric"):
        return root
    axis = choice(source, "staggeraxis", ("y", "x"))
    shifts_odd = choice(source, "staggerindex", ("odd", "even")) == "odd"
    # Cropping to an odd row or column renumbers the rest, so odd and even change places.
    starts_odd = (area.left if axis == "x" else area.top) % 2 == 1
    root.set("staggeraxis", axis)
    root.set("staggerindex", "odd" if shifts_odd != starts_odd else "even")
    if orientation == "staggered":
        return root
    side = whole(source, "hexsidelength", 0, 0, MAX_CELL_SIDE)
    root.set("hexsidelength", str(side))
    key, length = ("tilewidth", width) if axis == "x" else ("tileheight", height)
    if length % 2 and side % 2 and _release(source) >= _KEEPS_ODD_HEXES:
        root.set(key, str(length + 1))  # the even length that spaces them as that release does
    return root


def _release(source: Element) -> tuple[int, ...]:
    """The version of Tiled that saved the map."""
    return tuple(map(int, re.findall(r"\d{1,4}", source.get("tiledversion", "")[:20])))
