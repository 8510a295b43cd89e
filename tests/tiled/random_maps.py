"""Seeded maps that mix the features which change how Tiled draws."""

import random

import numpy as np
from PIL import Image

from tests.tiled.making import chunk, chunked, hexes, layer, tag, things, tmx

ALIGNMENTS = ["unspecified", "topleft", "top", "right", "center", "bottom", "bottomright"]


def random_map(folder, seed, objects=False, orientation=None):
    rng = random.Random(seed)
    header = {"tilewidth": rng.randint(12, 33), "tileheight": rng.randint(12, 33)}
    header["renderorder"] = rng.choice(["right-down", "right-up", "left-down", "left-up"])
    if orientation:
        header |= hexes(rng.choice("xy"), rng.choice(["odd", "even"])) | {
            "orientation": orientation
        }
    elif rng.random() < 0.6:
        axis = rng.choice("xy")
        # With an odd side, Tiled 1.8 lets columns drift away from its own grid.
        side = rng.randrange(0, 13, 2 if axis == "x" else 1)
        header |= hexes(axis, rng.choice(["odd", "even"]), side)
    size, infinite = (rng.randint(1, 7), rng.randint(1, 7)), rng.random() < 0.3
    if orientation == "isometric":
        # Tiled rounds half of an odd length one way or the other, by the tiles that a layer holds,
        # and before 1.8.3 it frames an infinite map wrongly.
        header |= {key: header[key] // 2 * 2 for key in ("tilewidth", "tileheight")}
        infinite = False
    on_hexes = header.get("orientation") == "hexagonal"
    layers = [_tile_layer(rng, size, infinite, on_hexes) for _ in range(2)]
    if rng.random() < 0.5:
        image = tag("image", source=_image(folder, rng, "backdrop", 37, 29))
        repeats = {"repeatx": rng.randint(0, 1), "repeaty": rng.randint(0, 1)}
        layers.insert(rng.randint(0, 2), tag("imagelayer", image, **repeats, **_style(rng)))
    if objects:
        order = rng.choice(["index", "topdown"])
        layers.append(things(*(_object(rng) for _ in range(4)), draworder=order, **_style(rng)))
    layers[1:] = [tag("group", *layers[1:], **_style(rng))]
    tilesets = [_sheet(folder, rng), _collection(folder, rng)]
    path = folder / "random.tmx"
    path.write_text(tmx(*tilesets, *layers, size=size, infinite=int(infinite), **header))
    return path


def _image(folder, rng, name, width, height):
    """Blocks of colour, some of them clear and some magenta."""
    palette = [(*rng.randbytes(3), 255) for _ in range(6)] + [(0, 0, 0, 0), (255, 0, 255, 255)]
    blocks = np.array([rng.choices(palette, k=width // 7 + 1) for _ in range(height // 7 + 1)])
    pixels = blocks.astype(np.uint8).repeat(7, 0).repeat(7, 1)[:height, :width]
    Image.fromarray(pixels).save(folder / f"{name}.png")
    return f"{name}.png"


def _sheet(folder, rng):
    width, height = rng.randint(10, 40), rng.randint(10, 40)
    margin, spacing = rng.choice([0, 1, 30]), rng.randint(0, 3)
    across, down = 2 * margin + 3 * width + 2 * spacing, 2 * margin + 2 * height + spacing
    clear = {"trans": "ff00ff"} if rng.random() < 0.3 else {}
    return tag(
        "tileset",
        tag("tileoffset", x=rng.randint(-6, 6), y=rng.randint(-6, 6)),
        tag("image", source=_image(folder, rng, "random-sheet", across, down), **clear),
        firstgid=1,
        name="sheet",
        tilewidth=width,
        tileheight=height,
        margin=margin,
        spacing=spacing,
        objectalignment=rng.choice(ALIGNMENTS),
    )


def _collection(folder, rng):
    sizes = {number: (rng.randint(8, 50), rng.randint(8, 50)) for number in (0, 5)}
    tiles = [
        tag("tile", tag("image", source=_image(folder, rng, f"single-{number}", *size)), id=number)
        for number, size in sizes.items()
    ]
    return tag("tileset", *tiles, firstgid=200, name="singles", tilewidth=50, tileheight=50)


def _gid(rng, flips):
    gid = rng.choice([1, 2, 3, 4, 5, 6, 200, 205])
    return gid | (rng.randrange(16) << 28 & flips if rng.random() < 0.4 else 0)


def _tile_layer(rng, size, infinite, on_hexes):
    flips = 0xF0000000 if on_hexes else 0xE0000000
    rows = [
        [_gid(rng, flips) * (rng.random() < 0.8) for _ in range(size[0])] for _ in range(size[1])
    ]
    rows[0][0] = 1
    if infinite:
        return chunked(chunk(rows, rng.randint(-20, 9), rng.randint(-20, 9)), **_style(rng))
    return layer(rows, **_style(rng))


def _object(rng):
    place = {key: rng.randint(10, 60) for key in ("x", "y", "width", "height")}
    return tag("object", gid=_gid(rng, 0xC0000000), rotation=rng.choice([0, 90, 25]), **place)


def _style(rng):
    """Avoids two faults of Tiled 1.8.

    At an offset that ends in a half it rounds flipped tiles one way and the rest the other, and a
    translucent tint darkens an opaque tile instead of fading it.
    """
    choices = [
        {
            "offsetx": rng.randint(-20, 20) + rng.choice([0, 0.2]),
            "offsety": rng.randint(-20, 20) * 1.01,
        },
        {"opacity": rng.choice([0.5, 0.8])},
        {"tintcolor": rng.choice(["#ff8040", "#80ff80"])},
    ]
    return {key: value for each in choices if rng.random() < 0.4 for key, value in each.items()}
