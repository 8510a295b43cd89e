"""Bad maps: each loads, or raises a SkirmishError that says where and why."""

import base64
import contextlib
import json
import random
import re
import struct
import tracemalloc
import zlib

import pygame
import pytest
import zstandard

from skirmish import SkirmishError
from skirmish.draw.ground import Ground
from skirmish.files.tiled import read_map
from tests.tiled.making import (
    TERRAINS,
    chunk,
    chunked,
    drawn,
    hexes,
    land,
    layer,
    load,
    properties,
    sheet,
    tag,
    things,
    tmx,
    write,
)
from tests.tiled.test_forms import BOARD, FORMS, JSON_GROUND, JSON_LAND, PLAIN, ROWS, tmj, with_data

LAUGHS = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>' + PLAIN
FAULTS = {
    "": "it is empty",
    "hello": "neither XML nor JSON",
    "<map>\n<layer>\n</map>": "line 3: the XML is broken",
    '{"layers":\n[,]}': "line 2: the JSON is broken",
    '{"name": "package"}': "not a Tiled map",
    '{"type": "tileset"}': 'it holds a "tileset"',
    land(): 'it holds a "tileset"',
    '<?xml version="1.0" encoding="runes"?><map/>': "encoding is unknown",
    '<map\nclass="Иван"/>'.encode("cp1251"): "line 2: .* as UTF-8",
    '{\n"class": "Иван"}'.encode("cp1251"): "line 2: .* as UTF-8",
    LAUGHS: "entities",
    LAUGHS.encode("utf-16-le"): "entities",
    tmx(orientation="oblique"): "oblique.*orthogonal, isometric, staggered or hexagonal",
    tmx(orientation="hexagnal"): 'Did you mean "hexagonal"',
    tmx(land(), layer(ROWS, mode="mutliply")): 'Did you mean "multiply"',
    tmx(tilewidth=0): '`tilewidth` is "0"',
    tmx(size=("many", 2)): '`width` is "many"',
    tmx(size=(0, 2)): "no cells",
    tmx(infinite=1): "no tiles",
    tmx(layer(ROWS)): r'layer "ground", cell \[0, 0\]: tile 1 is in no tileset',
    tmx(tag("tileset", source="gone.tsx")): 'tileset "gone.tsx": there is no such file',
    tmx(land(), layer(ROWS, name="a\x9b2J", opacity="nan")): r'layer "a2J": `opacity`',
    tmx(things(tag("object", id=4, x="left"))): 'layer "things": object 4: `x` is "left"',
    with_data("1,2", encoding="csv"): "it has 2 cells, but 3 by 2 makes 6",
    with_data("1,1,1,1,-1,1", encoding="csv"): r"cell \[1, 1\] is not a tile",
    with_data("!!", encoding="base64"): "not base64",
    with_data("AAAA", encoding="base64", compression="zlib"): "zlib data is damaged",
    with_data("AAAA", encoding="base64", compression="lzma"): "Use one of: zlib, gzip, zstd",
    tmj(JSON_GROUND | {"width": [3]}): "`width`",
    tmj(layers=3): '"layers" is not a list',
}


@pytest.mark.parametrize("text", FAULTS, ids=FAULTS.values())
def test_a_fault_is_named_with_its_file_and_place(tmp_path, text):
    with pytest.raises(SkirmishError, match=rf"map\.tmx: .*{FAULTS[text]}"):
        load(tmp_path, text)


def test_a_folder_is_not_a_map(tmp_path):
    with pytest.raises(SkirmishError, match="no such file"):
        read_map(tmp_path, terrains=TERRAINS)


@pytest.mark.parametrize("damage", ["missing", "cannot be read"])
def test_a_lost_image_is_a_warning(tmp_path, damage):
    if damage != "missing":
        whole = write(tmp_path, "").with_name("sheet.png").read_bytes()
        write(tmp_path, whole[:-30], "lost.png")
    loaded = load(tmp_path, PLAIN.replace("sheet.png", "lost.png"))
    (warning,) = loaded.warnings
    assert drawn(loaded.board) == BOARD
    assert "lost.png" in warning and damage in warning


def test_a_tile_beyond_its_sheet_is_a_warning(tmp_path):
    (warning,) = load(tmp_path, tmx(land(), layer([[1, 1, 1], [1, 99, 1]]))).warnings
    assert "cell [1, 1]" in warning


def swollen(compression, megabytes=600):
    """A layer that unpacks to so many megabytes of zeros, made without packing them all."""
    if compression == "zstd":
        packer = zstandard.ZstdCompressor(level=1).compressobj()
        data = b"".join(packer.compress(bytes(2**20)) for _ in range(megabytes)) + packer.flush()
    else:
        packer = zlib.compressobj()
        first, other = (
            packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
        )
        data = first + other * (megabytes - 1)
    return with_data(base64.b64encode(data).decode(), encoding="base64", compression=compression)


def vast_image(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header))
    data = base64.b64encode(png + b"\0\0\0\0IDAT").decode()
    return tmx(tag("imagelayer", tag("image", tag("data", data))))


def far_apart(distance):
    return tmx(land(), chunked(chunk([[1]], 0, 0), chunk([[1]], distance, 0)), infinite=1)


