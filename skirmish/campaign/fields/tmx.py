"""Layers of tiles, written as a Tiled map."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from skirmish.campaign.fields.sketch import Sketch
from skirmish.campaign.fields.tiling import Tiles
from skirmish.draw.tiles import HEX_SIDE, TILE_SIZE, shape_of

# Tiled needs only that tilesets' numbers do not overlap. This leaves each room to grow.
_NUMBERS_A_TILESET = 100


def map_element(sketch: Sketch, layers: Mapping[str, Tiles], tiles_folder: str) -> Element:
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
    for place, (name, tiles) in enumerate(layers.items(), 1):
        numbers = {cell: str(first[sheet] + tile) for cell, (sheet, tile) in tiles.items()}
        rows = [
            ",".join(numbers.get((x, y), "0") for x in range(sketch.width))
            for y in range(sketch.height)
        ]
        layer = SubElement(root, "layer", {"id": str(place), "name": name} | size)
        SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return root


def map_text(root: Element) -> str:
    layers = len(root.findall("layer")) + len(root.findall("objectgroup"))
    objects = len(root.findall("objectgroup/object"))
    root.attrib |= {"nextlayerid": str(layers + 1), "nextobjectid": str(objects + 1)}
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
