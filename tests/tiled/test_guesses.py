"""What is made of another game's words, shapes and markers."""

import json

import pytest
from PIL import Image

from skirmish import SkirmishError
from skirmish.files.scenario import examine, read_document
from skirmish.model.art_on_board import on_board
from tests.tiled.making import (
    drawn,
    hexes,
    layer,
    load,
    properties,
    sheet,
    tag,
    things,
    tmx,
    write,
)

FLOOR = layer([[1, 1, 1]], name="Floor")
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def strip(*children):
    return tmx(*children, size=(3, 1))


def field(*children, side=5, **header):
    return tmx(sheet(), layer([[1] * side] * side), *children, size=(side, side), **header)


def pictured(folder, name, size, colour, *children, gid=5):
    Image.new("RGBA", size, colour).save(folder / f"picture{gid}.png")
    tile = tag("tile", tag("image", source=f"picture{gid}.png"), *children, id=0)
    return tag("tileset", tile, firstgid=gid, name=name)


@pytest.mark.parametrize(
    ("names", "board"),
    [
        ("OBSTACLES,Blocked,trees_blocking,No Walk,Colisión,collisionLayer,Houses", ".#."),
        ("Water,deepSea,RIVERS 2,agua,water_blocking,Water (animated)", ".~."),
        ("non-blocking,nonblocking,Grass and Water,Above water,Seats,House floor", "..."),
    ],
)
def test_a_layers_name_marks_its_tiles(tmp_path, names, board):
    for name in names.split(","):
        text = strip(sheet(), FLOOR, layer([[0, 2, 0]], name=name))
        assert drawn(load(tmp_path, text).board) == board, name


@pytest.mark.parametrize(
    ("values", "board"),
    [
        ({"isSolid": True}, ".#."),
        ({"walkable": False}, ".#."),
        ({"physics": {"body": {"collides": True}}}, ".#."),
        ({"is_water": True}, ".~."),
        ({"surfable": "0"}, ".~."),
        ({"biome": {"type": "Deep Ocean"}}, ".~."),
        ({"water": False, "leads_to": "sea", "blocks_light": True}, "..."),
    ],
)
def test_a_property_marks_a_tile(tmp_path, values, board):
    text = strip(sheet(tag("tile", properties(**values), id=1)), layer([[1, 2, 1]]))
    assert drawn(load(tmp_path, text).board) == board


@pytest.mark.parametrize(
    ("attributes", "board"),
    [
        ({"name": "Blocker 12"}, ".#."),
        ({"type": "collision", "visible": 0}, ".#."),
        ({"name": "StoneWall"}, ".#."),
        ({"name": "pond"}, ".~."),
        ({"name": "wall torch"}, "..."),
        ({"name": "Open wall", "type": "trigger"}, "..."),
        ({"name": "To sea"}, "..."),
    ],
)
def test_a_name_or_class_marks_an_object(tmp_path, attributes, board):
    thing = tag("object", x=16, width=16, height=16, **attributes)
    assert drawn(load(tmp_path, strip(sheet(), FLOOR, things(thing))).board) == board


def test_tileds_terrain_brush_marks_water_in_json(tmp_path):
    tiles = [
        {"tileid": 1, "wangid": [0, 2, 0, 2, 0, 2, 0, 1]},
        {"tileid": 2, "wangid": [0, 2] * 2 + [0, 1] * 2},
    ]
    brush = {"colors": [{"name": "Grass"}, {"name": "Water"}], "wangtiles": tiles}
    tileset = {"tilewidth": 16, "tileheight": 16, "image": "sheet.png", "wangsets": [brush]}
    write(tmp_path, json.dumps(tileset), "land.tsj")
    text = strip(tag("tileset", firstgid=1, source="land.tsj"), layer([[1, 2, 3]]))
    assert drawn(load(tmp_path, text).board) == ".~."


def test_land_covers_water_but_a_lily_does_not(tmp_path):
    lily = pictured(tmp_path, "lily", (16, 16), (0, 200, 0, 90))
    text = strip(sheet(), lily, layer([[4, 4, 4]], name="Sea"), layer([[1, 5, 0]]))
    assert drawn(load(tmp_path, text).board) == ".~~"


@pytest.mark.parametrize("colour", [(0, 0, 0, 0), (0, 255, 0, 128)])
def test_a_full_collision_layer_has_a_tile_for_free_ground(tmp_path, colour):
    free = pictured(tmp_path, "extras", (16, 16), colour)
    text = strip(sheet(), free, FLOOR, layer([[5, 3, 5]], name="Obstacles"))
    assert drawn(load(tmp_path, text).board) == ".#."


def test_houses_are_left_to_the_collisions_where_a_map_has_some(tmp_path):
    layers = layer([[2, 2, 0]], name="Houses"), layer([[0, 3, 0]], name="Collision")
    assert drawn(load(tmp_path, strip(sheet(), FLOOR, *layers)).board) == ".#."


def big_tile(folder):
    """Three cells wide and two high, with a shape in its top left cell."""
    shape = tag("objectgroup", tag("object", x=2, y=2, width=12, height=12))
    return pictured(folder, "big", (48, 32), "green", shape)


def walls_of(board):
    cells = ((x, y) for y in range(board.height) for x in range(board.width))
    return [cell for cell in cells if board.terrain(cell).name == "wall"]