BOMBS = {
    "wide": (lambda: tmx(size=(90_000, 90_000)), "1,024"),
    "wide layer": (lambda: PLAIN.replace('"ground" width="3"', '"ground" width="90000"'), "1,024"),
    "far chunks": (lambda: far_apart(900_000), "1,024"),
    "zlib": (lambda: swollen("zlib"), "256 MB"),
    "zstd": (lambda: swollen("zstd"), "256 MB"),
    "image": (lambda: vast_image(9_000), "256 MB"),
    "vaster image": (lambda: vast_image(900_000), "256 MB"),
    "elements": (lambda: tmx("<a/>" * 600_000), "256 MB"),
    "layers": (lambda: tmx(land(), layer([[1]]) * 65, size=(1024, 1024)), "256 MB"),
    "groups": (lambda: tmx("<group>" * 5000 + "</group>" * 5000), "64 levels"),
    "arrays": (lambda: '{"layers":' + "[" * 5000 + "]" * 5000 + "}", "64 levels"),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_bomb_is_refused_before_it_takes_memory(tmp_path, bomb):
    make, limit = BOMBS[bomb]
    path = write(tmp_path, make())
    tracemalloc.start()
    try:
        with pytest.raises(SkirmishError, match=limit):
            read_map(path, terrains=TERRAINS)
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


def test_the_widest_board_is_allowed(tmp_path):
    assert load(tmp_path, far_apart(1023)).board.width == 1024


def rich_maps():
    frames = tag("animation", *(tag("frame", tileid=n, duration=50) for n in (1, 2)))
    tiles = sheet(
        tag("tileoffset", x=1, y=2),
        tag("tile", properties(solid=True, more={"n": 1}), frames, id=1, type="rock"),
        margin=0,
        spacing=0,
        tilerendersize="grid",
        fillmode="preserve-aspect-fit",
    )
    part = tag("tile", tag("image", source="sheet.png", trans="ff00ff"), id=0, x=2, width=9)
    objects = things(
        tag("object", properties(side="red"), id=1, type="spawn", template="man.tx", x=3, y=4),
        tag("object", tag("polygon", points="0,0 30,0 0,30"), id=2, type="zone", rotation=10),
        tag("object", tag("polyline", points="0,0 30,9"), id=3, x=1),
        tag("object", gid=9, width=20, height=10, rotation=5, opacity=0.5),
        name="walls",
    )
    backdrop = tag("imagelayer", tag("image", source="sheet.png"), repeatx=1, mode="multiply")
    group = tag(
        "group", layer(ROWS), backdrop, objects, offsetx=2, opacity=0.5, tintcolor="#ff0000"
    )
    xml = tmx(tiles, tag("tileset", part, firstgid=9), group, backgroundcolor="#102030", **hexes())
    thing = {"id": 1, "gid": 2, "type": "zone", "polygon": [{"x": 0, "y": 1}], "template": "man.tx"}
    thing["properties"] = [{"name": "a", "type": "list", "value": [{"type": "int", "value": 1}]}]
    animated = JSON_LAND | {"tiles": [{"id": 1, "animation": [{"tileid": 0, "duration": 5}]}]}
    layers = [
        JSON_GROUND,
        {"type": "group", "layers": [{"type": "objectgroup", "objects": [thing]}]},
    ]
    return [xml, tmj(*layers, tileset=animated)]


ORIGINALS = rich_maps() * 8 + [text for text in FORMS.values() if isinstance(text, str)]
ODD_WORDS = [
    "",
    "0",
    "-1",
    "1",
    "3",
    "0.5",
    "1e-300",
    "4096",
    "4000000",
    "1e30",
    "nan",
    "x",
    "é",
    ".",
]
ODD_VALUES = [None, True, -1, 0, 0.5, 2**32, 10**30, "", "x", "\0", [], [[]], [{}], {}, {"0": 1}]


def mutated(rng, text):
    if rng.random() < 0.15:
        start = rng.randrange(len(text))
        return (
            text[:start] + rng.choice(["", "<", '"', "]", "\0"]) + text[start + rng.randint(0, 9) :]
        )
    if text.startswith("{"):
        with contextlib.suppress(ValueError):
            document = json.loads(text)
            owner, key = rng.choice(list(places(document)))
            owner[key] = rng.choice(ODD_VALUES)
            return json.dumps(document)
    found = rng.choice(list(re.finditer(r'(\w+)="[^"]*"|$', text)))
    changed = f'{found[1]}="{rng.choice(ODD_WORDS)}"' if rng.random() < 0.85 else ""
    return text[: found.start()] + changed + text[found.end() :]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def try_mutant(folder, seed):
    """True if it loads, and then it must draw as well."""
    rng = random.Random(seed)
    text = rng.choice(ORIGINALS)
    for _ in range(rng.randint(1, 3)):
        text = mutated(rng, text)
    try:
        loaded = load(folder, text)
    except SkirmishError:
        return False
    Ground(loaded.board, loaded.art).draw(pygame.Surface((48, 48)), (0, 0), rng.choice([0.1, 1]))
    return True


def test_a_mutated_map_loads_and_draws_or_is_refused(tmp_path):
    write(tmp_path, tag("template", tag("object", width=8, height=8)), "man.tx")
    outcomes = [try_mutant(tmp_path, seed) for seed in range(600)]
    assert 0.1 < sum(outcomes) / len(outcomes) < 0.9


def test_nesting_is_allowed_up_to_the_limit_exactly(tmp_path):
    def nested(levels):  # the map itself is the first
        return PLAIN.replace("</map>", "<a>" * (levels - 1) + "</a>" * (levels - 1) + "</map>")

    load(tmp_path, nested(64))
    with pytest.raises(SkirmishError, match="64 levels"):
        load(tmp_path, nested(65))
