from skirmish.campaign.missions import MISSIONS
from skirmish.ui.menus.quick import QuickBattleScreen
from tests.ui.robot import battle_at


def test_a_mission_is_fought_on_a_generated_map(robot):
    robot.app.push(QuickBattleScreen(robot.app))
    for name in ("Generate", ("grid", "right"), ("mission", "left")):
        robot.click(name)
    setup = robot.app.screen.setup
    assert (setup.map.grid, setup.mission) == ("hex", list(MISSIONS)[-1])
    assert robot.app.screen.scenario.briefing[:20] in robot.proof().text
    robot.click("Deploy")
    robot.click("Fight")
    scenario = battle_at(robot.app.screen).scenario
    assert scenario.title == f"{MISSIONS[setup.mission].title} at {setup.map.name}"


def test_a_mission_has_two_sides_and_sets_the_enemys_budget(robot):
    robot.app.push(screen := QuickBattleScreen(robot.app))
    robot.click(("sides", "right"))
    robot.click(("mission", "right"))
    assert len(screen.scenario.sides) == 2
    assert screen.setup.budget_of(1) == round(screen.setup.budget * MISSIONS["rout"].odds)
    assert not robot.control("deploy").refusal
    robot.click(("sides", "right"))
    assert (screen.setup.mission, len(screen.scenario.sides)) == ("", 3)
