"""Small stand-ins for the ways in which maps from other games once gave a silly battle."""

import json
from pathlib import Path

import pytest

from skirmish.draw.ground import map_picture
from skirmish.files import catalogue
from skirmish.files.scenario import examine, read_document
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import Warband
from skirmish.model.art_on_board import on_board
from tests.tiled.making import pixels

CASES = Path(__file__).parent / "cases"


def checked(name):
    return examine(read_document(next(CASES.rglob(name))))


def terrain_of(board):
    return [[board.terrain((x, y)).name for x in range(board.width)] for y in range(board.height)]


@pytest.mark.parametrize("answer", sorted(CASES.rglob("*.expected.json")), ids=lambda p: p.name)
def test_a_case_gives_its_terrain(answer):
    board = checked(answer.name.replace(".expected.json", ".tmx")).scenario.board
    assert terrain_of(board) == json.loads(answer.read_text())["terrain"]


@pytest.mark.parametrize(
    ("name", "is_sound"),
    [
        ("shore.tmx", lambda x, y: 2 <= x <= 7),
        ("street.tmx", lambda x, y: y > 0 or x > 5),
        ("isle.tmx", lambda x, y: 4 <= x <= 9 and 4 <= y <= 7),
    ],
)
def test_everyone_starts_on_sound_ground(name, is_sound):
    figures = checked(name).scenario.figures
    assert len(figures) == 12
    assert all(is_sound(*placed.at) for placed in figures)


def test_a_crowded_quick_battle_keeps_off_the_roof():
    band = Warband("band", (catalogue.profiles()["swordsman"],) * 14)
    figures = quick_battle(next(CASES.rglob("street.tmx")), [band, band]).figures
    assert [placed.at for placed in figures if placed.at[1] == 0 and placed.at[0] <= 5] == []


def test_markers_are_in_tileds_picture_but_not_in_play():
    scenario = checked("yard.tmx").scenario
    board, art = scenario.board, scenario.art
    in_tiled, in_play = (pixels(map_picture(board, a))[8, 8] for a in (art, on_board(art, board)))
    assert in_tiled[0] > in_tiled[1] + 50  # pink
    assert abs(in_play[0] - in_play[1]) < 10  # grey


def test_a_layer_of_real_walls_is_drawn():
    scenario = checked("crypt.tmx").scenario
    assert len(on_board(scenario.art, scenario.board).layers) == 2


def test_a_legend_matches_an_objects_name():
    gate = checked("gate.toml")
    assert (gate.scenario.board.terrain((4, 0)).name, gate.warnings, gate.inferred) == (
        "wall",
        (),
        (),
    )


def test_another_games_spawns_give_one_warning():
    (warning,) = checked("field.tmx").warnings
    assert "7 more" in warning


def test_a_default_that_tiled_wrote_out_changes_nothing():
    assert checked("hero_false.tmx").scenario.figures == checked("hero_absent.tmx").scenario.figures


def test_tileds_own_tileset_is_no_fault():
    assert checked("builtin_tileset.tmx").warnings == ()


def test_an_enum_saved_as_a_number_says_what_to_do():
    assert "save the enum as a string" in checked("enum_number_terrain.tmx").warnings[0]
