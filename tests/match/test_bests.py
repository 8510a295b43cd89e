import json
import re

import pytest

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.files import catalogue
from skirmish.files.bests import Best, bests_path, keep_if_best, read_bests
from skirmish.files.saves import read_saved
from skirmish.match.match import Match
from skirmish.resources import data_dir

NAME = "duck-and-troll"


def conceded(match):
    match.concede(match.humans[0])
    match.close()
    return read_bests()


def begun(players):
    battle = Battle(load_scenario(NAME).seated(players), 1)
    driver = Driver(battle, ["random", "random"])
    for _ in range(3):
        driver.step()
    return battle


def test_a_persons_battle_against_the_computer_counts():
    match = Match(Battle(load_scenario(NAME).seated(["human", "easy"]), 1))
    assert conceded(match) == {NAME: Best("lost", "easy", 0, 1)}


@pytest.mark.parametrize("players", [["human", "human"], ["normal", "human"]])
def test_other_seats_do_not_count(players):
    assert conceded(Match(Battle(load_scenario(NAME).seated(players), 1))) == {}


def test_other_rules_do_not_count():
    assert conceded(Match(Battle(load_scenario(NAME, {"morale": True}), 1))) == {}


def test_playing_on_from_a_replay_does_not_count():
    assert conceded(Match(begun(["human", "normal"]))) == {}


@pytest.mark.parametrize(
    ("saved_by", "seed", "counts"), [("human", None, 1), ("hard", None, 0), ("human", 5, 0)]
)
def test_a_save_counts_in_the_same_seats_on_the_same_dice(tmp_path, saved_by, seed, counts):
    path = Match(begun([saved_by, "normal"])).save(tmp_path / "a.skirmish").result()
    assert len(conceded(Match.resume(read_saved(path), ["human", "normal"], seed))) == counts


def test_only_a_better_result_replaces_the_last():
    ladder = [
        Best("lost", "hard", 0, 9),
        Best("drawn", "easy", 3, 9),
        Best("won", "easy", 0, 2),
        Best("won", "normal", 3, 5),
        Best("won", "normal", 1, 9),
        Best("won", "normal", 1, 8),
    ]
    for best in ladder:
        keep_if_best("ford", best)
        keep_if_best("ford", ladder[0])
        assert read_bests() == {"ford": best}


def test_a_later_releases_entries_and_a_damaged_file_are_kept():
    best = Best("won", "easy", 0, 2)
    bests_path().write_text('{"format": 2, "scenarios": {"siege": {"result": "epic"}}}')
    keep_if_best("ford", best)
    assert json.loads(bests_path().read_text())["scenarios"]["siege"] == {"result": "epic"}
    bests_path().write_text('{"scen')
    assert read_bests() == {}
    keep_if_best("ford", best)
    assert read_bests() == {"ford": best}
    assert bests_path().with_name("bests-damaged.json").read_text() == '{"scen'


def test_difficulties_follow_the_published_win_rates():
    manual = (data_dir("docs") / "balance.md").read_text(encoding="utf-8")
    rates = re.findall(r"(?m)^\| `([a-z-]+)` \| (?:red|the living) ([\d.]+)%", manual)
    assert catalogue.difficulties() == {
        name: "easy" if float(rate) > 60 else "hard" if float(rate) < 40 else "normal"
        for name, rate in rates
    }
