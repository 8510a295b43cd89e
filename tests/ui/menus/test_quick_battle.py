import pytest

from skirmish.files import catalogue
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import (
    Warband,
    read_warband,
    saved_warbands,
    write_warband,
)
from skirmish.ui.menus.deploy import DeployScreen
from skirmish.ui.menus.quick import QuickBattleScreen
from skirmish.ui.menus.warband import WarbandScreen
from tests.ui.robot import battle_at


def band(*profiles):
    return Warband("Band", tuple(catalogue.profiles()[name] for name in profiles))


@pytest.fixture
def deployed(app):
    """Deploys an ogre and two men against a goblin, with a human in each seat."""
    done = []
    battle = quick_battle("ford", [band("swordsman", "spearman", "ogre"), band("goblin")])
    app.push(DeployScreen(app, battle.seated(["human", "human"]), done.append))
    app.step()
    return done


def place(screen, name):
    return screen.state.figures[name].at


def test_a_warband_is_built_saved_loaded_and_fought_with(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    for name in (
        ("build", "red"),
        "Start afresh",
        ("recruit", "goblin"),
        ("recruit", "duck"),
        ("recruit", "orc"),
    ):
        robot.click(name)
    for name in (("dismiss", 0), ("figure", 0), ("skill", "right"), "Done", "Save…"):
        robot.click(name)
    robot.type("Pond life")
    robot.press("return")
    duck, orc = read_warband(saved_warbands()[0]).figures
    assert (duck.skill, orc.profile) == (catalogue.profiles()["duck"].skill + 1, "orc")

    listed = f"Pond life · {read_warband(saved_warbands()[0]).points} points"
    for name in ("Done", ("load", "blue"), listed, ("budget", "right"), "Deploy", "Fight"):
        robot.click(name)
    figures = battle_at(robot.app.screen).scenario.figures
    assert [each.character.profile for each in figures] == ["duck", "orc", "duck", "orc"]


def test_a_saved_warband_that_has_outgrown_its_budget_says_so_and_fights_at_a_higher(robot):
    knights = band("knight", "knight", "knight")
    write_warband(knights)
    robot.app.push(QuickBattleScreen(robot.app))
    for name in (("load", "red"), f"Band · {knights.points} points", "Deploy"):
        robot.click(name)
    assert "Band is too dear. Trim it, or raise the budget." in robot.proof().text
    for name in (("budget", "right"), "Deploy", "Fight"):
        robot.click(name)
    figures = battle_at(robot.app.screen).scenario.figures
    assert [each.character.profile for each in figures if each.side == "red"] == ["knight"] * 3


def test_a_warband_over_budget_is_refused_and_not_lost(robot):
    accepted = []
    robot.app.push(WarbandScreen(robot.app, band("goblin"), 10, 0, accepted.append))
    robot.click(("recruit", "goblin"))
    robot.click("Done")
    assert "over the budget" in robot.proof().text
    robot.press("escape")
    robot.click("Keep building")
    assert (accepted, len(robot.app.screen.warband.figures)) == ([], 2)


def test_random_warbands_follow_the_budget_and_the_number_of_sides(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    robot.click(("budget", "left"))
    robot.click(("sides", "right"))
    screen = robot.app.screen
    assert len(screen.scenario.sides) == 3
    assert all(0 < army.warband.points <= screen.setup.budget for army in screen.setup.armies)


def test_figures_deploy_and_change_places_by_mouse(robot, deployed):
    screen = robot.app.screen
    free = min(screen.area - screen.state.occupied.keys())
    spear = place(screen, "Spearman")
    for cell in (place(screen, "Swordsman"), free, free, spear):
        robot.click(screen.point_of(cell))
    robot.click("Next")
    assert screen.side == "blue"
    robot.click("Fight")
    assert [placed.at for placed in deployed[0].figures[:2]] == [spear, free]


def test_a_base_cannot_leave_the_area_or_overlap(robot, deployed):
    screen = robot.app.screen
    before = screen.state
    column, row = place(screen, "Swordsman")
    for cell in (place(screen, "Ogre"), place(screen, "Goblin"), (column - 1, row - 1)):
        if cell not in before.occupied or screen.held is None or cell not in screen.area:
            robot.click(screen.point_of(cell))
    assert screen.state is before
    assert screen.held.name == "Ogre"


def test_figures_deploy_by_keyboard(robot, deployed):
    screen = robot.app.screen
    column, row = place(screen, "Swordsman")
    robot.press("return", "right", "return", "f", "f")
    assert deployed[0].figures[0].at == (column + 1, row)


def test_the_map_and_warbands_are_still_there_after_a_battle(robot, menu):
    for name in ("Quick battle", ("budget", "left"), ("map", "right")):
        robot.click(name)
    setup = robot.app.screen.setup
    robot.click("Deploy")
    robot.click("Fight")
    robot.app.home()
    robot.wait()
    robot.click("Quick battle")
    assert robot.app.screen.setup == setup


def test_the_list_of_warbands_says_when_it_is_empty_and_keeps_damaged_files(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    robot.click(("load", "red"))
    assert "No saved warbands yet" in robot.proof().text
    robot.press("escape")
    write_warband(band("goblin")).write_text("figures = 3")
    robot.click(("load", "red"))
    robot.click("band.toml")
    assert "figures" in robot.proof().text


def test_random_warbands_are_of_different_companies(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    for name in (
        ("sides", "right"),
        ("sides", "right"),
        ("budget", "left"),
        *[("random", "red")] * 4,
    ):
        robot.click(name)
        names = [army.warband.name for army in robot.app.screen.setup.armies]
        assert len(set(names)) == len(names)


def test_keys_build_a_warband_without_a_walk_through_every_recruit(robot):
    accepted = []
    robot.app.push(WarbandScreen(robot.app, band("orc"), 120, 0, accepted.append))
    robot.press("right", "return", "tab")
    assert robot.app.screen.controls.focus == ("figure", 0)
    robot.press("d")
    assert len(accepted[0].figures) == 2


def test_saving_over_another_warband_asks_first(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    robot.click(("build", "red"))
    for recruit, replies, kept in (
        ("duck", [], "duck"),
        ("orc", ["Cancel"], "duck"),
        ("orc", ["Replace it"], "orc"),
    ):
        for name in ("Start afresh", ("recruit", recruit), "Save…", "OK", *replies):
            robot.click(name)
        (path,) = saved_warbands()
        assert read_warband(path).figures[0].profile == kept
