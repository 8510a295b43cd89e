import pytest

from skirmish.files import catalogue
from skirmish.resources import data_dir
from skirmish.ui.menus import rule_form
from skirmish.ui.menus.scenarios import built_in
from skirmish.ui.menus.setup import SetupScreen


@pytest.fixture
def started(app):
    started = []
    app.push(SetupScreen(app, built_in("ford"), lambda *chosen: started.extend(chosen)))
    return started


def test_every_preset_option_and_player_has_its_words():
    assert rule_form.PRESETS.keys() == catalogue.presets().keys()
    for option, values in catalogue.RULE_OPTIONS.items():
        assert set(rule_form.OPTIONS[option].captions) == set(values)


def test_seats_rules_and_seed_reach_the_battle(robot, started):
    for name in (
        "Preset",
        "Exhaustion",
        ("table", "right"),
        (("player", "blue"), "left"),
        (("player", "blue"), "left"),
    ):
        robot.click(name)
    robot.click("Seed")
    robot.type("42")
    robot.press("return")
    robot.click("Fight")
    scenario, seed = started
    wanted = {"preset": "cards", "exhaustion": "level", "table": "extended"}
    assert scenario.rules == catalogue.rule_set(wanted)
    assert ([side.player for side in scenario.sides], seed) == (["human", "human"], 42)


def test_the_shield_option_follows_the_melee_system_as_it_does_in_a_file(robot, started):
    robot.click((("rule", "melee"), "left"))
    assert robot.app.screen.scenario.rules == catalogue.rule_set({"melee": "direct"})
    robot.click("The scenario's rules")
    assert robot.app.screen.scenario.rules == built_in("ford").rules


@pytest.mark.parametrize("typed", ["many", "-1", "²", "9" * 40])
def test_a_seed_must_be_a_number(robot, started, typed):
    robot.click("Seed")
    robot.type(typed)
    robot.press("return")
    assert "is not a seed" in robot.proof().text


def test_a_table_is_loaded_through_the_file_chooser(robot, started, tmp_path, monkeypatch):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "bad.toml").write_text("nonsense")
    (tmp_path / "tables" / "notes.txt").touch()
    source = data_dir("assets") / "data" / "tables" / "extended.toml"
    (tmp_path / "tables" / "mine.toml").write_bytes(source.read_bytes())
    monkeypatch.chdir(tmp_path)
    robot.click("My own")
    robot.press("return")
    assert "notes.txt" not in robot.proof().text
    robot.press("return")
    assert "bad.toml" in robot.app.screen.message
    robot.press("return", "down", "return")
    assert robot.app.screen.scenario.rules.table.columns == catalogue.tables()["extended"].columns
