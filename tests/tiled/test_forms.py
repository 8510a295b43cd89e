"""One board, saved in every way that Tiled can save it."""

import base64
import json

import pytest
from PIL import Image

from skirmish.board import HexGrid
from skirmish.draw.ground import map_picture
from tests.tiled.making import (
    BLUE,
    chunk,
    chunked,
    drawn,
    hexes,
    land,
    layer,
    load,
    packed,
    pixels,
    properties,
    sheet,
    tag,
    things,
    tmx,
    write,
)

ROWS = [[1, 2, 3], [4, 0, 0xF0000003]]
BOARD = ".,# ._#"
PLAIN = tmx(land(), layer(ROWS))
JSON_LAND = {
    "firstgid": 1,
    "tilewidth": 16,
    "tileheight": 16,
    "image": "sheet.png",
    "tiles": [
        {"id": number, "properties": [{"name": "terrain", "type": "string", "value": name}]}
        for number, name in enumerate(["open", "rough", "wall"])
    ],
}
JSON_GROUND = {"type": "tilelayer", "width": 3, "height": 2, "data": [*ROWS[0], *ROWS[1]]}


def tmj(*layers, tileset=JSON_LAND, **fields):
    header = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    return json.dumps(header | {"tilesets": [tileset], "layers": layers} | fields)


def with_data(*children, **attributes):
    return tmx(land(), tag("layer", tag("data", *children, **attributes), width=3, height=2))


