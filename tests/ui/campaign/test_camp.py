"""The choices between two battles."""

from msgspec.structs import replace

from skirmish.campaign import lineup
from skirmish.campaign.run import Boon, Reward
from skirmish.model.weapons import Gear
from skirmish.ui.campaign.journey import JourneyScreen
from tests.campaign.staging import fresh_run
from tests.ui.campaign.staging import in_camp, resume, saved


def test_camp_saves_each_change_and_takes_it_back(robot):
    run = in_camp()
    folder, archer, axeman = resume(robot, run), run.serving[4], run.serving[3]
    robot.click(("kit", archer.id, 0))
    robot.click(f"Give it to {axeman.name}")
    assert saved(folder).member(axeman.id).character.weapons[0] == "bow"
    robot.click(("kit", axeman.id, 0))
    robot.click("Put it in the baggage")
    robot.press("1")
    assert (saved(folder).baggage, saved(folder).reward) == ((Gear("bow"),), None)
    robot.press("r", "1")
    assert isinstance(robot.app.screen, JourneyScreen), "the evening is still to be spent"
    for _ in range(3):
        robot.click("Take back")
    assert replace(saved(folder), revision=0) == run


def test_a_recruit_shows_its_points_and_no_tooltip_covers_the_question(robot):
    run = replace(fresh_run(), evening=True)
    resume(robot, run)
    pick = robot.app.screen.campaign.choices()[0].picks[0]
    robot.hover(pick.label)
    robot.wait(1)
    shown = robot.proof().text
    assert f"{pick.figure.name}, {pick.figure.profile}: health" in shown
    assert "How does the company spend the evening?" in shown
    assert f"{lineup.strength(pick.after, [pick.figure.id])} points" in shown


def test_a_trait_is_the_one_whose_number_was_pressed(robot):
    run = fresh_run()
    member = replace(run.serving[1], offers=(("nimble", "fearless"),))
    folder = resume(robot, run.with_members(member))
    assert f"{member.name} has earned a trait" in robot.proof().text
    robot.press("2")
    assert saved(folder).member(member.id).character.traits == ("fearless",)


def test_each_way_to_give_a_reward_shows_its_points_in_full(robot):
    run = replace(fresh_run(), reward=Reward(Boon.ARMOUR), evening=True)
    resume(robot, run)
    shown = " ".join(robot.proof().text.split())
    for pick in robot.app.screen.campaign.choices()[0].picks:
        assert " ".join(pick.in_full(run).split()) in shown
    assert "1 more choice" in shown
