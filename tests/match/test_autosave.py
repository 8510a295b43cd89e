"""One battle has one autosave, which nothing but that battle replaces."""

import errno
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from skirmish import SkirmishError, load_scenario
from skirmish.files import saves
from skirmish.files.saves import growing, journal, library
from skirmish.files.saves.reading import CUT_SHORT
from skirmish.match.autosave import BRANCHED
from skirmish.model.options import Go
from skirmish.rules.acts import Move
from tests.match.playing import answers_in, asked, begun, holds, play, resumed
from tests.saves.battles import members, repack, scrap
from tests.saves.killing import answers_lost
from tests.saves.make_fixtures import FIXTURES


def files():
    return sorted(entry.path for entry in saves.entries())


@pytest.mark.parametrize("scenario", [scrap(), "ford"], ids=["text", "tiled"])
def test_a_battle_played_across_sittings_leaves_one_file_and_is_not_offered_again(scenario):
    match = begun(load_scenario(scenario) if scenario == "ford" else scenario)
    quick = play(match, 3).save().result()
    path = play(match, 3).close()
    for answers in (5, 10_000):
        assert saves.latest_unfinished().path == path
        assert play(resumed(path), answers).close() == path
    assert files() == [path, quick]
    assert saves.latest_unfinished() is None
    library.delete(next(saves.entries()))
    assert (files(), saves.latest_unfinished()) == ([quick], None)


def test_no_start_is_kept_until_a_person_has_answered_and_no_played_battle_is_deleted():
    played = [play(begun(seed=1), 1).close() for _ in range(35)]
    for players in (("human", "normal"), ("normal", "human")):
        assert play(begun(players=players), 0).close() is None
    assert files() == sorted(played)
    assert saves.load(play(begun(players=("easy", "easy")), 0).close()).result


def test_looking_at_a_save_writes_nothing(tmp_path):
    path = play(begun(), 5).save(tmp_path / "mine.skirmish").result()
    before = {each: each.stat() for each in (path, *files())}
    assert [play(resumed(each), 0).close() for each in before] == list(before)
    assert {each: each.stat().st_mtime_ns for each in (path, *files())} == {
        each: status.st_mtime_ns for each, status in before.items()
    }


def test_an_idle_game_does_not_undo_the_work_of_one_that_plays_on():
    idle = play(begun(), 4)
    also_idle, busy = resumed(idle.path), play(resumed(idle.path), 6)
    for match in (busy, idle, also_idle):
        match.close()
    assert files() == [busy.path]
    assert holds(busy.path, busy)


def test_two_games_that_both_play_on_keep_a_battle_each():
    path = play(begun(), 4).close()
    first, second = resumed(path), resumed(path)
    for _ in range(3):
        play(first, 1, seed=1), play(second, 1, seed=5)
    assert (first.notice(), second.notice(), second.notice()) == (None, BRANCHED, None)
    assert files() == sorted([first.close(), second.close()])
    assert holds(path, first)
    assert holds(second.path, second)


def test_going_back_to_an_earlier_save_or_on_new_dice_leaves_the_autosave_alone():
    match = play(begun(), 4)
    early = match.save().result()
    path = play(match, 6).close()
    branches = [play(resumed(early), 2), play(resumed(path, seed=9), 2)]
    assert len({path, *(branch.close() for branch in branches)}) == 3
    assert holds(path, match)


def test_a_save_that_is_up_to_date_goes_on_in_its_battles_autosave():
    match = play(begun(), 4)
    quick, path = match.save().result(), match.close()
    assert play(resumed(quick, players=("human", "easy")), 2).close() == path


def test_a_quick_save_replaces_its_own_battles_and_never_anothers():
    one, other = play(begun(), 2), play(begun(), 2)
    first, second = one.save().result(), other.save().result()
    assert first != second
    assert play(one, 2).save().result() == first
    again = play(resumed(other.close()), 3)
    assert again.save().result() == second
    assert holds(first, one)
    assert holds(second, again)
    assert (one.would_lose(first), one.would_lose(second)) == (False, True)


@pytest.mark.parametrize("folder", [library.autosave_folder, saves.save_folder])
def test_a_format_1_battle_is_known_again_after_it_has_been_played_on(folder):
    folder().mkdir()
    old = Path(shutil.copy(FIXTURES / "format-1/act.skirmish", folder()))
    os.utime(old, (1, 1))
    path = play(resumed(old)).close()
    assert files() == sorted({old, path})
    assert (path == old) == (folder is library.autosave_folder)
    assert saves.latest_unfinished() is None


def test_a_stale_twin_that_format_1_left_of_a_finished_battle_is_not_offered():
    library.autosave_folder().mkdir()
    twin, over = (library.autosave_folder() / f"{name}.skirmish" for name in ("twin", "over"))
    shutil.copy(FIXTURES / "format-1/finished.skirmish", over)
    old = members(over)
    start, first, *_ = old["battle.json"].splitlines()
    begun_only = start + first.rstrip(b",") + b'],"pending":{"events":[],"drawn":99}}'
    header = old["header.json"].replace(b'"finished": true', b'"finished": false')
    repack(twin, old | {"battle.json": begun_only, "header.json": header})
    assert saves.load(twin).decision
    os.utime(twin, (1, 1))
    assert saves.latest_unfinished() is None


