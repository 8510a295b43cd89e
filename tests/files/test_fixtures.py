"""A player's files as a release wrote them. If one fails, mend the reader, not the file."""

import shutil
from pathlib import Path

from skirmish.files.bests import Best, bests_path, read_bests
from skirmish.files.settings import Settings, read_settings, settings_path
from skirmish.files.warbands import read_warband

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"


def test_format_1_settings_open_whole():
    shutil.copy(FORMAT_1 / "settings.json", settings_path())
    expected = Settings(
        ui_scale=1.25,
        full_screen=True,
        window_size=(1300, 800),
        animation_speed=2,
        colour_blind=True,
        volume=0.3,
        mute=True,
        auto_nudges=False,
        auto_motions=False,
        auto_presses=False,
        auto_dodge_cells=False,
        auto_defences=True,
        keys={"battle.hold": "ж", "battle.undo": "ctrl+z"},
    )
    assert read_settings() == (expected, [])


def test_a_format_1_warband_opens_whole():
    warband = read_warband(FORMAT_1 / "warband.toml")
    ivan, *others = warband.figures
    assert (warband.name, ivan.name, ivan.level, ivan.look) == ("Стража", "Иван", 5, "dwarf")
    assert ivan.weapons == ("axe", "dagger")
    assert [character.profile for character in others] == ["spearman", "spearman"]


def test_format_1_best_results_open_whole():
    shutil.copy(FORMAT_1 / "bests.json", bests_path())
    assert read_bests() == {
        "ford": Best("won", "hard", 2, 7),
        "tomb": Best("lost", "normal", 4, 11),
    }
