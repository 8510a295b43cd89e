"""Paint the tilesets: `python assets/tiles/scripts/paint.py [NAME ...]`, or all with no names."""

import sys
import xml.etree.ElementTree as ET
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from zlib import crc32

import numpy as np
from grounds import GROUNDS
from patches import BENDS, PATCHES
from PIL import Image, ImageOps
from plot import MARGIN, ROW_STEP, WIDTH, Bend, Plot, inside_cell
from props import PROPS
from relief import Relief

from skirmish.draw.tiles import COLUMNS, PROP_SIZE, TILE_SIZE, patch_joins

FOLDER = Path(__file__).resolve().parent.parent
# Tiled lists a tile's joins clockwise from the top; these are their bits in `SquareGrid.STEPS`.
WANG_ORDER = (3, 7, 0, 4, 1, 5, 2, 6)


def paint_ground(shape: str, name: str) -> None:
    land = Relief(WIDTH * COLUMNS, ROW_STEP[shape] * COLUMNS, crc32(name.encode()))
    GROUNDS[name](land)
    block = np.tile(np.asarray(land.picture()), (2, 2, 1))
    width, height = TILE_SIZE[shape]
    tiles = []
    for row in range(COLUMNS):
        for column in range(COLUMNS):
            left = column * width + (row % 2 * width // 2 if shape == "hex" else 0)
            top = row * ROW_STEP[shape]
            tile = Image.fromarray(block[top : top + height, left : left + width])
            tiles.append(cut_to_cell(shape, tile))
    sheet = save_sheet(FOLDER / shape / f"{name}.png", tiles, colours=64)
    root = tileset(name, f"{name}.png", sheet, tiles[0], ["open"] * len(tiles))
    root.insert(0, ET.Element("properties"))
    ET.SubElement(root[0], "property", name="block", type="int", value=str(COLUMNS))
    save_tileset(shape, root)


def paint_patch(shape: str, name: str) -> None:
    paint, terrain = PATCHES[name]
    width, height = TILE_SIZE[shape]
    tiles = []
    for seed, joins in enumerate(patch_joins(shape)):
        plot = Plot(shape, joins, seed, (width, height))
        paint(plot)
        tile = plot.picture().crop((MARGIN, MARGIN, MARGIN + width, MARGIN + height))
        tiles.append(cut_to_cell(shape, tile))
    sheet = save_sheet(FOLDER / shape / f"{name}.png", tiles, colours=128)
    root = tileset(name, f"{name}.png", sheet, tiles[0], [terrain] * len(tiles))
    # For the "Mend edges" action in maps/extensions.
    for entry, joins in zip(root.iter("tile"), patch_joins(shape), strict=True):
        properties = entry[0] if terrain else ET.SubElement(entry, "properties")
        ET.SubElement(properties, "property", name="joins", type="int", value=str(joins))
    if shape == "square":
        add_terrain_brush(root, name)
    save_tileset(shape, root)


def paint_props() -> None:
    tiles = []
    for seed, prop in enumerate(PROPS):
        model = Relief(PROP_SIZE, PROP_SIZE, seed)
        prop.paint(model)
        tiles.append(model.picture())
    sheet = save_sheet(FOLDER / "props.png", tiles, colours=None)
    for shape in TILE_SIZE:
        root = tileset("props", "../props.png", sheet, tiles[0], [prop.terrain for prop in PROPS])
        for tile, prop in zip(root.iter("tile"), PROPS, strict=True):
            tile.set("type", prop.name)
        save_tileset(shape, centred(shape, root))


def paint_bends() -> None:
    """Sixteen tiles for each patch in `BENDS`: one for each choice of corners."""
    tiles = []
    for name in BENDS:
        for corners in range(16):
            bend = Bend("square", corners, corners, (PROP_SIZE, PROP_SIZE))
            PATCHES[name][0](bend)
            bend.fade()
            tiles.append(ImageOps.crop(bend.picture(), MARGIN))
    sheet = save_sheet(FOLDER / "square" / "bends.png", tiles, colours=255)
    save_tileset("square", centred("square", tileset("bends", "bends.png", sheet, tiles[0], [])))


def centred(shape: str, root: ET.Element) -> ET.Element:
    """Tiled stands a big tile on its cell's bottom left corner, unless it is told otherwise."""
    width, height = TILE_SIZE[shape]
    x, y = (width - PROP_SIZE) // 2, (PROP_SIZE - height) // 2
    root.insert(0, ET.Element("tileoffset", x=str(x), y=str(y)))
    return root


def cut_to_cell(shape: str, tile: Image.Image) -> Image.Image:
    """Clear the pixels that belong to neighbours, so that tiles neither overlap nor leave gaps."""
    pixels = np.array(tile)
    y, x = np.mgrid[: tile.height, : tile.width] + 0.5
    pixels[inside_cell(shape, x - tile.width / 2, y - tile.height / 2) < 0] = 0
    return Image.fromarray(pixels)


def save_sheet(path: Path, tiles: Sequence[Image.Image], colours: int | None) -> Image.Image:
    width, height = tiles[0].size
    sheet = Image.new("RGBA", (width * COLUMNS, height * ceil(len(tiles) / COLUMNS)))
    for number, tile in enumerate(tiles):
        sheet.paste(tile, (number % COLUMNS * width, number // COLUMNS * height))
    path.parent.mkdir(exist_ok=True)
    (with_palette(sheet, colours) if colours else sheet).save(path, optimize=True)
    return sheet


def with_palette(sheet: Image.Image, colours: int) -> Image.Image:
    """Fewer colours make a file a third of the size, and every saved battle carries its map's.

    Pillow's own method for pictures with alpha leaves bands in gentle shading, so this is k-means.
    """
    pixels = np.array(sheet).reshape(-1, 4)
    pixels[pixels[:, 3] < 4] = 0
    packed, places, counts = np.unique(pixels.view("u4"), return_inverse=True, return_counts=True)
    shades = packed.view(np.uint8).reshape(-1, 4).astype(np.float32)
    palette = shades[np.random.default_rng(0).choice(len(shades), colours, replace=False)]
    kind = np.digitize(shades[:, 3], (1, 255))  # clear, partly clear and solid never mix
    palette[0] = shades[0]
    for _ in range(12):
        distance = (palette**2).sum(axis=1) - 2 * shades @ palette.T
        distance[kind[:, None] != np.digitize(palette[:, 3].round(), (1, 255))] = np.inf
        nearest = distance.argmin(axis=1)
        for entry in np.unique(nearest):
            members = nearest == entry
            palette[entry] = np.average(shades[members], axis=0, weights=counts[members] ** 0.5)
    indexed = Image.frombytes("P", sheet.size, nearest[places].astype(np.uint8).tobytes())
    indexed.putpalette(palette.round().astype(np.uint8).tobytes(), "RGBA")
    return indexed


def tileset(
    name: str, source: str, sheet: Image.Image, tile: Image.Image, terrains: Sequence[str | None]
) -> ET.Element:
    root = ET.Element("tileset", version="1.8", name=name)
    root.attrib.update(tilewidth=str(tile.width), tileheight=str(tile.height))
    count = sheet.height // tile.height * COLUMNS
    root.attrib.update(tilecount=str(count), columns=str(COLUMNS))
    ET.SubElement(root, "image", source=source, width=str(sheet.width), height=str(sheet.height))
    for number, terrain in enumerate(terrains):
        entry = ET.SubElement(root, "tile", id=str(number))
        if terrain:
            properties = ET.SubElement(entry, "properties")
            ET.SubElement(properties, "property", name="terrain", value=terrain)
    return root


def add_terrain_brush(root: ET.Element, name: str) -> None:
    """Tell Tiled how the tiles join, so that its terrain brush picks the edges."""
    brush = ET.SubElement(ET.SubElement(root, "wangsets"), "wangset", name=name, type="mixed")
    brush.set("tile", "0")
    ET.SubElement(brush, "wangcolor", name=name, color="#ffaa00", tile="0", probability="1")
    for number, joins in enumerate(patch_joins("square")):
        if joins:
            sides = ",".join(str(joins >> bit & 1) for bit in WANG_ORDER)
            ET.SubElement(brush, "wangtile", tileid=str(number), wangid=sides)


def save_tileset(shape: str, root: ET.Element) -> None:
    ET.indent(root, " ")
    text = ET.tostring(root, encoding="unicode", xml_declaration=True)
    (FOLDER / shape / f"{root.get('name')}.tsx").write_text(text + "\n", encoding="utf-8")


def main(names: Sequence[str]) -> None:
    for name in names or [*GROUNDS, *PATCHES, "props", "bends"]:
        if name == "props":
            paint_props()
        elif name == "bends":
            paint_bends()
        else:
            for shape in TILE_SIZE:
                (paint_ground if name in GROUNDS else paint_patch)(shape, name)


if __name__ == "__main__":
    main(sys.argv[1:])
