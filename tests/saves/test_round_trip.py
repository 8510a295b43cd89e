import errno
import json
import os
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

import skirmish
from skirmish.engine.battle import RESTARTED, Battle
from skirmish.engine.verify import first_discrepancy
from skirmish.errors import SkirmishError
from skirmish.files.saves import load, read_header, read_record, save
from skirmish.files.saves.writing import Writer
from skirmish.model.events import Answered
from skirmish.resources import data_dir
from tests.saves.battles import PRESETS, edit, finished, members, played, saved, scrap


@pytest.mark.parametrize("preset", PRESETS)
def test_saved_and_loaded_at_every_decision_a_battle_ends_as_the_unbroken_one(preset, tmp_path):
    unbroken = finished(preset)
    battle = Battle(unbroken.scenario, unbroken.seed)
    for event in unbroken.events:
        if isinstance(event, Answered):
            loaded = load(saved(battle, tmp_path))
            assert (loaded.state, loaded.notices) == (battle.state, ())
            assert list(loaded.decision.options) == list(battle.decision.options)
            battle = loaded
            battle.answer(event.option)
    assert battle.result is not None
    assert battle.record() == unbroken.record()


def test_a_save_carries_its_map_and_opens_without_it(tmp_path):
    folder = tmp_path / "authoring"
    shutil.copytree(data_dir("assets") / "tiles", folder / "assets" / "tiles")
    shutil.copytree(data_dir("maps"), folder / "maps")
    battle = played(skirmish.load_scenario(folder / "maps" / "arena.tmx"), answers=5)
    path = saved(battle, tmp_path)
    shutil.rmtree(folder)
    assert battle.scenario.art.images
    assert load(path).scenario == battle.scenario
    assert load(path).scenario.art.images


def test_the_members_are_plain_json_and_the_same_battle_gives_the_same_bytes(tmp_path):
    path = saved(finished(), tmp_path)
    documents = {name: json.loads(content) for name, content in members(path).items()}
    assert list(documents) == ["header.json", "battle.json", "scenario.json"]
    assert documents["header.json"]["format"] == 3
    assert saved(load(path), tmp_path, "again").read_bytes() == path.read_bytes()


def test_the_header_sums_up_the_battle(tmp_path):
    battle = finished()
    header = read_header(saved(battle, tmp_path))
    assert (header.round, header.actions) == (battle.state.round, battle.action_count)
    assert (header.finished, header.winner) == (True, battle.result.winner)


@pytest.mark.parametrize("seed", [0, -7, 2**200])
def test_any_seed_lasts(seed, tmp_path):
    battle = played(scrap(), seed, answers=3)
    assert load(saved(battle, tmp_path)).record() == battle.record()


@pytest.mark.parametrize("line", ['"[[{\\' * 100, "剣 🗡\n\x00"])
def test_any_narration_lasts(line, tmp_path):
    battle = Battle(scrap(), 1)
    battle.answer(battle.decision.options[0], line)
    assert load(saved(battle, tmp_path)).events == battle.events


def test_half_a_character_does_not_lose_the_battle(tmp_path):
    battle = Battle(scrap(), 1)
    battle.answer(battle.decision.options[0], "caf\udce9")
    loaded = load(saved(battle, tmp_path))
    assert [e.narration for e in loaded.events if isinstance(e, Answered)] == ["caf?"]


def test_a_writer_forgets_what_was_undone():
    battle, writer = Battle(scrap(), 1), Writer()
    for choice in (0, -1):
        before = battle.action_count
        while battle.action_count == before:
            battle.answer(battle.decision.options[choice])
        assert writer.members(battle.record()) == Writer().members(battle.record())
        while battle.can_undo():
            battle.undo()


def test_a_battle_played_on_with_new_dice_saves_and_verifies(tmp_path):
    branch = Battle.resume(finished().record(), at=8, seed=99)
    while branch.decision:
        branch.answer(branch.decision.options[0])
    record = read_record(saved(branch, tmp_path))
    assert record == branch.record()
    assert first_discrepancy(record) is None


def test_an_unfinished_action_that_no_longer_fits_starts_again_with_a_notice(tmp_path):
    battles = (played(scrap(), answers=count) for count in range(30))
    path = saved(next(b for b in battles if b.decision.kind == "defence"), tmp_path)
    edit(path, "battle.json", lambda battle: battle["pending"]["events"].reverse())
    loaded = load(path)
    assert loaded.notices == (RESTARTED,)
    assert loaded.decision.kind == "act"


def test_a_seat_that_names_code_is_never_imported(tmp_path, monkeypatch):
    (tmp_path / "house_bot.py").write_text("class Bot: pass")
    monkeypatch.syspath_prepend(tmp_path)
    scenario = scrap()
    sides = (replace(scenario.sides[0], player="house_bot:Bot"), scenario.sides[1])
    path = saved(Battle(replace(scenario, sides=sides), 1), tmp_path)
    battle = load(path)
    assert battle.scenario.sides[0].player == "normal"
    assert read_record(path).scenario.sides[0].player == "normal"
    assert "house_bot:Bot" in battle.notices[0]
    assert "house_bot" not in sys.modules


def test_opening_writes_nowhere_and_needs_no_pygame(tmp_path, home):
    path = saved(Battle(skirmish.load_scenario("ford"), 1), tmp_path)
    script = (
        "import os, sys, skirmish; battle = skirmish.load(sys.argv[1]); print(os.listdir());"
        "skirmish.save(battle, 'again'); print({'pygame', 'pytmx'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script, path], cwd=tmp_path, capture_output=True)
    assert ran.stdout.decode().splitlines() == ["['battle.skirmish']", "set()"], ran.stderr
    assert not list(home.iterdir())


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    path = saved(played(scrap(), answers=2), tmp_path)
    old = path.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SkirmishError, match=r"battle.skirmish.*No space left.*Free some space"):
        save(finished(), path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == old


@pytest.mark.parametrize("name", [".", "file/inside", "nul\0"])
def test_an_impossible_path_is_refused(name, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SkirmishError, match="was not saved"):
        save(finished(), tmp_path / name)
