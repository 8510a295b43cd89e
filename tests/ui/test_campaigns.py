"""Campaigns in the window, played as a player would."""

import pytest
from msgspec.structs import replace

from skirmish import cli
from skirmish.campaign import lineup, shelf
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.recruits import enlisted
from skirmish.campaign.run import Boon, Outcome, Reward
from skirmish.campaign.saving import RUN_FILE, battle_path, read_run, write_run
from skirmish.model.weapons import Gear
from skirmish.resources import user_dir
from skirmish.ui.app import App
from skirmish.ui.campaign import CampaignsScreen, FoundingScreen
from skirmish.ui.campaign.battle import CampaignBattle
from skirmish.ui.campaign.journey import JourneyScreen
from skirmish.ui.crash import salvage
from skirmish.ui.menus.main import MainMenu
from tests.campaign.staging import fight, fresh_run, write_tale
from tests.ui.monkey import Monkey
from tests.ui.test_every_screen import every_kind_of_screen


@pytest.fixture(autouse=True)
def at_the_menu(app):
    app.push(MainMenu(app))


@pytest.fixture
def in_a_battle(robot, tmp_path):
    """The first of a small story. Returns its run's folder."""
    robot.drop(write_tale(tmp_path))
    robot.finish_jobs()
    robot.click("march")
    return next(shelf.shelved()).folder


def shelve(run):
    folder = shelf.new_folder(run.title)
    write_run(folder, run)
    return folder


def resume(robot, run):
    folder = shelve(run)
    robot.app.home()
    robot.click("Continue")
    robot.finish_jobs()
    return folder


def saved(folder):
    return read_run(folder)[0]


def in_camp():
    """Eight figures, with a reward to give and an evening to spend."""
    run = replace(fresh_run(), reward=Reward(Boon.DRILL), evening=True)
    for profile in ("lancer", "javelineer", "battle-mage"):
        run = enlisted(run, profile, "Joined.")
    return run


def retreat(robot):
    robot.press("escape")
    robot.click("Retreat…")
    cost = robot.app.screen.message
    robot.click("Retreat")
    for _ in range(5):
        robot.wait(60)
    return cost


def test_every_screen_of_a_run_fits_the_smallest_window(robot, tmp_path):
    seen, faults = set(), []

    def look(*clicks):
        for target in clicks:
            robot.click(target)
        for _ in range(2):
            seen.add(type(robot.app.screen))
            faults.extend(robot.proof().faults())
            robot.finish_jobs()

    folder = shelve(in_camp())
    look("Campaigns")
    look("found")
    look("back", ("resume", folder))
    look(("pick", 0))
    look(("pick", 0), "onward")
    look(("contract", 0))
    robot.click("done")
    look()
    assert "2 more lost contracts would end the run" in retreat(robot)
    look("Battle report")
    look("To camp")
    assert "Retreat" in robot.proof().text
    look("book")
    assert (faults, saved(folder).battles[0].outcome) == ([], Outcome.RETREATED)
    assert seen == every_kind_of_screen(campaign=True)


def test_the_fighters_and_their_places_are_those_that_were_picked(robot):
    folder = resume(robot, fresh_run())
    robot.click(("contract", 0))
    muster, (left_out, moved, *_) = robot.app.screen, fresh_run().serving
    robot.click(("fighter", left_out.id))
    cell = min(muster.area - set(muster.state.occupied))
    robot.click(muster.point_of(muster.state.figures[moved.name].at))
    robot.click(muster.point_of(cell))
    assert saved(folder).engagement is None
    robot.click("done")
    assert robot.app.screen.match.scenario.figures == muster.state.scenario.figures
    assert saved(folder).engagement.cells[moved.id] == cell
    assert set(lineup.best_lineup(fresh_run())) - set(saved(folder).engagement.fighters) == {
        left_out.id
    }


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


def test_a_story_ends_and_its_book_replaces_no_file_unasked(robot, in_a_battle):
    assert "the story ends" in retreat(robot)
    robot.click("To camp")
    assert "Ended in defeat" in robot.proof().text
    robot.click("Read the book")
    path = user_dir() / "exports" / "Two yards.md"
    robot.press("e", "return", "return")
    assert path.read_text().startswith("# Two yards")
    path.write_text("mine")
    robot.press("e", "return", "return")
    assert path.read_text() == "mine"
    robot.press("e", "return")
    robot.click("Replace it")
    assert "Ada" in path.read_text()


def test_the_end_names_the_company_that_it_earned(robot):
    resume(robot, fresh_run())
    journey = robot.app.screen
    journey.campaign.go_on(replace(fresh_run(), end=Outcome.WON, route=(), contracts=()))
    journey.shown()
    proof = robot.proof()
    assert ("Coven" in proof.text, "Deserters" in proof.text, proof.faults()) == (True, False, [])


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


def test_random_input_raises_nothing_and_never_traps_the_player(robot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkey = Monkey(robot.app, seed=1, folder=tmp_path, largest=(1100, 660))
    monkey.is_bored = lambda: False
    resume(robot, in_camp())
    for _ in range(60):
        monkey.act()
    assert monkey.finds_the_menu()
    assert monkey.visits["JourneyScreen"] > 10
