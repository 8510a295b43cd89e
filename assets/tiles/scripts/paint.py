"""Paint the tilesets: `python assets/tiles/scripts/paint.py [NAME ...]`, or all with no names."""

import sys
import xml.etree.ElementTree as ET
from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path
from zlib import crc32

import numpy as np
from doors import door
from grounds import GROUNDS
from heights import EDGES, level_mark
from patches import BENDS, PATCHES
from PIL import Image, ImageDraw, ImageOps
from plot import MARGIN, ROW_STEP, WIDTH, Bend, Plot, inside_cell
from props import PROPS
from relief import Relief

from skirmish.board.board import MAX_HEIGHT
from skirmish.draw.palette import STANDARD
from skirmish.draw.shapes import outline
from skirmish.draw.tiles import COLUMNS, PROP_SIZE, TILE_SIZE, DoorTile, door_tiles, patch_joins

FOLDER = Path(__file__).resolve().parent.parent
# Tiled lists a tile's joins clockwise from the top; these are their bits in `SquareGrid.STEPS`.
WANG_ORDER = (3, 7, 0, 4, 1, 5, 2, 6)
SPAWN_SIZE = 40
GUIDE_COLOURS = ("#f4e58a50", "#f0a94e70", "#e0654590")  # for each level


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


def plotted(shape: str, paint: Callable[[Plot], None], joins: int, seed: int) -> Image.Image:
    plot = Plot(shape, joins, seed, TILE_SIZE[shape])
    paint(plot)
    return cut_to_cell(shape, ImageOps.crop(plot.picture(), MARGIN))


def patch_tiles(shape: str, paint: Callable[[Plot], None]) -> list[Image.Image]:
    return [plotted(shape, paint, joins, seed) for seed, joins in enumerate(patch_joins(shape))]


def paint_patch(shape: str, name: str) -> None:
    paint, terrain = PATCHES[name]
    tiles = patch_tiles(shape, paint)
    sheet = save_sheet(FOLDER / shape / f"{name}.png", tiles, colours=128)
    root = tileset(name, f"{name}.png", sheet, tiles[0], [terrain] * len(tiles))
    # For the "Mend edges" action in maps/extensions.
    for entry, joins in zip(root.iter("tile"), patch_joins(shape), strict=True):
        ET.SubElement(entry[0], "property", name="joins", type="int", value=str(joins))
    if shape == "square":
        add_terrain_brush(root, name)
    save_tileset(shape, root)


def paint_edge(shape: str, name: str) -> None:
    """No map holds these sheets, so they need neither a tileset nor a small palette."""
    save_sheet(FOLDER / shape / f"{name}.png", patch_tiles(shape, EDGES[name]), colours=None)


def paint_levels(shape: str, name: str) -> None:
    marks = [level_tile(shape, level) for level in range(1, MAX_HEIGHT + 1)]
    save_sheet(FOLDER / shape / f"{name}.png", marks, colours=None)


def level_tile(shape: str, level: int) -> Image.Image:
    model = Relief(*TILE_SIZE[shape], level)
    level_mark(model, level)
    return model.picture()


def paint_doors(shape: str, name: str) -> None:
    tiles = [door_picture(shape, number) for number in range(len(door_tiles(shape)))]
    save_sheet(FOLDER / shape / f"{name}.png", tiles, colours=None)


def door_picture(shape: str, number: int) -> Image.Image:
    model = Relief(PROP_SIZE, PROP_SIZE, number)
    door(model, shape, door_tiles(shape)[number])
    return model.picture()


def paint_guides(shape: str, name: str) -> None:
    """The tiles with which a map marks heights and doors. They show only in Tiled."""
    guides: list[tuple[Image.Image, dict[str, str | int]]] = []
    for facing, edge in (("earth", "slope"), ("stone", "stairs")):
        for level, colour in enumerate(GUIDE_COLOURS, 1):
            tile = cut_to_cell(shape, Image.new("RGBA", TILE_SIZE[shape], colour))
            tile.alpha_composite(plotted(shape, EDGES[edge], 0, level))
            tile.alpha_composite(level_tile(shape, level))
            guides.append((tile, {"height": level, "facing": facing}))
    for terrain, is_open in (("door", False), ("open-door", True)):
        kinds = door_tiles(shape)
        across = (0, 3 if shape == "hex" else 2)
        picture = door_picture(shape, kinds.index(DoorTile(across, (True, True), is_open)))
        tile = ImageOps.fit(picture, TILE_SIZE[shape], bleed=0.1)
        guides.append((tile, {"terrain": terrain}))
    tiles = [tile for tile, _ in guides]
    sheet = save_sheet(FOLDER / shape / f"{name}.png", tiles, colours=None)
    root = tileset(name, f"{name}.png", sheet, tiles[0], [None] * len(tiles))
    for entry, (_, values) in zip(root.iter("tile"), guides, strict=True):
        properties = ET.SubElement(entry, "properties")
        ET.SubElement(properties, "property", name="skirmish-guide", type="bool", value="true")
        for key, value in values.items():
            kind = "int" if isinstance(value, int) else "string"
            ET.SubElement(properties, "property", name=key, type=kind, value=str(value))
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


def paint_spawns() -> None:
    """A mark for each side's spawns, in its colour and shape. They lie with the templates."""
    size, large = SPAWN_SIZE, 4 * SPAWN_SIZE
    tiles = []
    for side in STANDARD.sides:
        tile = Image.new("RGBA", (large, large), (255, 255, 255, 0))
        for colour, share in (("white", 0.46), (side.colour, 0.38)):
            if side.shape == "circle":
                ImageDraw.Draw(tile).circle((large / 2, large / 2), large * share, colour)
            else:
                corners = outline(side.shape, (large / 2, large / 2), large * share)
                ImageDraw.Draw(tile).polygon(corners, colour)
        tiles.append(tile.resize((size, size), Image.Resampling.LANCZOS))
    path = FOLDER.parents[1] / "maps" / "templates" / "skirmish-spawns.png"
    root = tileset("spawns", path.name, save_sheet(path, tiles, colours=None), tiles[0], [])
    root.set("objectalignment", "topleft")
    write_tileset(path.with_suffix(".tsx"), root)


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
    write_tileset(FOLDER / shape / f"{root.get('name')}.tsx", root)


def write_tileset(path: Path, root: ET.Element) -> None:
    ET.indent(root, " ")
    text = ET.tostring(root, encoding="unicode", xml_declaration=True)
    path.write_text(text + "\n", encoding="utf-8")


def main(names: Sequence[str]) -> None:
    painters = (
        dict.fromkeys(GROUNDS, paint_ground)
        | dict.fromkeys(PATCHES, paint_patch)
        | dict.fromkeys(EDGES, paint_edge)
        | {"levels": paint_levels, "doors": paint_doors, "guides": paint_guides}
    )
    for name in names or [*painters, "props", "bends", "spawns"]:
        if name == "props":
            paint_props()
        elif name == "bends":
            paint_bends()
        elif name == "spawns":
            paint_spawns()
        else:
            for shape in TILE_SIZE:
                painters[name](shape, name)


if __name__ == "__main__":
    main(sys.argv[1:])
