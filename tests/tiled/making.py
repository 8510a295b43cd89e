"""Small Tiled files for tests, and ways to look at what comes of them."""

import base64
import gzip
import zlib
from xml.sax.saxutils import quoteattr

import numpy as np
import pygame
import zstandard
from PIL import Image

from skirmish.board import Terrain
from skirmish.files.tiled import read_map

SYMBOLS = {"open": ".", "rough": ",", "water": "~", "cover": "+", "wall": "#", "void": "_"}
COSTS = {"open": 1, "rough": 2, "water": 3, "cover": 2, "wall": None, "void": None}
TERRAINS = {
    name: Terrain(name, cost, blocks_lines=name == "wall", unstable=name == "water")
    for name, cost in COSTS.items()
}
GREEN, BROWN, GREY, BLUE = COLOURS = [
    (40, 160, 60, 255),
    (150, 110, 40, 255),
    (120, 120, 120, 255),
    (30, 80, 200, 255),
]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def tag(kind, /, *children, **attributes):
    pairs = "".join(f" {key.rstrip('_')}={quoteattr(str(v))}" for key, v in attributes.items())
    return f"<{kind}{pairs}>{''.join(children)}</{kind}>"


def properties(**values):
    def entry(name, value):
        if isinstance(value, dict):
            return tag("property", properties(**value), name=name, type="class")
        kind = {bool: "bool", int: "int", float: "float"}.get(type(value), "string")
        return tag(
            "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value
        )

    return tag("properties", *(entry(*pair) for pair in values.items()))


def sheet(*tiles, **attributes):
    """A tileset on `sheet.png`, whose four tiles are green, brown, grey and blue."""
    attributes = {"firstgid": 1, "name": "land", "tilewidth": 16, "tileheight": 16} | attributes
    return tag("tileset", tag("image", source="sheet.png"), *tiles, **attributes)


def land(**attributes):
    """The sheet with gids 1 open, 2 rough, 3 wall and 4 without a terrain."""
    names = enumerate(["open", "rough", "wall"])
    return sheet(*(tag("tile", properties(terrain=t), id=n) for n, t in names), **attributes)


def csv(rows):
    return ",".join(str(gid) for row in rows for gid in row)


def packed(rows, compression=""):
    return base64.b64encode(PACKERS[compression](np.array(rows, "<u4").tobytes())).decode()


def layer(rows, *children, name="ground", **attributes):
    size = {"width": len(rows[0]), "height": len(rows)}
    data = tag("data", csv(rows), encoding="csv")
    return tag("layer", data, *children, name=name, **size, **attributes)


def chunk(rows, x, y):
    return tag("chunk", csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows))


def chunked(*chunks, **attributes):
    return tag("layer", tag("data", *chunks, encoding="csv"), **{"name": "ground"} | attributes)


def things(*objects, name="things", **attributes):
    return tag("objectgroup", *objects, name=name, **attributes)


def tmx(*children, size=(3, 2), **attributes):
    defaults = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    return tag("map", *children, width=size[0], height=size[1], **defaults | attributes)


def hexes(axis="y", index="odd", side=8):
    return {
        "orientation": "hexagonal",
        "staggeraxis": axis,
        "staggerindex": index,
        "hexsidelength": side,
    }


def write(folder, text, name="map.tmx"):
    """Writes a file, and the sheet beside it."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    if not (path.parent / "sheet.png").exists():
        pixels = np.array(COLOURS, np.uint8).reshape(2, 2, 4).repeat(16, 0).repeat(16, 1)
        Image.fromarray(pixels).save(path.parent / "sheet.png")
    return path


def load(folder, text, legend=None, name="map.tmx"):
    return read_map(write(folder, text, name), terrains=TERRAINS, legend=legend)


def drawn(board):
    """The terrain in text, with a space between rows."""
    return " ".join(
        "".join(SYMBOLS[board.terrain((column, row)).name] for column in range(board.width))
        for row in range(board.height)
    )


def pixels(picture):
    """By row, column and channel, from a surface or an image file."""
    if isinstance(picture, pygame.Surface):
        picture = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
    else:
        picture = Image.open(picture).convert("RGBA")
    return np.array(picture).astype(int)


def agreement(ours, theirs, tolerance=3):
    """The share of painted pixels on which two pictures agree, to within rounding."""
    ours, theirs = pixels(ours), pixels(theirs)
    assert ours.shape == theirs.shape
    painted = (ours[..., 3] > 0) | (theirs[..., 3] > 0)
    return (np.abs(ours - theirs).max(axis=-1) <= tolerance)[painted].mean()
