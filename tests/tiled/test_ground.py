"""The ground in play, and the layout that goes with it."""

import itertools
import math
from itertools import product

import numpy as np
import pygame
import pytest

from skirmish.board import Board, HexGrid, SquareGrid
from skirmish.draw.geometry import CELL, Layout
from skirmish.draw.ground import Ground, chunks
from skirmish.model.art import MapArt
from skirmish.model.tiling import within
from tests.tiled.making import (
    BLUE,
    BROWN,
    COLOURS,
    GREEN,
    GREY,
    TERRAINS,
    land,
    layer,
    load,
    pixels,
    sheet,
    tag,
    things,
    tmx,
)

GRIDS = [SquareGrid(), *(HexGrid(axis, index) for axis in "xy" for index in ("odd", "even"))]
ARTS = [None] + [
    MapArt(size, (0, 0, 1, 1), images=(b"",), hex_side=side)
    for size, side in [((8, 8), 4), ((30, 26), 6), ((256, 40), 0), ((31, 33), 15)]
]


def meadow(grid, side):
    return Board.of(grid, [[TERRAINS["open"]] * side] * side)


def ground_of(folder, *children, size):
    loaded = load(folder, tmx(*children, size=size))
    return Ground(loaded.board, loaded.art)


def view(ground, scroll=(0, 0), zoom=1, milliseconds=0, size=(300, 200), **options):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    ground.draw(surface, scroll, zoom, milliseconds, **options)
    return pixels(surface)


@pytest.mark.parametrize("art", ARTS, ids=lambda art: str(art and art.cell_size))
@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_every_layout_has_room_for_figures_and_finds_its_cells(grid, art):
    board = meadow(grid, 4)
    layout = Layout.of(board, art)
    for cell in board.all_cells():
        x, y = centre = layout.centre(cell)
        nearest = min(math.dist(centre, layout.centre(other)) for other in grid.neighbours(cell))
        assert 0.99 * CELL <= nearest <= 1.8 * CELL
        assert layout.cell_at(centre) == cell
        for corner_x, corner_y in layout.outline(cell):
            assert layout.cell_at((0.95 * corner_x + 0.05 * x, 0.95 * corner_y + 0.05 * y)) == cell
            assert -1e-9 <= corner_x <= layout.size[0] + 1e-9
            assert -1e-9 <= corner_y <= layout.size[1] + 1e-9
    sides = len(layout.corners)
    assert len(layout.border([(1, 1), (2, 1)])) == 2 * sides - 2


@pytest.mark.parametrize("zoom", [0.07, 0.2, 0.49, 1, 1.37])
def test_each_cell_shows_its_tile_at_any_zoom(tmp_path, zoom):
    rows = np.random.default_rng(1).integers(1, 5, (70, 70)).tolist()
    ground = ground_of(tmp_path, sheet(), layer(rows), size=(70, 70))
    image = view(ground, (11, 7), zoom)
    assert image[..., 3].min() >= 253
    across, down = ground.layout.tiling.span(
        *(n / zoom / ground.layout.scale[0] for n in (30, 30, 260, 160))
    )
    for column, row in product(within(across, 70), within(down, 70)):
        x, y = (int(length * zoom) for length in ground.layout.centre((column, row)))
        if x >= 11 and y >= 7:
            assert np.abs(image[y - 7, x - 11] - COLOURS[rows[row][column] - 1]).max() <= 6


@pytest.mark.parametrize("zoom", [0.06, 0.11, 0.6, 1.3])
@pytest.mark.parametrize("grid", GRIDS[::2], ids=str)
def test_a_board_without_art_is_painted_without_seams(grid, zoom):
    image = view(Ground(meadow(grid, 100), None), (90, 90), zoom, size=(200, 150))
    assert image[..., 3].min() >= 245


