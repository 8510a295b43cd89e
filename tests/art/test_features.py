"""Heights, doors and changed terrain, as the game paints them."""

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from skirmish import Battle, load_scenario
from skirmish.board import Board, HexGrid, SquareGrid
from skirmish.draw import tiles
from skirmish.draw.ground import Ground, map_picture
from skirmish.draw.ground.features import door_picture, relief_picture
from skirmish.draw.ground.painter import GroundPainter
from skirmish.draw.ground.patch import Patch
from skirmish.files import catalogue, saves
from skirmish.files.saves.trimming import trimmed
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.battlefield import MARKS
from skirmish.files.tiled import read_map
from tests.tiled.making import GREEN, land, layer, pixels, properties, sheet, tag, tmx, write

GRIDS = [SquareGrid(), HexGrid(), HexGrid("x", "even")]
STOCK = catalogue.terrains()


def board(picture, grid=GRIDS[0]):
    return Board.of(grid, [[STOCK[MARKS[mark]] for mark in row] for row in picture.split()])


def view(ground):
    surface = pygame.Surface(ground.layout.size)
    ground.draw(surface, (0, 0), 1)
    return pixels(surface)


def painted(art, opening, later):
    painter = GroundPainter(opening, art, play=True)
    painter.show(later)
    return pixels(painter.paint(Patch(painter.board_box)))


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
def test_each_level_is_paler_and_only_a_cliff_is_bare_rock(grid):
    light = [pixels(map_picture(board(mark, grid), None))[..., :3].mean() for mark in ".123"]
    assert all(np.diff(light) > 5)
    slope, cliff = (relief_picture(board(f"... .{n}. ...", grid), (1, 1)) for n in "12")
    assert pygame.mask.from_surface(slope, 250).count() < 100
    assert pygame.mask.from_surface(cliff, 250).count() > 1000


def test_ground_without_a_facing_is_left_to_the_maps_own_art():
    hill = board(".2.").with_terrain([(1, 0)], replace(STOCK["height-2"], facing="none"))
    assert [relief_picture(hill, cell) for cell in hill.all_cells()] == [None] * 3


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
@pytest.mark.parametrize("wall", ["##D###", "##DD##", "#DDD##"])
@pytest.mark.parametrize("across", [True, False])
def test_a_door_lines_up_with_its_wall(grid, wall, across):
    rows = ["......", wall, "......"] if across else [f".{mark}." for mark in wall]
    walled = board(" ".join(rows), grid)
    for cell in walled.door_at((2, 1) if across else (1, 2)):
        box = door_picture(walled, cell).get_bounding_rect(250)
        length, thickness = box.size if across else box.size[::-1]
        assert length > 50 > thickness


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
def test_a_changed_text_board_looks_as_if_it_had_begun_so_and_can_change_back(grid):
    first, later = board("..#.~ ..D.~ 2.#..", grid), board("....~ ..D.. 22#..", grid)
    changed = first.with_terrain([(2, 0), (4, 1)], STOCK["open"])
    changed = changed.with_terrain([(1, 2)], STOCK["height-2"])
    ground = Ground(first, None)
    before = view(ground)
    ground.show(changed)
    assert np.array_equal(view(ground), view(Ground(later, None)))
    ground.show(first)
    assert np.array_equal(view(ground), before)


def test_a_maps_own_door_gives_way_to_its_floor_when_it_opens(tmp_path):
    doors = sheet(tag("tile", properties(terrain="door"), id=3), firstgid=5)
    text = tmx(land(), doors, layer([[3, 8, 3], [1, 1, 1]]))
    loaded = read_map(write(tmp_path, text), terrains=STOCK)
    shut = loaded.board
    opened = shut.with_terrain([(1, 0)], shut.terrain((1, 0)).swung())
    again = opened.with_terrain([(1, 0)], opened.terrain((1, 0)).swung())
    assert tuple(painted(loaded.art, shut, opened)[1, 24]) == GREEN
    assert np.array_equal(painted(loaded.art, shut, again), pixels(map_picture(shut, loaded.art)))


def test_a_breach_in_a_shipped_wall_gets_new_ends_even_from_a_saves_art():
    keep = load_scenario("old-keep")
    breached = keep.board.with_terrain([(9, 1)], STOCK["open"])
    after = painted(trimmed(keep.art, keep.board), keep.board, breached)
    floor = tiles.stacked(
        keep.board.grid, (("flagstones", tiles.ground_tile(keep.board.grid, (9, 1))),)
    )
    assert np.array_equal(after[64:128, 9 * 64 : 10 * 64], pixels(floor))
    end = pixels(tiles.cell_picture(breached, (8, 1), floor=False))
    solid = end[..., 3] == 255
    assert np.array_equal(after[64:128, 8 * 64 : 9 * 64][solid], end[solid])


def test_indoors_is_stone_and_survives_a_save(tmp_path):
    sides = [{"figures": [{"profile": "orc"}]}] * 2
    scenario = scenario_from({"board": {"rows": ["...."], "indoors": True}, "sides": sides})
    saves.save(Battle(scenario, 1), tmp_path / "a.skirmish")
    loaded = saves.load(tmp_path / "a.skirmish").state.board
    red, green, _, _ = pygame.transform.average_color(map_picture(loaded, None))
    assert loaded.with_terrain([(0, 0)], STOCK["wall"]).indoors and red >= green
