"""The saves in the user folder."""

import errno
import os
import tempfile

import pytest

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.saves import library, writing
from tests.saves.battles import finished, played, scrap


def dated(battle, name, seconds):
    path = saves.path_for(name)
    saves.save(battle, path)
    os.utime(path, (seconds, seconds))
    return path


def test_the_battle_to_continue_is_the_newest_that_is_unfinished_and_opens():
    assert saves.latest_unfinished() is None
    dated(played(scrap(), answers=1), "older", 100)
    newer = dated(played(scrap(), answers=9), "newer", 200)
    dated(finished(), "over", 300)
    saves.path_for("damaged").write_text("PK")
    assert saves.latest_unfinished().path == newer
    assert [bool(entry.fault) for entry in saves.entries()] == [True, False, False, False]


@pytest.mark.parametrize("name", ["../../up", "a/b\\c:d", "", "...", "con", "x" * 999, "剣\n\0"])
def test_any_name_stays_in_the_folder(name):
    saves.save(finished(), saves.path_for(name))
    (entry,) = saves.entries()
    assert entry.path.parent == saves.save_folder()


def test_naming_moves_an_autosave_and_never_replaces_a_save():
    dated(finished(), "Taken", 1)
    path = library.autosave_folder() / "auto.skirmish"
    saves.save(finished(), path)
    with pytest.raises(SkirmishError, match="Choose another name"):
        library.rename(path, "Taken")
    library.rename(path, "Mine")
    assert library.delete(list(saves.entries())[-1])
    assert [(entry.name, entry.automatic) for entry in saves.entries()] == [("Mine", False)]


def test_a_file_that_has_changed_since_it_was_listed_is_not_deleted():
    path = dated(played(scrap(), answers=1), "Mine", 1)
    (listed,) = saves.entries()
    saves.save(played(scrap(), answers=2), path)
    assert not library.delete(listed)
    assert path.exists()


def test_the_terminal_says_where_it_rescued_a_battle(home, tmp_path, monkeypatch, capsys):
    (home / "autosaves").touch()
    saves.save(Battle(scrap(), 1), tmp_path / "begun.skirmish")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    main(["play", str(tmp_path / "begun.skirmish"), "--text", "--players", "random,random"])
    (spare,) = tmp_path.glob("skirmish-*/*")
    assert str(spare) in capsys.readouterr().out


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))
    saves.save(finished(), "~/mine.skirmish")
    assert (tmp_path / "me" / "mine.skirmish").exists()
    assert saves.load("~/mine.skirmish").state == finished().state


@pytest.mark.parametrize(
    ("number", "mend"),
    [(errno.ENOSPC, "some space"), (errno.ENAMETOOLONG, "another name"), (errno.EROFS, "written")],
)
def test_the_mend_fits_the_failure(monkeypatch, number, mend):
    def fail(path, content):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(writing, "write_atomically", fail)
    with pytest.raises(SkirmishError, match=mend) as refusal:
        saves.save(finished(), saves.path_for("Mine"))
    assert ("Free some" in str(refusal.value)) == (number == errno.ENOSPC)
