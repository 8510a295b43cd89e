"""Isometric and staggered maps."""

import math
import os
import subprocess
from itertools import product

import numpy as np
import pygame
import pytest
from PIL import Image, ImageDraw

from skirmish.board import Board, Size, StaggeredGrid
from skirmish.draw.geometry import Layout
from skirmish.draw.ground import Ground, map_picture
from skirmish.files.tiled import read_map
from skirmish.ui.keys import ARROWS
from tests.tiled.making import (
    BROWN,
    GREEN,
    TERRAINS,
    agreement,
    chunk,
    chunked,
    land,
    layer,
    load,
    pixels,
    tag,
    things,
    tmx,
)
from tests.tiled.random_maps import random_map
from tests.tiled.test_pictures import RASTERIZER

ISOMETRIC = {"orientation": "isometric", "tilewidth": 32, "tileheight": 16}
STAGGERED = [
    ISOMETRIC | {"orientation": "staggered", "staggeraxis": axis, "staggerindex": index}
    for axis, index in product("xy", ("odd", "even"))
]
HEADERS = [ISOMETRIC, *STAGGERED]
GROUND = [[1] * 7] * 6

every_kind = pytest.mark.parametrize(
    "header", HEADERS, ids=lambda x: "-".join(map(str, x.values()))
)
with_tiled = pytest.mark.skipif(RASTERIZER is None, reason="Tiled is not installed")


def field(folder, header, *children):
    return load(folder, tmx(land(), layer(GROUND), *children, size=(7, 6), **header))


def diamonds(folder, thickness=0):
    """Gids 1 green and 2 brown: tops on grey blocks of that thickness. 3 is flat and green."""
    image = Image.new("RGBA", (96, 16 + thickness))
    pen = ImageDraw.Draw(image)
    for number, (colour, rise) in enumerate([(GREEN, thickness), (BROWN, thickness), (GREEN, 0)]):
        for up in range(rise + 1):
            x, y = 32 * number, thickness - up
            corners = [(x + 16, y), (x + 31, y + 8), (x + 16, y + 15), (x, y + 8)]
            pen.polygon(corners, colour if up == rise else "grey")
    image.save(folder / "diamonds.png")
    sizes = {"tilewidth": 32, "tileheight": image.height}
    return tag("tileset", tag("image", source="diamonds.png"), firstgid=1, name="tops", **sizes)


def agreement_with_tiled(path):
    reference, environment = path.with_name("tiled.png"), {"QT_QPA_PLATFORM": "offscreen"}
    command = [RASTERIZER, "--no-smoothing", path, reference]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    loaded = read_map(path, terrains=TERRAINS)
    return agreement(map_picture(loaded.board, loaded.art), reference, tolerance=6)


def colour_under(ground, cell):
    surface = pygame.Surface((1, 1), pygame.SRCALPHA)
    ground.draw(surface, ground.layout.centre(cell), 1)
    return tuple(pixels(surface)[0, 0])


@with_tiled
@pytest.mark.parametrize(("orientation", "seed"), [*product(("isometric", "staggered"), range(6))])
def test_random_maps_look_as_they_do_in_tiled(tmp_path, orientation, seed):
    assert agreement_with_tiled(random_map(tmp_path, seed, orientation=orientation)) >= 0.98


@with_tiled
@pytest.mark.parametrize(("left", "top", "height"), [(-20, 3, 16), (5, 21, 48)])
def test_an_infinite_isometric_map_looks_as_it_does_in_tiled(tmp_path, left, top, height):
    """Tiled before 1.8.3 frames such a map wrongly, except at these declared heights."""
    image = tag("imagelayer", tag("image", source="sheet.png"), repeatx=1, repeaty=1, offsetx=5)
    tiles = chunked(chunk([[2, 3, 0], [4, 1, 2]], left, top))
    load(tmp_path, tmx(land(), image, tiles, size=(9, height), infinite=1, **ISOMETRIC))
    assert agreement_with_tiled(tmp_path / "map.tmx") == 1


@every_kind
def test_a_point_is_in_the_cell_whose_tile_shows_there(tmp_path, header):
    rows = [[1] * 5 for _ in range(4)]
    rows[1][3] = 2
    loaded = load(tmp_path, tmx(diamonds(tmp_path), layer(rows), size=(5, 4), **header))
    ground = Ground(loaded.board, loaded.art)
    surface = pygame.Surface(ground.layout.size, pygame.SRCALPHA)
    ground.draw(surface, (0, 0), 1)
    brown = np.argwhere((pixels(surface) == BROWN).all(axis=-1))[::7]
    hits = [ground.layout.cell_at((x + 0.5, y + 0.5)) == (3, 1) for y, x in brown.tolist()]
    assert len(hits) > 300 and np.mean(hits) > 0.95  # the picture has jagged edges


@every_kind
def test_neighbours_and_large_bases_are_those_of_the_picture(tmp_path, header):
    loaded = field(tmp_path, header)
    layout, grid = Layout.of(loaded.board, loaded.art), loaded.board.grid
    for cell in [(2, 2), (3, 2), (2, 3)]:
        corners = set(layout.outline(cell))
        touching = {at for at in loaded.board.all_cells() if corners & set(layout.outline(at))}
        assert touching == {cell, *grid.neighbours(cell)} and len(touching) == 9
        base = grid.footprint(cell, Size.LARGE)
        assert layout.middle(base) == layout.outline(cell)[2]  # its bottom corner
        assert len(layout.border(base)) == 8


