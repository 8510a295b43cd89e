"""A damaged, oversized or newer file is refused as it opens, in words."""

import random
import zipfile

import pytest

from skirmish.errors import SkirmishError
from skirmish.files.saves import limits, load, read_record
from tests.saves.battles import (
    PRESETS,
    edit,
    finished,
    first_event,
    members,
    played,
    repack,
    saved,
    scrap,
)
from tests.saves.mutation import mutate, use_fully


@pytest.fixture
def path(tmp_path):
    return saved(finished(), tmp_path)


def refusal(path):
    with pytest.raises(SkirmishError) as refused:
        load(path)
    assert str(refused.value).startswith(f"{path}: ")
    return str(refused.value)


def test_what_is_not_a_save(path, tmp_path):
    assert "cannot be read" in refusal(tmp_path / "missing.skirmish")
    assert "cannot be read" in refusal(tmp_path / ("long" * 100))
    assert "not a file" in refusal(tmp_path)
    repack(path, {"notes.txt": "shopping"})
    assert "no header.json" in refusal(path)
    path.write_bytes(b"")
    assert "not a whole zip" in refusal(path)


def test_a_newer_format_is_named_whatever_else_it_holds(path):
    repack(path, {"header.json": '{"format": 99, "release": "3.1"}'})
    assert 'newer Skirmish (format 99, release "3.1")' in refusal(path)


def test_keys_that_a_later_release_adds_are_passed_over(path):
    for member in members(path):
        edit(path, member, lambda document: document.update(weather=["fog"]))
    assert read_record(path) == finished().record()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda s: s["board"].update(width=90_000), "limit of 1,024 cells"),
        (lambda s: s.update(figures=s["figures"] * 501), "limit of 2,000 figures"),
        (lambda s: s["board"].update(width=4), "do not fill the board"),
        (lambda s: s["figures"][0]["character"].update(weapons=["ray"]), 'no weapon "ray"'),
        (lambda s: s["figures"][0].update(at=[2, 2]), '"A" has no room'),
        (lambda s: s["figures"][0]["character"].update(skill=10**9), 'the skill of "A"'),
        (lambda s: s["rules"].update(melee="os:system"), "$.rules.melee"),
    ],
)
def test_a_scenario_that_does_not_hang_together(path, change, cause):
    edit(path, "scenario.json", change)
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("tag", "change", "cause"),
    [
        ("moved", {"figure": "Nobody"}, '"Nobody", which is not in the scenario'),
        ("moved", {"path": [[9, 9]]}, "off the board"),
        ("moved", {"path": [[2, 2]]}, '"moved" event is impossible'),
        ("rolled", {"faces": [0]}, '"rolled" event is impossible'),
        ("discarded", {"place": []}, '"discarded" event is impossible'),
        ("ranked", {"standings": {"A": {"cards": [3]}}}, '"ranked" event is impossible'),
        ("round-began", {"round": 5}, '"round-began" event is impossible'),
    ],
)
def test_an_impossible_event_names_its_action(path, tag, change, cause):
    def plant(battle):
        number, event = first_event(battle, tag)
        event.update(change)
        return number

    number = edit(path, "battle.json", plant)
    assert f"action {number}: " in refusal(path)
    assert cause in refusal(path)


def test_nesting_stops_at_64_levels(path):
    def nested(levels):
        extra = b'{"extra":' + b"[" * (levels - 1) + b"]" * (levels - 1) + b","
        repack(path, contents | {"battle.json": extra + contents["battle.json"][1:]})
        return path

    contents = members(path)
    assert load(nested(64)).state == finished().state
    assert "limit of 64 levels" in refusal(nested(65))
    assert "limit of 64 levels" in refusal(nested(5000))


def test_size_is_measured_before_anything_is_unpacked_or_decoded(path, monkeypatch):
    contents = members(path)
    monkeypatch.setattr(limits, "MAX_UNPACKED", 2**20)
    repack(path, contents | {"art/0.png": bytes(2**20)})
    assert "unpacks to more than" in refusal(path)
    for piece in (b"[],", b"]]", b'"]"]'):
        repack(path, contents | {"battle.json": b"[" + piece * 30_000})
        assert "decodes to more than" in refusal(path)
    repack(path, contents, zipfile.ZIP_BZIP2)
    assert "not deflated" in refusal(path)


def test_a_battle_that_would_not_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", 1000)
    with pytest.raises(SkirmishError, match=r"not saved.*limit"):
        saved(finished(), tmp_path)
    assert not list(tmp_path.iterdir())


def test_damaged_bytes_are_refused_or_do_no_harm(path):
    whole, rng, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(300):
        damaged = bytearray(whole)
        # The zip's own tables, at the two ends, are where the surprises are.
        at = rng.choice([rng.randrange(len(whole)), rng.randrange(-220, 60)])
        if rng.random() < 0.1:
            del damaged[at:]
        else:
            damaged[at] ^= rng.randrange(1, 256)
        path.write_bytes(damaged)
        try:
            assert read_record(path) == finished().record()
        except SkirmishError:
            refused += 1
    assert refused > 150


@pytest.mark.parametrize("preset", PRESETS)
def test_damaged_json_is_refused_or_can_be_watched_and_played(preset, tmp_path):
    path = saved(played(scrap(preset), answers=22), tmp_path)
    whole, opened = path.read_bytes(), 0
    for seed in range(40):
        rng = random.Random(seed)
        path.write_bytes(whole)
        member = rng.choice(["battle.json", "battle.json", "scenario.json"])
        edit(path, member, lambda document, rng=rng: mutate(document, rng))
        try:
            load(path)
        except SkirmishError:
            continue
        use_fully(path)
        opened += 1
    assert 5 < opened < 35
