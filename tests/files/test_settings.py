import json

import pytest

from skirmish.errors import SkirmishError
from skirmish.files.settings import Settings, load_settings, save_settings, settings_path


def test_settings_last():
    settings = Settings(ui_scale=1.5, mute=True, auto_presses=False, keys={"mute": "f9"})
    save_settings(settings)
    assert load_settings() == settings
    assert json.loads(settings_path().read_text())["format"] == 1


@pytest.mark.parametrize("damage", [b"", b"{", b"[1]", b"\xff\x00", b'{"a":' + b"[" * 9000])
def test_a_damaged_file_gives_the_defaults_and_can_be_saved_over(damage):
    settings_path().write_bytes(damage)
    assert load_settings() == Settings()
    save_settings(Settings(mute=True))
    assert load_settings().mute


def test_one_bad_value_does_not_spoil_the_others():
    settings_path().write_text('{"volume": 7, "ui_scale": "big", "mute": true, "keys": {"a": 1}}')
    assert load_settings() == Settings(mute=True)


def test_a_later_releases_entries_are_kept():
    settings_path().write_text('{"format": 2, "music": true, "volume": 0.2}')
    save_settings(load_settings())
    assert json.loads(settings_path().read_text())["music"] is True
    assert load_settings().volume == 0.2


def test_a_folder_that_cannot_be_written_is_named(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("SKIRMISH_HOME", str(home / "file" / "folder"))
    with pytest.raises(SkirmishError, match=r"settings\.json.*SKIRMISH_HOME"):
        save_settings(Settings())
