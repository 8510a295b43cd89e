"""A walk through every screen and dialog, taken as a player would take it."""

import random
import tomllib
from functools import cache

from skirmish import Battle, save
from skirmish.files.saves import path_for
from skirmish.files.scenario import scenario_from
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.report import ReportScreen
from tests.staging import random_play
from tests.tiled.test_foreign_cases import CASES

DUEL = """
title = "A duel"
board = { rows = ["......", "..,...", "......"] }

[[sides]]
name = "red"
player = "human"
figures = [{ name = "Aldric", profile = "swordsman", at = [1, 1] }]

[[sides]]
name = "blue"
player = "normal"
figures = [{ name = "Grak", profile = "orc", at = [3, 1] }]
"""


@cache
def finished_duel():
    battle = Battle(scenario_from(tomllib.loads(DUEL)), seed=1)
    for _ in random_play(battle):
        pass
    return battle


def tour(robot, folder):
    """Stops, by yielding, at each thing to look at."""
    random.seed(1)
    save(finished_duel(), path_for("A finished duel"))
    (folder / "duel.toml").write_text(DUEL)
    robot.app.push(MainMenu(robot.app))
    yield
    yield from visit(robot, "Lessons", "Fight")
    yield from visit(robot, "Scenarios", "Set up", "Seed")
    yield from visit(robot, "Quick battle", "Build", ("figure", 0))
    robot.click("Quick battle")
    yield from visit(robot, "Deploy")
    yield from visit(robot, "Open a map")
    yield from visit(robot, "Rules")
    yield from visit(robot, "Settings", ("key", "battle.undo"))
    yield from visit(robot, "Saves and replays", "Watch", "Play on")
    robot.app.push(ReportScreen(robot.app, finished_duel().record(), ask_name=print))
    yield
    yield from visit(robot, "Review")
    robot.drop(CASES / "water-is-dry-ground" / "shore.tmx")
    yield
    robot.press("up")
    yield
    robot.app.home()
    robot.drop(folder / "duel.toml")
    yield
    robot.drop(folder / "missing.toml")
    yield
    robot.app.home()
    robot.click("Fight")
    yield
    robot.press("escape")
    yield
    robot.click("Legend")
    yield
    robot.press("escape", "escape")
    robot.click("Leave")
    yield
    robot.drop(folder / "duel.toml")
    yield from visit(robot, "Set up", "Referee", "Fight", "Rulings", "Add")


def visit(robot, *buttons):
    for name in buttons:
        robot.click(name)
        yield
    robot.app.home()
