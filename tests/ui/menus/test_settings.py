import pytest

from skirmish.files.settings import Settings, load_settings
from skirmish.resources import data_dir
from skirmish.ui.keys import caption
from skirmish.ui.menus.bindings import conflicting
from skirmish.ui.menus.settings import SHORTCUTS, SettingsScreen


@pytest.fixture(autouse=True)
def screen(app, beneath):
    app.push(SettingsScreen(app))


def test_every_change_is_saved_at_once(robot):
    for name in (
        "UI scale",
        "Animations",
        "Colour-blind palette",
        "Mute",
        "Nudges",
        "Every defence",
    ):
        robot.click(name)
    robot.tab_to("Volume")
    robot.press("left")
    assert load_settings() == Settings(
        ui_scale=0.8,
        animation_speed=2,
        colour_blind=True,
        mute=True,
        auto_nudges=False,
        auto_defences=True,
        volume=0.6,
    )


def test_a_rebound_key_works_and_the_old_one_does_not(robot):
    robot.click(("key", "mute"))
    robot.press("f8", "ctrl+m")
    assert not robot.app.settings.mute
    robot.press("f8")
    assert load_settings().mute


def test_taking_a_key_gives_its_owner_the_old_one(robot):
    robot.click(("key", "battle.undo"))
    robot.press("f1")
    assert load_settings().keys == {"battle.undo": "f1", "rulebook": "u"}
    robot.click("Restore")
    assert load_settings().keys == {}


def test_the_keys_for_getting_about_cannot_be_taken(robot):
    robot.click(("key", "mute"))
    robot.press("tab", "escape")
    assert robot.app.settings.keys == {}
    assert isinstance(robot.app.screen, SettingsScreen)


def test_no_two_actions_on_one_screen_start_with_the_same_key():
    for shortcut in (each for group in SHORTCUTS.values() for each in group):
        assert shortcut.default not in [rival.default for rival in conflicting(SHORTCUTS, shortcut)]


def test_the_manual_names_every_key():
    manual = (data_dir("docs") / "playing.md").read_text(encoding="utf-8")
    for group in ("everywhere", "in a battle", "the board"):
        assert [
            each for each in SHORTCUTS[group] if f"`{caption(each.default)}`" not in manual
        ] == []
