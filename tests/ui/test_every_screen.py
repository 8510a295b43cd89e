import importlib
import pkgutil

import pytest

import skirmish.ui
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.menus.scenarios import ScenariosScreen, battle_names, lesson_names
from skirmish.ui.screen import Screen
from tests.ui.monkey import Monkey
from tests.ui.robot import SIZES
from tests.ui.tour import tour


def every_kind_of_screen(online=False, campaign=False):
    """Those that need a server have a tour of their own, as do a campaign's."""
    for module in pkgutil.walk_packages(skirmish.ui.__path__, "skirmish.ui."):
        importlib.import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    ours = [kind for kind in kinds[1:] if kind.__module__.startswith("skirmish.")]
    return {
        kind
        for kind in ours
        if (".online." in kind.__module__, ".campaign." in kind.__module__) == (online, campaign)
    }


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_screen_clips_or_overlaps_its_text(robot, tmp_path, size):
    robot.resize(size)
    seen, faults = set(), []
    for _ in tour(robot, tmp_path):
        screen, proof = robot.app.screen, robot.proof()
        seen.add(type(screen))
        assert proof.lines
        faults += [f"{type(screen).__name__}: {fault}" for fault in proof.faults()]
        window = robot.app.surface.get_rect()
        assert all(each.scroll or window.contains(each.rect) for each in screen.controls.all)
    assert faults == []
    assert seen == every_kind_of_screen()


def test_every_briefing_fits_the_smallest_window(robot):
    names = battle_names() + lesson_names()
    robot.app.push(ScenariosScreen(robot.app, "All", names))
    for name in names:
        assert (robot.app.screen.chosen, robot.proof().faults()) == (name, [])
        robot.press("down")


def test_random_input_raises_nothing_and_never_traps_the_player(app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app.push(MainMenu(app))
    monkey = Monkey(app, seed=1, folder=tmp_path, largest=(1200, 700))
    for _ in range(4):
        for _ in range(80):
            monkey.act()
        assert monkey.finds_the_menu()
    assert len(monkey.visits) >= 5
