"""Leaving a run, and coming back to it."""

import pytest

from skirmish import cli
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.saving import RUN_FILE, battle_path
from skirmish.resources import user_dir
from skirmish.ui.app import App
from skirmish.ui.campaign import CampaignsScreen, FoundingScreen
from skirmish.ui.campaign.battle import CampaignBattle
from skirmish.ui.campaign.journey import JourneyScreen
from skirmish.ui.crash import salvage
from skirmish.ui.menus.main import MainMenu
from tests.campaign.staging import fight, fresh_run
from tests.ui.campaign.staging import saved, shelve


def test_a_battle_under_way_cannot_be_forked_and_is_continued(robot, in_a_battle):
    fight(robot.app.screen.match, answers=1)
    before = robot.app.screen.match.replay()
    robot.press("f5", "ctrl+s", "ctrl+r", "escape")
    assert [each.label for each in robot.app.screen.controls.all if "ave" in each.label] == [
        "Leave the battle"
    ]
    robot.click("Leave the battle")
    assert isinstance(robot.app.screen, MainMenu)
    for way in (lambda: robot.click("Continue"), lambda: robot.drop(battle_path(in_a_battle, 1))):
        way()
        robot.finish_jobs()
        assert isinstance(robot.app.screen, CampaignBattle)
        assert robot.app.screen.match.replay() == before
    assert len(list(user_dir().rglob("*.skirmish"))) == 1


@pytest.mark.parametrize("stop", [App.quit, lambda app: salvage(ValueError(), app.screens)])
def test_however_the_window_stops_the_battle_is_settled_and_the_run_freed(app, in_a_battle, stop):
    fight(app.screen.match)
    stop(app)
    assert len(saved(in_a_battle).battles) == 1
    Campaign.open(in_a_battle).close()


def test_a_damaged_run_says_why_and_is_deleted_only_when_confirmed(robot):
    folder = shelve(fresh_run())
    (folder / RUN_FILE).write_bytes(b"rubbish")
    robot.click("Campaigns")
    assert "damaged" in robot.proof().text
    robot.click(("delete", folder))
    robot.press("return")
    assert folder.exists()
    robot.click(("delete", folder))
    robot.click("Delete")
    assert (folder.exists(), robot.app.screen.runs) == (False, [])


def test_a_run_that_is_left_while_it_opens_is_not_held(robot):
    folder = shelve(fresh_run())
    robot.app.navigator.resume_campaign(folder)
    robot.app.pop()
    robot.click("Campaigns")
    robot.finish_jobs()
    Campaign.open(folder).close()


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ([], CampaignsScreen),
        (["company"], JourneyScreen),
        (["company", "--difficulty", "hard", "--seed", "7"], FoundingScreen),
    ],
)
def test_the_command_opens_the_window(app, monkeypatch, options, kind):
    shelve(fresh_run())
    monkeypatch.setattr("skirmish.cli.campaign.open_window", lambda begin: begin(app))
    assert not cli.main(["campaign", *options])
    assert type(app.screen) is kind
    assert getattr(app.screen, "difficulty", "hard") == "hard"