@every_kind
def test_the_arrows_reach_every_cell_and_go_their_own_way(tmp_path, header):
    loaded = field(tmp_path, header)
    layout, reached = Layout.of(loaded.board, loaded.art), [(3, 3)]
    for cell in reached:
        for way in ARROWS.values():
            there = layout.beside(cell, way)
            assert np.dot(np.subtract(layout.centre(there), layout.centre(cell)), way) > 0
            if loaded.board.contains(there) and there not in reached:
                reached.append(there)
    assert len(reached) == 7 * 6
    for cell in [(3, 3), (3, 2)]:
        assert layout.beside(layout.beside(cell, ARROWS["up"]), ARROWS["down"]) == cell


def test_isometric_objects_are_measured_along_the_grid(tmp_path):
    objects = things(
        tag("object", tag("point"), type="spawn", x=5.5 * 16, y=1.5 * 16),
        tag("object", type="spawn", gid=4, x=3 * 16, y=5 * 16, width=32, height=64),
        tag("object", type="zone", name="box", x=16, y=32, width=48, height=16),
        tag("object", tag("polygon", points="0,0 40,0 0,40"), type="zone", name="nook", x=0, y=0),
        tag("object", tag("ellipse"), type="zone", name="pool", x=16, y=16, width=64, height=64),
        # Tiled turns a shape in the picture, after it has slanted it.
        tag("object", type="zone", name="back", x=64, y=48, width=32, height=16, rotation=180),
    )
    loaded = field(tmp_path, ISOMETRIC, objects)
    assert [spawn.cell for spawn in loaded.spawns] == [(5, 1), (2, 4)]
    assert {zone.name: set(zone.cells) for zone in loaded.zones} == {
        "box": {(1, 2), (2, 2), (3, 2)},
        "nook": {(0, 0), (1, 0), (0, 1)},
        "pool": set(product(range(1, 5), repeat=2)) - set(product((1, 4), repeat=2)),
        "back": {(2, 2), (3, 2)},
    }


def test_an_infinite_isometric_map_counts_objects_from_its_painted_part(tmp_path):
    spawn = things(tag("object", type="spawn", x=-17.5 * 16, y=4.5 * 16), offsetx=16, offsety=8)
    text = tmx(land(), chunked(chunk(GROUND, -20, 3)), spawn, infinite=1, **ISOMETRIC)
    assert load(tmp_path, text).spawns[0].cell == (3, 1)


@pytest.mark.parametrize(
    ("header", "place", "centre", "cell"),
    [(ISOMETRIC, (64, 48), (112, 24), (3, 2)), (STAGGERED[2], (48, 40), (64, 8), (1, 3))],
)
def test_a_tall_tile_object_fills_only_the_cell_at_its_foot(tmp_path, header, place, centre, cell):
    tree = tag("object", gid=4, type="oak", x=place[0], y=place[1], width=32, height=64)
    text = tmx(land(), layer(GROUND), things(tree), size=(7, 6), **header)
    loaded = load(tmp_path, text, legend={"oak": "wall"})
    assert loaded.art.layers[-1].sprites[0].centre == centre
    assert [at for at in loaded.board.all_cells() if not loaded.board.terrain(at).cost] == [cell]


@pytest.mark.parametrize(("floor", "depth"), [(1, 20), (3, 0)])
def test_figures_stand_on_top_of_blocks_unless_there_is_a_flat_floor(tmp_path, floor, depth):
    rows = [[1, 1, 1], [1, 2, 1], [floor] * 3]
    loaded = load(tmp_path, tmx(diamonds(tmp_path, 20), layer(rows), size=(3, 3), **ISOMETRIC))
    ground = Ground(loaded.board, loaded.art)
    assert math.isclose(ground.layout.depth, depth, abs_tol=1)
    assert (colour_under(ground, (1, 1)) == BROWN) == bool(depth)
    assert colour_under(ground, (1, 2)) == GREEN


@every_kind
def test_changed_terrain_is_painted_on_its_own_diamond(tmp_path, header):
    loaded = load(tmp_path, tmx(diamonds(tmp_path), layer(GROUND), size=(7, 6), **header))
    ground = Ground(loaded.board, loaded.art)
    ground.show(loaded.board.with_terrain([(3, 3)], TERRAINS["water"]))
    red, _, blue, _ = colour_under(ground, (3, 3))
    assert blue > 150 > red
    assert {colour_under(ground, at) for at in loaded.board.grid.neighbours((3, 3))} == {GREEN}


@pytest.mark.parametrize("zoom", [1, 0.3])
def test_the_games_own_diamonds_leave_no_seams(zoom):
    board = Board.of(StaggeredGrid(), [[TERRAINS["open"]] * 8] * 20)
    surface = pygame.Surface((150, 100), pygame.SRCALPHA)
    Ground(board, None).draw(surface, (100 * zoom, 100 * zoom), zoom)
    assert pixels(surface)[..., 3].min() >= 250  # smoothing rounds down
