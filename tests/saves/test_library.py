"""Autosaves, and the saves in the user folder."""

import errno
import os
import random
import tempfile
import threading

import pytest

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.saves import Autosaver, autosave, library, writing
from tests.saves.battles import finished, played, scrap
from tests.saves.killing import decisions_lost


def answer(battle):
    battle.answer(battle.decision.options[0])


def dated(battle, name, seconds):
    path = saves.path_for(name)
    saves.save(battle, path)
    os.utime(path, (seconds, seconds))
    return path


def test_updates_do_not_wait_for_a_slow_disk_and_the_last_one_wins(monkeypatch):
    disk, written, write = threading.Event(), [], writing.write_atomically

    def slowly(path, content):
        assert disk.wait(10)
        written.append(write(path, content))

    monkeypatch.setattr(writing, "write_atomically", slowly)
    battle = Battle(scrap(), 1)
    saver = Autosaver(battle)
    for _ in range(5):
        answer(battle)
        saver.update()
    assert not saver.settled
    disk.set()
    assert saves.load(saver.wait()).record() == battle.record()
    assert len(written) == 2


def test_a_folder_that_cannot_be_written_is_told_once_and_tried_again(home):
    (home / "autosaves").touch()
    battle = Battle(scrap(), 1)
    saver = Autosaver(battle)
    assert saver.flush() is None
    assert "play goes on" in saver.trouble()
    assert (saver.flush(), saver.trouble()) == (None, None)
    (home / "autosaves").unlink()
    assert saves.load(saver.flush()).state == battle.state


def test_the_oldest_autosaves_make_room_and_named_saves_stay(monkeypatch):
    monkeypatch.setattr(autosave, "BATTLES_KEPT", 3)
    named, paths = dated(finished(), "Keep me", 1), []
    for seed in range(5):
        paths.append(Autosaver(Battle(scrap(), seed)).wait())
        os.utime(paths[-1], (100 + seed, 100 + seed))
    assert [entry.path for entry in saves.entries()] == [*paths[:1:-1], named]


def test_a_continued_battle_keeps_its_autosave_and_a_branch_gets_its_own():
    path = Autosaver(played(scrap(), answers=12)).wait()
    battle = saves.load(path)
    saver = Autosaver(battle)
    answer(battle)
    assert saver.flush() == path
    original = path.read_bytes()
    branch = Battle.resume(battle.record(), at=2)
    assert Autosaver(branch).wait() != path
    assert path.read_bytes() == original


def test_a_killed_game_leaves_an_autosave_at_most_one_decision_old(tmp_path):
    rng = random.Random(1)
    for seed in "12":
        arguments = ["play", "ford", "--players", "random", "--seed", seed, "--text"]
        assert decisions_lost(tmp_path / seed, arguments, rng, most=20) in (0, 1)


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


def test_naming_keeps_an_autosave_and_never_replaces_a_save():
    taken, path = dated(finished(), "Taken", 1), Autosaver(Battle(scrap(), 1)).wait()
    with pytest.raises(SkirmishError, match="Choose another name"):
        library.rename(path, "Taken")
    library.rename(path, "Mine")
    library.delete(taken)
    assert [(entry.name, entry.automatic) for entry in saves.entries()] == [("Mine", False)]


def test_a_battle_that_cannot_be_autosaved_is_rescued_elsewhere(home, tmp_path, monkeypatch):
    (home / "autosaves").touch()
    battle = played(scrap(), answers=5)
    saver = Autosaver(battle)
    monkeypatch.setattr(tempfile, "tempdir", str(home / "autosaves"))
    with pytest.raises(SkirmishError, match="nor in a temporary folder"):
        saver.rescue()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert saves.load(saver.rescue()).state == battle.state
    assert saver.rescue() == saver.rescue()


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
        saves.quick_save(finished())
    assert ("Free some" in str(refusal.value)) == (number == errno.ENOSPC)
