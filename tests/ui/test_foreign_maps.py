"""Correcting what was inferred of another game's map."""

import shutil

import pytest

from skirmish import SkirmishError
from skirmish.cli import main
from skirmish.files.scenario import load_scenario
from skirmish.files.scenario.map_draft import Corrections, draft_of
from skirmish.resources import data_dir
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen
from skirmish.ui.foreign import ForeignMapScreen
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.menus.quick import QuickBattleScreen
from tests.tiled.making import drawn
from tests.tiled.test_foreign_cases import CASES


@pytest.fixture
def shore(tmp_path):
    return shutil.copytree(CASES / "water-is-dry-ground", tmp_path / "maps") / "shore.tmx"


@pytest.fixture
def screen(robot, shore):
    robot.app.push(MainMenu(robot.app))
    robot.drop(shore)
    return robot.app.screen


def top_row(screen):
    return drawn(screen.editing.draft.tiled.board).split()[0]


def test_it_says_what_was_inferred_and_why(robot, screen):
    assert 'layer "Water" is water' in robot.proof().text
    robot.click(screen.view.point_of((0, 0)))
    proof = robot.proof()
    assert "[0, 0] is water" in proof.text
    assert proof.faults() == []


def test_a_cell_a_tile_and_a_layer_are_corrected_by_mouse(robot, screen):
    robot.click(screen.view.point_of((3, 0)))
    robot.click("Box")
    robot.click(screen.view.point_of((4, 1)))
    robot.click("Wall")
    assert top_row(screen) == "~~.##...~~"
    robot.click(screen.view.point_of((5, 0)))
    robot.click("Tile: tiles 0")
    robot.click("Rough")
    assert top_row(screen) == "~~,##,,,~~"
    robot.click("Done")
    assert "4 cells: wall" in robot.proof().text
    robot.click("Water")
    robot.click("Cover")
    assert top_row(screen) == "++,##,,,++"
    robot.click("Undo")
    assert top_row(screen) == "~~,##,,,~~"


def test_by_keys_alone_it_is_saved_and_reloads_the_same(robot, screen, shore):
    robot.press("up", "up", "up", "shift+left", "2", "down", "down", "down", "down", "left", "b")
    robot.press("t", "5", "ctrl+s", "return")
    shown, saved = screen.editing.draft.checked.scenario, load_scenario(shore.with_suffix(".toml"))
    assert top_row(screen) == "~~++##++~~"
    assert (saved.board, saved.figures, saved.art) == (shown.board, shown.figures, shown.art)
    assert (3, 4) in [placed.at for placed in saved.figures if placed.side == "blue"]
    robot.tab_to("fight")
    robot.press("return")
    assert isinstance(robot.app.screen, BattleScreen)
    assert robot.app.screen.match.scenario.board == shown.board


def test_no_file_is_replaced_and_no_work_is_dropped_unasked(robot, screen, shore):
    taken = shore.with_suffix(".toml")
    taken.write_text("mine")
    robot.press("up", "2", "escape", "escape")
    assert "not saved" in robot.proof().text
    robot.press("escape", "ctrl+s")
    assert "shore-2.toml" in robot.proof().text
    robot.type("shore")
    robot.press("return")
    assert "Replace it?" in robot.proof().text
    assert taken.read_text() == "mine"


def test_a_scenario_that_would_not_load_is_not_saved(shore):
    walled = draft_of(shore).corrected(Corrections(parts={"[0, 0] to [9, 4]": "wall"}))
    with pytest.raises(SkirmishError, match="no room"):
        walled.save(shore.with_suffix(".toml"))
    assert not shore.with_suffix(".toml").exists()


def test_cells_are_saved_as_few_boxes():
    box = [(x, y) for x in (1, 2) for y in (0, 1, 3)]
    corrections = Corrections().of_cells(box, "wall").of_cells([(3, 0)], "water")
    assert corrections.legend == {
        "[1, 0] to [2, 1]": "wall",
        "[1, 3] to [2, 3]": "wall",
        "[3, 0]": "water",
    }


def test_the_games_own_maps_are_not_looked_over():
    assert draft_of(data_dir("maps") / "ford.tmx") is None


def test_play_opens_it(home, shore, monkeypatch):
    shown = []
    monkeypatch.setattr(App, "run", lambda app: shown.append(type(app.screen)))
    monkeypatch.setattr("skirmish.ui.window.require_display", lambda: None)
    main(["play", str(shore)])
    assert shown == [ForeignMapScreen]


def test_a_quick_battle_is_fought_on_the_map_as_corrected(robot, shore, monkeypatch):
    monkeypatch.chdir(shore.parent)
    robot.app.push(quick := QuickBattleScreen(robot.app))
    robot.click("My own")
    robot.click("shore.tmx")
    robot.click(robot.app.screen.view.point_of((3, 0)))
    robot.click("Wall")
    robot.click(robot.app.screen.view.point_of((2, 3)))
    robot.click("Blue starts")
    robot.click("Use this map")
    assert robot.app.screen is quick
    assert drawn(quick.scenario.board).split()[0] == "~~.#....~~"
    assert quick.scenario.zones.keys() == {"blue-start"}
    robot.click(("map", "left"))
    assert not quick.setup.corrected
    robot.click(("map", "right"))
    assert drawn(quick.scenario.board).split()[0] == "~~.#....~~"
