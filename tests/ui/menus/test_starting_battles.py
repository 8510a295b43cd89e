import re
import tomllib

import pytest

from skirmish import Battle, save
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import STANDARD, WELL
from skirmish.draw.scene import Scene
from skirmish.files.scenario import scenario_from
from skirmish.ui.battle import BattleScreen
from skirmish.ui.menus.briefing import outline
from skirmish.ui.menus.scenarios import battle_names, built_in
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.replay import ReplayScreen
from tests.ui.robot import battle_at
from tests.ui.tour import DUEL, finished_duel


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL)
    return path


def test_the_first_battle_is_one_key_away_and_can_be_continued(robot, menu):
    robot.press("return")
    battle = battle_at(robot.app.screen)
    assert battle.scenario.title == "The ford"
    match = robot.app.screen.match
    while match.step():
        pass
    match.seats["red"].answer(match.seats["red"].view.decision.options[-1:])
    robot.app.home()
    assert "The ford, round 1" in robot.proof().text
    robot.press("return")
    assert battle_at(robot.app.screen).seed == battle.seed
    robot.press("ctrl+r")
    assert "has files to read again" in robot.proof().text


def test_a_scenario_is_picked_by_keyboard(robot, menu):
    robot.tab_to("Scenarios")
    robot.press("return", "down")
    second = built_in(battle_names()[1])
    assert second.briefing[:20] in robot.proof().text
    assert f"After round {second.rounds}," in robot.proof().text
    robot.press("return")
    assert battle_at(robot.app.screen).scenario == second
    assert robot.app.screens[0] is menu and len(robot.app.screens) == 2


def test_a_dropped_scenario_opens_and_reloads_after_an_edit(robot, duel):
    robot.drop(duel)
    duel.write_text(DUEL.replace("A duel", "Second thoughts"))
    robot.press("ctrl+r")
    assert "Second thoughts" in robot.proof().text
    robot.click("Fight")
    duel.write_text(DUEL.replace("A duel", "Third thoughts"))
    robot.press("ctrl+r")
    assert battle_at(robot.app.screen).scenario.title == "Third thoughts"


def test_a_bad_edit_gets_a_dialog_and_the_battle_goes_on(robot, duel):
    robot.drop(duel)
    robot.click("Fight")
    battle_screen = robot.app.screen
    duel.write_text(DUEL.replace("title", "titel"))
    robot.press("ctrl+r")
    assert "titel" in robot.app.screen.message
    robot.press("escape")
    assert robot.app.screen is battle_screen


@pytest.mark.parametrize("name", ["junk.skirmish", "junk.tmx", "junk.png", "missing.toml", "."])
def test_a_dropped_file_that_is_no_good_gets_a_dialog(robot, tmp_path, name):
    if name.startswith("junk"):
        (tmp_path / name).write_bytes(b"\x89junk\x00")
    robot.drop(tmp_path / name)
    assert (tmp_path / name).name in robot.app.screen.message


def test_a_dropped_save_plays_on_or_is_watched(robot, tmp_path):
    over = finished_duel()
    for battle, screen in ((Battle(over.scenario, 1), BattleScreen), (over, ReplayScreen)):
        save(battle, tmp_path / "duel.skirmish")
        robot.drop(tmp_path / "duel.skirmish")
        assert isinstance(robot.app.screen, screen)


def test_a_rematch_swaps_the_seats(app):
    app.navigator.rematch(finished_duel().scenario)
    assert [side.player for side in battle_at(app.screen).scenario.sides] == ["normal", "human"]


def test_long_names_and_markup_stay_text_and_fit(robot, duel):
    name = "<b>Wolfgang</b> the Exceedingly Long-Winded of the Far Marches"[:55]
    duel.write_text(DUEL.replace("A duel", "W" * 190).replace("red", name))
    robot.drop(duel)
    assert "<b>Wolf" in robot.proof().text
    assert robot.proof().faults() == []
    robot.click("Set up")
    assert robot.proof().faults() == []


def test_a_briefing_shows_who_is_allied(robot, menu):
    robot.click("Scenarios")
    robot.click(("scenario", "barrow"))
    assert "Allied with Gold" in robot.proof().text
    assert re.match(r"\d+\+\d+ v \d+ · ", outline(built_in("barrow")))
    assert "+" not in outline(built_in("three-roads"))


@pytest.mark.parametrize("size", [(620, 260), (300, 400), (1300, 560)])
def test_no_picture_cuts_a_zones_name(app, monkeypatch, size):
    plant, put, boxes, tags = Scene._planted_flag, strokes.put, [], []

    def noting(scene, zone, camera):
        flag, box = plant(scene, zone, camera)
        boxes.append(box)
        return flag, box

    def noting_tag(surface, picture, centre):
        if surface.size == size:
            tags.append(picture.get_rect(center=centre))
        put(surface, picture, centre)

    monkeypatch.setattr(Scene, "_planted_flag", noting)
    monkeypatch.setattr(strokes, "put", noting_tag)
    for scenario in map(built_in, battle_names()):
        boxes.clear()
        tags.clear()
        picture = ScenarioPicture(scenario).paint(size, STANDARD)
        shown = picture.get_rect(topleft=picture.get_offset())
        assert all(map(shown.contains, boxes + tags)), scenario.name
        assert boxes or not any(goal.zone for side in scenario.sides for goal in side.objectives)


def test_a_picture_leaves_room_for_a_head_in_the_top_row(app):
    def first_pixel(at):
        scenario = scenario_from(tomllib.loads(DUEL.replace("[1, 1]", at)))
        return ScenarioPicture(scenario).paint((600, 400), STANDARD).get_at((300, 1))[:3]

    assert first_pixel("[1, 0]") == WELL != first_pixel("[1, 1]")
