import json

import pytest
from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.files.settings import (
    Settings,
    load_settings,
    read_settings,
    save_settings,
    settings_path,
)


def test_settings_last():
    settings = Settings(ui_scale=1.5, mute=True, auto_presses=False, keys={"mute": "f9"})
    save_settings(settings, Settings())
    assert load_settings() == settings
    assert json.loads(settings_path().read_text())["format"] == 1


@pytest.mark.parametrize("damage", [b"", b"{", b"[1]", b"\xff\x00", b'{"a":' + b"[" * 9000])
def test_a_damaged_file_gives_the_defaults_and_can_be_saved_over(damage):
    settings_path().write_bytes(damage)
    assert load_settings() == Settings()
    save_settings(Settings(mute=True), Settings())
    assert load_settings().mute


def test_one_bad_value_does_not_spoil_the_others():
    settings_path().write_text('{"volume": 7, "ui_scale": "big", "mute": true, "keys": {"a": 1}}')
    assert load_settings() == Settings(mute=True)


def test_a_later_releases_entries_are_kept():
    settings_path().write_text('{"format": 2, "music": true, "volume": 0.2}')
    save_settings(load_settings(), Settings())
    assert json.loads(settings_path().read_text())["music"] is True
    assert load_settings().volume == 0.2


def test_a_folder_that_cannot_be_written_is_named(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("SKIRMISH_HOME", str(home / "file" / "folder"))
    with pytest.raises(SkirmishError, match=r"settings\.json.*SKIRMISH_HOME"):
        save_settings(Settings(), Settings())


def test_numbers_typed_another_way_are_read():
    settings_path().write_text('{"volume": "0.25", "window_size": [1300.0, 800.0]}')
    assert read_settings() == (Settings(volume=0.25, window_size=(1300, 800)), [])


def test_a_value_that_is_not_used_is_named():
    settings_path().write_text('{"volume": 7, "ui_scale": "nan"}')
    settings, (scale, volume) = read_settings()
    assert settings == Settings()
    assert 'settings.json: ui_scale cannot be "nan"' in scale
    assert "volume cannot be 7" in volume


def test_a_slip_is_placed_and_its_file_is_not_lost():
    typed = '{\n  "mute": true,\n  // quiet\n  "volume": 0.1\n}'
    settings_path().write_text(typed)
    assert "settings.json, line 3:" in read_settings()[1][0]
    save_settings(Settings(), Settings())
    assert settings_path().with_name("settings-damaged.json").read_text() == typed
    assert read_settings() == (Settings(), [])


def test_two_games_keep_each_others_changes():
    opened = Settings(keys={"mute": "f9", "reload": "f8"})
    save_settings(opened, Settings())
    save_settings(replace(opened, volume=0.2, keys={"mute": "f9", "rulebook": "f2"}), opened)
    save_settings(replace(opened, mute=True, keys={**opened.keys, "mute": "f7"}), opened)
    assert load_settings() == Settings(volume=0.2, mute=True, keys={"mute": "f7", "rulebook": "f2"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_read_as_editors_save_them(encoding):
    settings_path().write_text('{"keys": {"mute": "ж"}}', encoding)
    assert read_settings() == (Settings(keys={"mute": "ж"}), [])


def test_a_code_page_is_named_and_not_guessed():
    settings_path().write_text('{"keys": {"mute": "ж"}}', "cp1251")
    settings, (notice,) = read_settings()
    assert settings == Settings()
    assert "UTF-8" in notice
