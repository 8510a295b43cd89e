from skirmish.campaign.fields import make_field
from skirmish.campaign.missions import MISSIONS
from skirmish.files import catalogue
from skirmish.files.warbands import random_warband
from skirmish.ui.menus.quick import QuickBattleScreen
from skirmish.ui.menus.quick_setup import Army, QuickSetup
from tests.ui.robot import battle_at


def test_a_mission_is_fought_on_a_generated_map(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    for name in ("Generate", ("grid", "right"), ("mission", "left")):
        robot.click(name)
    setup = robot.app.screen.setup
    assert (setup.map.grid, setup.mission) == ("hex", list(MISSIONS)[-1])
    assert robot.app.screen.scenario.briefing[:20] in robot.proof().text
    robot.click("Deploy")
    robot.press("f")
    scenario = battle_at(robot.app.screen).scenario
    assert scenario.title == f"{MISSIONS[setup.mission].title} at {setup.map.name}"


def test_a_mission_has_two_sides_and_sets_the_enemys_budget():
    army = Army(random_warband(60, 1))
    three = QuickSetup(make_field(1), 60, (army,) * 3, catalogue.rule_set({}))
    assert len(three.scenario().sides) == 3
    fetch = three.with_mission("fetch")
    assert len(fetch.scenario().sides) == 2
    assert fetch.armies[1].warband.points <= round(60 * MISSIONS["fetch"].odds) < 60
    assert fetch.with_sides(3).mission == ""