@pytest.mark.parametrize("survivor", [0, 5])
def test_a_missing_image_is_painted_as_its_terrain(tmp_path, survivor):
    tiles = land().replace("sheet.png", "gone.png") + sheet(firstgid=5)
    image = view(ground_of(tmp_path, tiles, layer([[1, 3, 0, survivor]]), size=(4, 1)))
    grass, wall, void = (image[24:40, x : x + 16].mean(axis=(0, 1)) for x in (24, 88, 152))
    assert grass[1] > grass[2] + 30 and np.ptp(wall[:3]) < 30
    assert (grass[3], wall[3], void[3]) == (255, 255, 0)


def test_tiles_are_animated(tmp_path):
    frames = tag(
        "animation", tag("frame", tileid=1, duration=100), tag("frame", tileid=3, duration=50)
    )
    rows = [[1] + [3] * 19]
    ground = ground_of(tmp_path, sheet(tag("tile", frames, id=0)), layer(rows), size=(20, 1))
    for moment, colour in [(0, BROWN), (99, BROWN), (100, BLUE), (150, BROWN)]:
        assert tuple(view(ground, milliseconds=moment)[30, 30]) == colour
        assert ground.animated
    view(ground, scroll=(800, 0))
    assert not ground.animated


def test_a_tile_looks_as_its_layer_and_the_zoom_say_whatever_was_drawn_before(tmp_path):
    children = sheet(), layer([[1, 0]]), layer([[0, 1]], opacity=0.5)
    ground = ground_of(tmp_path, *children, size=(2, 1))
    image = view(ground)
    assert tuple(image[32, 32]) == GREEN and image[32, 96, 3] == 128
    fresh = ground_of(tmp_path, *children, size=(2, 1))
    assert (view(ground, zoom=0.1) == view(fresh, zoom=0.1)).all()


def test_tile_objects_are_drawn_from_the_top_down(tmp_path):
    objects = things(
        tag("object", gid=4, x=8, y=24),
        tag("object", gid=2, x=0, y=16, width=32, height=16),
        tag("object", gid=3, x=0, y=32, visible=0),
        tag("object", gid=3, x=32, y=0, rotation=90),
    )
    image = view(ground_of(tmp_path, sheet(), layer([[1] * 3] * 2), objects, size=(3, 2)))
    found = [tuple(image[y, x]) for x, y in [(64, 48), (112, 16), (16, 112), (160, 32)]]
    assert found == [BLUE, BROWN, GREEN, GREY]


def test_preparing_paints_what_scrolling_will_need(monkeypatch):
    ground = Ground(meadow(SquareGrid(), 40), None)
    view(ground, (500, 500))
    while ground.prepare():
        pass
    monkeypatch.setattr(ground, "_paint", None)
    for step in itertools.product((-100, 100), repeat=2):
        view(ground, np.add((500, 500), step).tolist())


def test_all_grounds_share_one_bounded_cache(monkeypatch):
    monkeypatch.setattr(chunks, "_LEAST_SHELF_BYTES", 2**21)
    grounds = [Ground(meadow(SquareGrid(), 100), None) for _ in range(2)]
    for step in range(15):
        view(grounds[step % 2], (300 * step, 0))
    assert 2**20 < chunks._SHELF.held <= 2**21


def test_a_hurried_zoom_stretches_old_chunks_and_then_sharpens(monkeypatch):
    ground = Ground(meadow(SquareGrid(), 40), None)
    view(ground, size=(600, 600))
    sharp = view(Ground(meadow(SquareGrid(), 40), None), zoom=1.2)
    with monkeypatch.context() as patch:
        patch.setattr(chunks, "HURRY_SECONDS", -1)
        hurried = view(ground, zoom=1.2, hurry=pygame.Rect(0, 0, 600, 600))
    assert ground.busy and hurried[..., 3].min() == 255
    assert 0 < np.abs(hurried - sharp).mean() < 8
    assert (view(ground, zoom=1.2) == sharp).all() and not ground.busy


@pytest.mark.parametrize("zoom", [0, 1e-9])
def test_a_board_zoomed_to_nothing_leaves_the_surface_alone(zoom):
    assert not view(Ground(meadow(SquareGrid(), 4), None), zoom=zoom)[2:, 2:].any()