FORMS = {
    "csv": PLAIN,
    **{
        f"base64 {packer}": with_data(packed(ROWS, packer), encoding="base64", compression=packer)
        for packer in ("", "zlib", "gzip", "zstd")
    },
    "elements": with_data(*(f'<tile gid="{g}"/>' if g else "<tile/>" for r in ROWS for g in r)),
    "byte order mark": PLAIN.encode("utf-8-sig"),
    "utf-16": ('<?xml version="1.0" encoding="UTF-16"?>' + PLAIN).encode("utf-16"),
    "utf-16 that says utf-8": ('<?xml version="1.0" encoding="UTF-8"?>' + PLAIN).encode("utf-16"),
    "doctype": '<!DOCTYPE map SYSTEM "map.dtd">' + PLAIN,
    "strange attributes": PLAIN.replace("<map", '<map parent="x" properties="y" layers="z"'),
    "flips on nothing": tmx(land(), layer([ROWS[0], [4, 0x80000000, 3]])),
    "oversize layer": tmx(land(), layer([[*row, 1] for row in [*ROWS, ROWS[0]]])),
    "chunks": tmx(
        land(), chunked(chunk([[0, *ROWS[0]]], -9, 4), chunk(ROWS[1:], -8, 5)), infinite=1
    ),
    "json": tmj(JSON_GROUND),
    "json in utf-16": tmj(JSON_GROUND).encode("utf-16"),
    "json zstd": tmj(
        JSON_GROUND | {"data": packed(ROWS, "zstd"), "encoding": "base64", "compression": "zstd"}
    ),
    "json group": tmj({"type": "group", "layers": [JSON_GROUND], "visible": True}),
    "json chunks": tmj(
        {"type": "tilelayer", "chunks": [JSON_GROUND | {"x": -2, "y": 7}]},
        {"type": "tilelayer", "chunks": [], "width": 0, "height": 0},
        infinite=True,
    ),
    "json before 1.2": tmj(
        JSON_GROUND,
        tileset=JSON_LAND
        | {"tiles": {}, "tileproperties": {"1": {"terrain": "rough"}, "2": {"terrain": "wall"}}},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(tmp_path, form):
    loaded = load(tmp_path, FORMS[form])
    assert drawn(loaded.board) == BOARD
    assert not loaded.warnings
    assert (pixels(map_picture(loaded.board, loaded.art)) == BLUE).all(axis=-1).sum() == 16 * 16


@pytest.mark.parametrize("reference", ["sets/land.tsx", r"sets\land.tsx", "SETS/Land.TSX"])
@pytest.mark.parametrize("text", [land(), json.dumps(JSON_LAND)], ids=["xml", "json"])
def test_a_tileset_finds_its_image_beside_itself(tmp_path, reference, text):
    write(tmp_path, text.replace("sheet.png", "own.png"), "sets/land.tsx")
    (tmp_path / "sets/sheet.png").rename(tmp_path / "sets/own.png")
    loaded = load(tmp_path, tmx(tag("tileset", firstgid=1, source=reference), layer(ROWS)))
    assert (drawn(loaded.board), loaded.warnings) == (BOARD, ())


def test_an_image_on_another_computer_is_found_beside_the_map(tmp_path):
    assert not load(tmp_path, PLAIN.replace("sheet.png", r"C:\Art\sheet.png")).warnings


def test_images_may_be_embedded_or_in_other_formats(tmp_path):
    art = load(tmp_path, PLAIN).art
    data = base64.b64encode(art.images[0]).decode()
    embedded = PLAIN.replace('source="sheet.png">', f'format="png">{tag("data", data)}')
    assert load(tmp_path, embedded).art == art
    Image.open(tmp_path / "sheet.png").convert("RGB").save(tmp_path / "sheet.bmp")
    loaded = load(tmp_path, PLAIN.replace("sheet.png", "sheet.bmp"))
    assert tuple(pixels(map_picture(loaded.board, loaded.art))[20, 4]) == BLUE


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize(("start", "index"), [(-3, "even"), (-2, "odd"), (5, "even")])
def test_cropping_to_an_odd_line_swaps_the_stagger(tmp_path, axis, start, index):
    corner = (start, 1) if axis == "x" else (1, start)
    text = tmx(land(), chunked(chunk(ROWS, *corner)), infinite=1, **hexes(axis, "odd"))
    assert load(tmp_path, text).board.grid == HexGrid(axis, index)


@pytest.mark.parametrize(("release", "row"), [("1.8.2", 20), ("1.11.0", 19)])
def test_odd_hexes_are_spaced_as_the_release_that_saved_them_did(tmp_path, release, row):
    spawn = things(tag("object", type="spawn", x=12, y=19 * 28 + 20))
    header = hexes(side=19) | {"tileheight": 37, "tiledversion": release}
    assert load(tmp_path, tmx(land(), layer(ROWS), spawn, **header)).spawns[0].cell[1] == row


def test_properties_keep_their_types_in_both_forms(tmp_path):
    values = {"title": "A", "rounds": 3, "odds": 0.5, "dark": True, "armour": {"head": "mail"}}
    items = tag("item", type="int", value=2) + tag("item", "two\nlines")
    extra = tag("property", items, name="list", type="list") + tag("property", "a\nb", name="text")
    xml = properties(**values).removesuffix("</properties>") + extra + "</properties>"
    entries = [{"name": name, "value": value} for name, value in values.items()] + [
        {
            "name": "list",
            "type": "list",
            "value": [{"type": "int", "value": 2}, {"value": "two\nlines"}],
        },
        {"name": "text", "type": "string", "value": "a\nb"},
    ]
    for text in (tmx(xml, land(), layer(ROWS)), tmj(JSON_GROUND, properties=entries)):
        found = load(tmp_path, text).properties
        assert repr(found) == repr(values | {"list": [2, "two\nlines"], "text": "a\nb"})


def test_properties_may_have_the_names_of_attributes(tmp_path):
    awkward = properties(source="x", width="wide", frames="", type="tree", name="n")
    loaded = load(tmp_path, tmx(awkward, sheet(tag("tile", awkward, id=0)), layer(ROWS)))
    assert (loaded.board.width, loaded.warnings) == (3, ())


def test_art_holds_only_what_shows(tmp_path):
    hidden = tag("group", layer([[2] * 3] * 2), visible=0)
    art = load(tmp_path, tmx(land(), layer([[1] * 3] * 2), hidden, tag("imagelayer"))).art
    assert (len(art.layers), len(art.tiles), len(art.images)) == (1, 1, 1)


def test_tile_numbers_in_json_may_end_in_a_point_and_zero(tmp_path):
    ground = JSON_GROUND | {"data": [float(gid) for gid in JSON_GROUND["data"]]}
    assert drawn(load(tmp_path, tmj(ground), name="map.tmj").board) == BOARD
