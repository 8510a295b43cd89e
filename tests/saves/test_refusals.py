"""A damaged, oversized or newer file is refused as it opens, in words."""

import random
import zipfile
from functools import cache
from itertools import count

import pytest

from skirmish.errors import SkirmishError
from skirmish.files.saves import limits, load, read_record
from skirmish.model import events as e
from tests.rules.everything import everything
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


@cache
def eventful():
    """A battle in which there have been shots, spells, a prize taken and arrivals."""
    wanted = {e.Loosed, e.SpellCast, e.PrizeTaken, e.Entered, e.Altered}
    battles = (played(everything(rounds=3), seed) for seed in count())
    return next(battle for battle in battles if wanted <= set(map(type, battle.events)))


def step(scenario, trigger, number):
    return scenario["triggers"][trigger]["steps"][number]["effect"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda s: s["spells"].pop("bolt"), 'no spell "bolt"'),
        (lambda s: s["traits"].pop("leader"), 'no trait "leader"'),
        (lambda s: s["spells"]["flame"].update(area=500), 'spell "flame": its area'),
        (lambda s: s["spells"]["bolt"]["effects"][0]["dice"].update(count=9), "impossible"),
        (lambda s: s["spells"]["haste"]["effects"][1]["status"].update(move=99), "its `move`"),
        (lambda s: s["weapons"]["bow"].update(range=900), 'the range of weapon "bow"'),
        (lambda s: s["board"]["terrains"][0].update(height=300), "the height of"),
        (lambda s: s["board"]["terrains"][0].update(facing="glass"), "unknown facing"),
        (lambda s: s["prizes"][0].update(cell=[50, 0]), '"the idol" is off the board'),
        (lambda s: s["triggers"][2]["when"]["whom"].update(zone=None), "event 3: no zone"),
        (lambda s: step(s, 1, 0)["placement"].update(side="pink"), 'event 2: no side is "pink"'),
        (lambda s: step(s, 3, 0).update(traits=["x"]), 'event 4: there is no trait "x"'),
        (lambda s: step(s, 6, 0)["objectives"][0].update(figure="Z"), 'no figure "Z" to escort'),
    ],
)
def test_spells_traits_and_triggers_that_do_not_hang_together(tmp_path, change, cause):
    path = saved(eventful(), tmp_path)
    edit(path, "scenario.json", change)
    assert cause in refusal(path)


def test_an_objective_may_name_a_figure_that_is_yet_to_arrive(tmp_path):
    path = saved(played(everything(), answers=0), tmp_path)
    aims = [{"kind": "slay", "figure": "Orc 2"}]
    edit(path, "scenario.json", lambda s: s["sides"][0].update(objectives=aims))
    assert use_fully(path).state.side("red").objectives[0].figure == "Orc 2"


@pytest.mark.parametrize(
    ("tag", "change"),
    [
        ("set-off", lambda event: event["due"].update(trigger=-1)),
        ("loosed", lambda event: event.update(weapon="fists")),
        ("spell-cast", lambda event: event.update(figure="A")),
        ("mist-rose", lambda event: event.update(rounds=0)),
        ("prize-taken", lambda event: event.update(event="prize-dropped")),
        ("altered", lambda event: event["character"].update(size="huge")),
        ("terrain-changed", lambda event: event.update(event="door-swung", figure="A")),
        ("round-began", lambda event: event.update(event="due-taken", fires=True)),
    ],
)
def test_impossible_events_of_shots_spells_and_triggers(tmp_path, tag, change):
    path = saved(eventful(), tmp_path)
    edit(path, "battle.json", lambda battle: change(first_event(battle, tag)[1]))
    assert "event is impossible there" in refusal(path)


@pytest.mark.parametrize("member", ["battle.json", "scenario.json"])
def test_a_damaged_battle_with_everything_is_refused_or_can_be_played(member, tmp_path):
    path = saved(played(everything(), answers=30), tmp_path)
    whole, opened = path.read_bytes(), 0
    for seed in range(16):
        path.write_bytes(whole)
        edit(path, member, lambda document, seed=seed: mutate(document, random.Random(seed)))
        try:
            load(path)
        except SkirmishError:
            continue
        use_fully(path, answers=8)
        opened += 1
    assert 0 < opened < 16
