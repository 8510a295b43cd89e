"""A server's dice: the recipe, what is kept secret, and the faults that `--verify` must find."""

import hmac
import json
from functools import cache
from hashlib import sha256
from itertools import islice

import pytest

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.engine.fair import FairStream
from skirmish.engine.secrets import record_seen_by
from skirmish.engine.verify import broken_pledge, first_discrepancy
from skirmish.errors import SkirmishError
from skirmish.files.saves import load
from skirmish.model.dice import Dice
from tests.saves.battles import edit, first_event, members, saved, scrap
from tests.staging import random_play

SECRET, OTHER = "5e" * 32, "07" * 32
ADDED = {"red": "aa" * 32, "blue": "bb" * 32}


def play(battle, answers=None):
    for _ in islice(random_play(battle, 1), answers):
        pass
    return battle


@cache
def whole():
    return play(Battle.pledged(scrap(), SECRET, ADDED))


def begun():
    return play(Battle.pledged(scrap(), SECRET, ADDED), 12)


def verify(capsys, path):
    status = main(["replay", str(path), "--verify", "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_the_dice_follow_the_manuals_recipe():
    key = hmac.digest(bytes.fromhex(SECRET), bytes.fromhex("bb" * 32 + "aa" * 32), "sha256")
    numbers = [int.from_bytes(hmac.digest(key, b"%d 0" % n, "sha256")[:8]) for n in range(9)]
    assert FairStream(SECRET, ADDED).faces(Dice(9, 20)) == tuple(n % 20 + 1 for n in numbers)


def test_no_face_is_favoured_even_where_a_remainder_would_favour_it_twice_over():
    sides = 3 * 2**62  # a bare remainder would put half of all rolls in the lowest third
    faces = FairStream(SECRET, ADDED).faces(Dice(3000, sides))
    assert sum(face <= sides // 3 for face in faces) / 3000 == pytest.approx(1 / 3, abs=0.03)


def test_the_secret_and_each_contribution_change_the_dice():
    sources = [(SECRET, ADDED), (OTHER, ADDED), *((SECRET, ADDED | {s: OTHER}) for s in ADDED)]
    assert len({FairStream(*source).faces(Dice(20, 20)) for source in sources}) == 4


def test_an_unfinished_battle_gives_away_neither_secret_nor_seed(tmp_path):
    battle = begun()
    text = b"".join(members(saved(battle, tmp_path)).values()).decode()
    assert sha256(bytes.fromhex(SECRET)).hexdigest() in text
    assert SECRET not in text
    assert str(battle.seed) not in text


def test_only_the_secret_resumes_the_same_dice():
    battle = begun()
    record = battle.record()
    with pytest.raises(SkirmishError, match="not pledged on that secret"):
        Battle.resume(record, secret=OTHER)
    resumed = play(Battle.resume(record, secret=SECRET))
    assert resumed.record() == play(battle).record()
    assert resumed.record().pledge.secret == SECRET


def test_playing_on_takes_new_dice_and_still_verifies(tmp_path):
    record = whole().record()
    first, second = (Battle.resume(record, at=5).record() for _ in range(2))
    assert first.reseeds[5] != second.reseeds[5]
    assert (broken_pledge(first), first_discrepancy(first)) == (None, None)
    assert record_seen_by(None, first).pledge.secret is None
    assert load(saved(whole(), tmp_path)).record() == record


def test_verify_says_that_the_dice_kept_to_the_commitment(tmp_path, capsys):
    path = saved(whole(), tmp_path)
    status, summary = verify(capsys, path)
    commitment = sha256(bytes.fromhex(SECRET)).hexdigest()
    assert status == 0
    assert summary["fair_dice"] == {
        "commitment": commitment,
        "contributions": ADDED,
        "secret": SECRET,
        "actions": whole().action_count,
        "verified": True,
    }
    main(["replay", str(path), "--verify"])
    assert commitment in capsys.readouterr().out


def _other_face(battle):
    roll = first_event(battle, "rolled")[1]
    roll["faces"][0] = roll["faces"][0] % roll["dice"]["sides"] + 1


def _other_card(battle):
    cards = next(iter(first_event(battle, "ranked")[1]["standings"].values()))["cards"]
    cards[-1] = (cards[-1] + 1) % 52


def _other_source(battle):
    """A whole new pledge that agrees with itself, and not with the dice."""
    stream = FairStream(OTHER, ADDED)
    battle["seed"] = stream.seed
    battle["pledge"] |= {"secret": OTHER, "commitment": stream.pledge.commitment}


@pytest.mark.parametrize(
    "fault",
    [
        lambda battle: battle["pledge"].update(secret=OTHER),
        lambda battle: battle["pledge"].update(secret=None),
        lambda battle: battle["pledge"].update(commitment=OTHER),
        lambda battle: battle["pledge"]["contributions"].update(red=OTHER),
        lambda battle: battle["pledge"]["contributions"].pop("red"),
        lambda battle: battle.update(seed=1),
        _other_face,
        _other_card,
        _other_source,
    ],
)
def test_verify_finds_a_planted_fault(fault, tmp_path, capsys):
    path = saved(whole(), tmp_path)
    edit(path, "battle.json", fault)
    status, summary = verify(capsys, path)
    assert (status, summary["verified"], summary["fair_dice"]["verified"]) == (1, False, False)
