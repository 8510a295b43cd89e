import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import skirmish
from skirmish.bots.driver import Driver
from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.engine.secrets import state_seen_by
from skirmish.engine.standpoint import Standpoint
from skirmish.files.saves.writing import Writer
from skirmish.files.scenario import scenario_from
from skirmish.model.decisions import Kind


def brawl(**more):
    def side(name, column):
        return {"figures": [{"name": name, "profile": "swordsman", "skill": 4, "at": [column, 1]}]}

    board = {"rows": ["....."] * 3}
    return scenario_from({"board": board, "sides": [side("Ann", 1), side("Bo", 2)], **more})


def saved(battle, path):
    skirmish.save(battle, path)
    return path


def played_until(battle, condition):
    driver = Driver(battle, ["normal", "normal"])
    while not condition(battle):
        assert driver.step()
    return battle


@pytest.fixture
def maimed(tmp_path):
    """Bo has 1 health left, and stands in water."""
    do = [{"harm": 7, "on": "Bo"}, {"terrain": "water", "at": [2, 1]}]
    return saved(Battle(brawl(events=[{"when": "start", "do": do}]), 1), tmp_path / "m.skirmish")


def odds(capsys, *arguments):
    assert main(["odds", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_odds_are_those_of_the_same_position_written_as_a_scenario(maimed, tmp_path, capsys):
    (written := tmp_path / "written.toml").write_text("""
        board = { rows = [".....", "..~..", "....."] }
        [[sides]]
        figures = [{ name = "Ann", profile = "swordsman", skill = 4, at = [1, 1] }]
        [[sides]]
        figures = [{ name = "Bo", profile = "swordsman", skill = 4, at = [2, 1], wounds = 7 }]
    """)
    for pair in (("Ann", "Bo"), ("Bo", "Ann")):
        now = odds(capsys, maimed, *pair)
        assert now == odds(capsys, written, *pair) != odds(capsys, maimed, *pair, "--at", 0)


def test_games_go_on_from_the_wounds_and_count_only_later_deeds(run, maimed):
    found = run("simulate", maimed, "--games", 40)
    assert found["wins"]["red"] >= 30  # about 35 are to be expected, and 20 with no wounds
    assert found["figures"][1]["taken"] == found["figures"][1]["out"]  # it had 1 to lose


@pytest.mark.parametrize("rules", ["skirmish", "classic", {"initiative": "declared"}])
def test_an_imagined_battle_looks_like_the_real_one_at_every_decision(rules):
    battle = Battle(brawl(rules=rules, rounds=4), 2)
    driver = Driver(battle, ["easy", "easy"])
    while battle.decision:
        imagined = Standpoint.of(battle.record()).imagine(0)
        assert state_seen_by(None, imagined.state) == state_seen_by(None, battle.state)
        assert imagined.decision.kind is battle.decision.kind
        driver.step()


def test_no_secret_reaches_the_results(run, tmp_path, capsys):
    """Saves that differ only in the face-down aim or the dice to come."""
    battle = played_until(Battle(brawl(), 1), lambda battle: battle.decision.kind is Kind.AIM)
    records = []
    for aim in battle.decision.options[:2]:
        twin = battle.fork()
        twin.answer(aim)
        assert twin.decision.kind is Kind.DEFENCE
        records.append(twin.record())
    records.append(replace(records[0], seed=99))
    results = []
    for record in records:
        Writer().write(record, path := tmp_path / "a.skirmish")
        results.append((run("simulate", path, "--games", 6), odds(capsys, path, "Ann", "Bo")))
    assert results[0] == results[1] == results[2]
    imagined = [Standpoint.of(records[0]).imagine(seed) for seed in range(12)]
    for name in ("Ann", "Bo"):
        assert len({each.state.figures[name].standing.cards for each in imagined}) > 1


def test_a_bot_that_a_save_names_is_never_imported(run, tmp_path):
    battle = Battle(brawl().seated(["planted:Bot", "easy"]), 1)
    found = run("simulate", saved(battle, tmp_path / "a.skirmish"), "--games", 1)
    assert found["players"] == ["normal", "easy"]


def test_what_a_save_cannot_do_is_refused(run, maimed, tmp_path, capsys):
    assert "Leave out --rules" in run("simulate", maimed, "--rules", "crt", status=2)
    assert "--save" in run("simulate", maimed, "--save", tmp_path / "games", status=2)
    assert "outside this battle" in run("simulate", maimed, "--at", -1, status=2)
    assert "needs a saved battle" in run("simulate", "ford", "--at", 1, status=2)
    battle = played_until(skirmish.load(maimed), lambda battle: battle.result)
    over = saved(battle, tmp_path / "over.skirmish")
    assert "is over" in run("simulate", over, status=2)
    assert run("simulate", over, "--at", 2, "--games", 2)["games"] == 2
    assert main(["odds", str(over), "Ann", "Bo"]) == 2
    assert "no longer on the board (out)" in capsys.readouterr().err


def test_a_save_of_the_first_format_plays_on(run):
    fixtures = sorted((Path(__file__).parents[1] / "saves/fixtures/format-1").glob("*.skirmish"))
    assert run("simulate", fixtures[0], "--at", 3, "--games", 1, "--players", "easy")["games"] == 1
