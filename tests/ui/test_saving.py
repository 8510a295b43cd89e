"""Saving from the window, when the disk is slow or refuses."""

import tempfile
import threading

import pygame
import pytest

from skirmish.engine.battle import Battle
from skirmish.files import saves
from skirmish.files.saves import writing
from skirmish.match import Match
from skirmish.ui.battle import BattleScreen
from skirmish.ui.crash import salvage
from skirmish.ui.menus.main import MainMenu
from tests.saves.battles import scrap
from tests.ui.robot import await_autosave, battle_at


@pytest.fixture
def battle(app, home, tmp_path, monkeypatch):
    """On screen, with an autosave that fails."""
    (home / "autosaves").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    app.push(MainMenu(app))
    app.push(BattleScreen(app, Match(Battle(scrap(), 1), ["human", "human"])))
    match = app.screen.match
    asked = match.seats[match.seats[None].view.decision.side]
    asked.answer(asked.view.decision.options[-1:])
    await_autosave(app.screen)
    return battle_at(app.screen)


def spare(folder):
    (path,) = folder.glob("skirmish-*/*")
    return path


def test_a_quick_save_holds_no_frame_up(battle, app, robot, monkeypatch):
    disk, write = threading.Event(), writing.write_atomically

    def slowly(path, content):
        assert disk.wait(5)
        write(path, content)

    monkeypatch.setattr(writing, "write_atomically", slowly)
    robot.press("f5")
    assert "Saved as" not in robot.proof().text
    disk.set()
    robot.finish_jobs()
    assert "Saved as" in robot.proof().text
    assert saves.load(next(saves.entries()).path).state == battle.state


def test_a_save_that_fails_says_so(battle, app, robot, home):
    (home / "saves").touch()
    robot.press("f5")
    robot.finish_jobs()
    assert "was not saved" in app.screen.message


def test_the_pause_menu_has_one_way_back(battle, app, robot):
    robot.press("escape")
    assert robot.control("Resume")
    assert "Close" not in [control.label for control in app.screen.controls.all]


def test_leaving_says_where_the_battle_went(battle, app, robot, tmp_path):
    robot.press("escape")
    robot.click("Leave the battle")
    assert str(spare(tmp_path)) in app.screen.message
    assert saves.load(spare(tmp_path)).state == battle.state


def test_leaving_asks_first_when_nothing_can_be_written(battle, app, robot, home, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(home / "autosaves"))
    for answer, screen in (("Stay", BattleScreen), ("Leave and lose it", MainMenu)):
        robot.press("escape")
        robot.click("Leave the battle")
        robot.click(answer)
        assert isinstance(app.screen, screen)


def test_closing_the_window_keeps_the_battle(battle, robot, tmp_path, caplog):
    robot.send(pygame.QUIT)
    assert str(spare(tmp_path)) in caplog.text


def test_a_crash_keeps_the_battle(battle, app, tmp_path):
    message = salvage(ValueError("planted"), app.screens)
    assert str(spare(tmp_path)) in message
