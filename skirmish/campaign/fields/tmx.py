"""Layers of tiles, written as a Tiled map."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from skirmish.campaign.fields.sketch import Sketch
from skirmish.campaign.fields.tiling import Tiles
from skirmish.draw.tiles import HEX_SIDE, TILE_SIZE, shape_of

# Tiled needs only that tilesets' numbers do not overlap. This leaves each room to grow.
_NUMBERS_A_TILESET = 100


def map_element(
    sketch: Sketch, layers: Mapping[str, Tiles], tints: Mapping[str, str], tiles_folder: str
) -> Element:
    """`tiles_folder` leads from the map to the game's `assets/tiles`, or to a copy of it."""
    shape = shape_of(sketch.grid)
    size = {"width": str(sketch.width), "height": str(sketch.height)}
    orientation = "hexagonal" if shape == "hex" else "orthogonal"
    root = Element("map", version="1.8", orientation=orientation, renderorder="right-down")
    width, height = TILE_SIZE[shape]
    root.attrib |= size | {"tilewidth": str(width), "tileheight": str(height), "infinite": "0"}
    if shape == "hex":
        root.attrib |= {"hexsidelength": str(HEX_SIDE), "staggeraxis": "y", "staggerindex": "odd"}
    sheets = sorted({sheet for tiles in layers.values() for sheet, _ in tiles.values()})
    first = {sheet: 1 + place * _NUMBERS_A_TILESET for place, sheet in enumerate(sheets)}
    for sheet, number in first.items():
        source = f"{tiles_folder}/{shape}/{sheet}.tsx"
        SubElement(root, "tileset", firstgid=str(number), source=source)
    for name, tiles in layers.items():
        numbers = {cell: str(first[sheet] + tile) for cell, (sheet, tile) in tiles.items()}
        rows = [
            ",".join(numbers.get((x, y), "0") for x in range(sketch.width))
            for y in range(sketch.height)
        ]
        layer = SubElement(root, "layer", {"name": name} | size)
        if tint := tints.get(name):
            layer.set("tintcolor", tint)
        SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return root


def map_text(root: Element) -> str:
    """Gives the layers and objects their ids."""
    layers = [*root.iter("layer"), *root.iter("objectgroup")]
    for counter, nodes in (("nextlayerid", layers), ("nextobjectid", list(root.iter("object")))):
        for number, node in enumerate(nodes, 1):
            node.attrib = {"id": str(number)} | node.attrib
        root.set(counter, str(len(nodes) + 1))
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