def test_a_disk_that_fills_and_clears_by_turns_is_told_once_and_spoils_nothing(monkeypatch):
    def half(file, content):
        file.write(content[:9])
        raise OSError(errno.ENOSPC, "No space left on device")

    match = play(begun(), 1)
    monkeypatch.setattr(growing, "write_through", half)
    for _ in range(5):
        assert saves.load(play(match, 1).path).notices == ()
    assert "Free some space" in match.notice()
    assert match.notice() is None
    assert holds(match.close(), match)


def test_the_file_is_whole_by_itself_after_every_answer_and_undo(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "LONGEST", 2_000)
    match, rng, rewrites = play(begun(), 1), random.Random(3), set()
    while seat := asked(match):
        copy = shutil.copy(match.path, tmp_path)
        assert holds(copy, match)
        assert saves.read_header(copy).actions == len(saves.read_record(copy).actions)
        rewrites.add(members(copy)["battle.json"])
        if seat.may_undo and rng.random() < 0.2:
            seat.undo()
        else:
            seat.answer([rng.choice(seat.view.decision.options)])
    assert 2 < len(rewrites) < answers_in(match.seats[None].view.events) / 4


def test_a_journal_cut_or_spoilt_anywhere_opens_at_an_earlier_answer(tmp_path):
    match = play(begun(), 1)
    start = match.path.stat().st_size
    content, copy = play(match, 3).path.read_bytes(), tmp_path / "cut.skirmish"
    whole, reached = saves.read_record(match.path).events, set()
    for end in range(start, len(content), 7):
        for damaged in (
            content[:end],
            content[:end] + bytes([content[end] ^ 4]) + content[end + 1 :],
        ):
            copy.write_bytes(damaged)
            events = saves.read_record(copy).events
            assert events == whole[: len(events)]
            reached.add(answers_in(events))
        assert saves.load(copy).notices == (CUT_SHORT,)
    assert reached == {1, 2, 3}


def test_leaving_turns_the_autosave_into_a_plain_zip(tmp_path):
    match = play(begun(), 6)
    copy = match.save(tmp_path / "copy.skirmish").result()
    assert match.path.read_bytes() != copy.read_bytes()
    assert match.close().read_bytes() == copy.read_bytes()


def test_a_battle_writes_its_art_twice_and_not_at_every_answer(monkeypatch):
    rewrites, write = [], growing.write_atomically
    monkeypatch.setattr(growing, "write_atomically", lambda *a: rewrites.append(write(*a)))
    play(begun(load_scenario("ford"))).close()
    assert len(rewrites) == 2


def test_no_answer_is_given_until_the_last_is_on_the_disk(monkeypatch):
    disk, write = threading.Event(), growing.write_atomically
    monkeypatch.setattr(growing, "write_atomically", lambda *a: disk.wait(10) and write(*a))
    match = begun(load_scenario("ford"))
    seat = asked(match)
    trial = seat.view.imagine(random.Random(0))
    trial.answer(Move())
    assert isinstance(trial.decision.options[0], Go)
    seat.answer([Move(), trial.decision.options[0]])
    assert not (match.advance() or match.waits_for_human)
    assert answers_in(seat.view.events) == 1
    disk.set()
    assert answers_in(saves.load(match.close()).events) == 2


def test_a_folder_that_cannot_be_written_is_told_once_and_tried_again(home):
    (home / "autosaves").touch()
    match = play(begun(), 3)
    assert "play goes on" in match.notice()
    assert (match.notice(), match.path) == (None, None)
    (home / "autosaves").unlink()
    assert holds(match.close(), match)


def test_a_battle_that_cannot_be_autosaved_is_rescued_elsewhere(home, tmp_path, monkeypatch):
    (home / "autosaves").touch()
    match = play(begun(), 5)
    monkeypatch.setattr(tempfile, "tempdir", str(home / "autosaves"))
    with pytest.raises(SkirmishError, match="nor in a temporary folder"):
        match.close()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert holds(match.close(), match)
    assert match.close() == match.close()


def test_an_autosave_that_is_deleted_in_play_comes_back_with_the_next_answer():
    match = play(begun(), 3)
    match.path.unlink()
    assert holds(play(match, 1).path, match)


@pytest.mark.parametrize("front_end", [[], ["--text"]], ids=["window", "terminal"])
def test_a_killed_game_has_lost_at_most_its_last_answer(tmp_path, front_end):
    arguments = ["play", "ford", "--players", "human,random", "--seed", "1", *front_end]
    assert answers_lost(tmp_path, arguments, random.Random(1), most=20) in (0, 1)


def test_two_real_games_share_a_user_folder_without_loss():
    path = play(begun(load_scenario("ford"), players=("human", "easy")), 2).close()
    command = [sys.executable, "-m", "skirmish", "play", "--text", path]
    games = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    for game in games:  # both have read the file before either answers
        assert game.stdout.readline()
    for name, game in zip("AB", games, strict=True):
        game.stdin.write(f"say {name}\n1\nsay {name}\n1\n" * 10 + "save\n")
        game.stdin.close()
    for game in games:
        game.stdout.read()
        assert game.wait() == 0
    spoken = [
        (each.parent.name, {getattr(e, "narration", "") for e in saves.read_record(each).events})
        for each in files()
    ]
    assert sorted((folder, "".join(lines)) for folder, lines in spoken) == [
        (folder, name) for folder in ("autosaves", "saves") for name in "AB"
    ]
