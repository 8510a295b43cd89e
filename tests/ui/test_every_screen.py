import pytest

from skirmish.ui.menus.scenarios import ScenariosScreen, battle_names, lesson_names
from tests.ui.monkeying.census import screen_classes
from tests.ui.robot import SIZES
from tests.ui.tour import tour


def every_kind_of_screen(online=False, campaign=False):
    """Those that need a server have a tour of their own, as do a campaign's."""
    return {
        kind
        for kind in screen_classes()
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