@pytest.mark.parametrize(
    ("flips", "cell"),
    [
        (0, (1, 2)),
        (FLIP_X, (3, 2)),
        (FLIP_Y, (1, 3)),
        (DIAGONAL, (1, 1)),
        (DIAGONAL | FLIP_X, (2, 1)),
    ],
)
def test_an_oversized_tile_blocks_the_cell_under_its_shape(tmp_path, flips, cell):
    rows = [[0] * 5 for _ in range(5)]
    rows[3][1] = 5 | flips
    assert walls_of(load(tmp_path, field(big_tile(tmp_path), layer(rows))).board) == [cell]


@pytest.mark.parametrize(("row", "cell"), [(2, (0, 1)), (3, (1, 2))])
def test_so_it_does_on_either_row_of_hexes(tmp_path, row, cell):
    shape = tag("objectgroup", tag("object", x=1, y=8, width=2, height=4))
    rows = [[5 * ((x, y) == (1, row)) for x in range(5)] for y in range(5)]
    text = field(pictured(tmp_path, "tall", (16, 28), "green", shape), layer(rows), **hexes())
    assert walls_of(load(tmp_path, text).board) == [cell]


@pytest.mark.parametrize(
    ("attributes", "cells"),
    [
        ({"gid": 5 | FLIP_X}, [(3, 2)]),
        ({"gid": 5, "width": 96, "height": 64}, [(1, 0), (2, 0), (1, 1), (2, 1)]),
        ({"gid": 5, "rotation": 90}, [(2, 4)]),
    ],
)
def test_a_tile_object_blocks_the_cells_under_its_shape(tmp_path, attributes, cells):
    text = field(big_tile(tmp_path), things(tag("object", x=16, y=64, **attributes)))
    assert walls_of(load(tmp_path, text).board) == cells


def test_a_thin_fence_has_no_gaps(tmp_path):
    fence = things(tag("object", x=17, width=3, height=80), name="Collision")
    assert walls_of(load(tmp_path, field(fence)).board) == [(1, y) for y in range(5)]


@pytest.mark.parametrize(
    ("name", "tileset", "colour", "legend", "is_drawn"),
    [
        ("collisions", "extras", (255, 0, 0, 255), {}, False),
        ("Walls", "extras", (255, 0, 255, 128), {}, False),
        ("Layer 2", "Collision", (0, 0, 255, 255), {}, False),
        ("Collision", "rocks", (120, 110, 100, 255), {}, True),
        ("Walls", "bricks", (230, 40, 30, 255), {}, True),
        ("Walls", "bricks", (230, 40, 30, 255), {"walls": "marker"}, False),
    ],
)
def test_markers_are_told_from_real_walls(tmp_path, name, tileset, colour, legend, is_drawn):
    tiles = pictured(tmp_path, tileset, (16, 16), colour)
    read = load(tmp_path, strip(sheet(), tiles, FLOOR, layer([[0, 5, 0]], name=name)), legend)
    assert drawn(read.board) == ".#."
    assert (len(read.art.layers), len(on_board(read.art, read.board).layers)) == (2, 1 + is_drawn)


@pytest.mark.parametrize(
    ("legend", "board"),
    [
        ({"layer=Walls": "scenery"}, "..."),
        ({"Tile = land 0": "rough"}, ",#,"),
        ({"[0, 0] to [1,0]": "water", "[0,0]": "cover"}, "+~."),
    ],
)
def test_a_legend_names_one_layer_one_tile_or_cells(tmp_path, legend, board):
    read = load(tmp_path, strip(sheet(), FLOOR, layer([[0, 2, 0]], name="Walls")), legend)
    assert (drawn(read.board), read.warnings) == (board, ())


def test_a_legends_cell_must_be_on_the_board(tmp_path):
    with pytest.raises(SkirmishError, match=r'"\[3, 0\]": it is off the board'):
        load(tmp_path, strip(sheet(), FLOOR), {"[3, 0]": "wall"})


def starts_inside_a_ring(folder, ring, *extras, **header):
    """On a field of 16 by 16, with walls all round the cells within `ring`."""
    edge = (ring[0] - 1, ring[-1] + 1)
    near = range(edge[0], edge[1] + 1)
    rows = [
        [3 * (x in near and y in near and (x in edge or y in edge)) for x in range(16)]
        for y in range(16)
    ]
    path = write(folder, field(layer(rows, name="Collision"), *extras, side=16, **header))
    figures = examine(read_document(path)).scenario.figures
    return {placed.at[0] in ring and placed.at[1] in ring for placed in figures}


@pytest.mark.parametrize("header", [{}, hexes()])
def test_the_sides_start_inside_a_fence_but_not_inside_a_hut(tmp_path, header):
    assert starts_inside_a_ring(tmp_path, range(4, 11), **header) == {True}
    assert starts_inside_a_ring(tmp_path, range(4, 8), **header) == {False}


def test_the_sides_start_where_the_maps_own_player_does(tmp_path):
    start = things(tag("object", name="PlayerStart", x=8, y=8))
    assert starts_inside_a_ring(tmp_path, range(4, 11), start) == {False}


def test_a_missing_tileset_that_is_not_used_is_only_a_warning(tmp_path):
    text = strip(sheet(), tag("tileset", firstgid=9, source="gone.tsx"), FLOOR)
    assert "does not use it" in load(tmp_path, text).warnings[0]
    with pytest.raises(SkirmishError, match=r'"gone.tsx": there is no such file'):
        load(tmp_path, text.replace("1,1,1", "1,9,1"))
