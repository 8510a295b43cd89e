import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from scipy.stats import binomtest

import skirmish
from skirmish.cli import main
from skirmish.engine.verify import first_discrepancy
from skirmish.lab.batch.games import fixtures
from skirmish.lab.batch.intervals import share
from skirmish.lab.batch.keeping import save_game


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_totals_the_csv_and_the_saves_tell_one_story(run, duel, tmp_path):
    found = run(
        "simulate", duel, "--games", 6, "--csv", tmp_path / "g.csv", "--save", tmp_path / "s"
    )
    saves = [skirmish.load(path) for path in sorted((tmp_path / "s").iterdir())]
    rows = rows_of(tmp_path / "g.csv")
    winners = [battle.result.winner for battle in saves]
    assert found["games"] == len(saves) == len(rows) == 6
    assert found["wins"] == {"=red": winners.count("=red"), "blue": winners.count("blue")}
    assert found["draws"] == winners.count(None)
    assert found["mean_rounds"] == sum(battle.state.round for battle in saves) / 6
    assert found["decisions"] == sum(int(row["decisions"]) for row in rows)
    assert [int(row["seed"]) for row in rows] == [battle.seed for battle in saves]
    assert found["figures"][1]["out"] == sum(b.state.figures["Bo"].health == 0 for b in saves) / 6
    assert all(first_discrepancy(battle.record()) is None for battle in saves)
    assert found["players"] == ["normal", "normal"]


def test_no_cell_of_the_csv_starts_a_formula(run, duel, tmp_path):
    run("simulate", duel, "--games", 8, "--csv", tmp_path / "g.csv")
    rows = rows_of(tmp_path / "g.csv")
    assert "'=red player" in rows[0]
    assert "'=red" in {row["winner"] for row in rows}


def test_swapping_plays_each_seed_from_every_seat():
    games = list(fixtures(6, 1, "abc", swap=True))
    assert ["".join(game.players) for game in games] == ["abc", "cab", "bca"] * 2
    assert [game.seed for game in games] == [games[0].seed] * 3 + [games[3].seed] * 3
    assert games[0].seed != games[3].seed


def test_wins_follow_the_players_round_the_seats(run, duel, tmp_path):
    arguments = ("--players", "random,normal", "--swap", "--csv", tmp_path / "g.csv")
    found = run("simulate", duel, "--games", 41, *arguments)
    winners = [row.get(f"{row['winner']} player") for row in rows_of(tmp_path / "g.csv")]
    assert found["player_wins"] == [winners.count("random"), winners.count("normal")]
    assert {row["blue player"] for row in rows_of(tmp_path / "g.csv")} == {"random", "normal"}


def test_the_same_seed_gives_the_same_games_on_any_number_of_cores(run, duel):
    alone = run("simulate", duel, "--games", 10, "--seed", 3)
    assert run("simulate", duel, "--games", 10, "--seed", 3, "--jobs", 2) == alone
    assert run("simulate", duel, "--games", 10, "--seed", 4) != alone


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(("--games", 0), "--games"), (("--jobs", 0), "--jobs"), (("--players", "hrad"), "hard")],
)
def test_a_bad_option_is_named(run, duel, arguments, named):
    assert named in run("simulate", duel, *arguments, status=2)


def test_a_users_bot_may_print_and_its_fault_names_the_game(run, duel, tmp_path):
    (tmp_path / "labbots.py").write_text(
        "class Chatty:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view, decision): print('hm'); return decision.options[0]\n"
        "class Wrong(Chatty):\n"
        "    def choose(self, view, decision): return 7\n"
    )
    assert run("simulate", duel, "--games", 2, "--players", "labbots:Chatty")["games"] == 2
    assert "game 1 (seed" in run("simulate", duel, "--players", "labbots:Wrong", status=2)


def test_the_text_gives_win_rates_and_each_figure(duel, capsys):
    assert main(["simulate", duel, "--games", "4", "--jobs", "1", "--swap"]) == 0
    text = capsys.readouterr().out
    assert all(part in text for part in ("95% interval", "St. <b>Ann</b> $x", "Rounds:", "player"))


@pytest.mark.skipif(os.name != "posix", reason="sends the signal as a terminal does")
def test_ctrl_c_reports_the_games_that_have_finished(duel, tmp_path):
    options = ("--games", "1000000", "--jobs", "2", "--json", "--save", tmp_path / "s")
    with subprocess.Popen(
        [sys.executable, "-m", "skirmish", "simulate", duel, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        for _ in range(3000):
            if process.poll() is not None or (tmp_path / "s" / "game-0030.skirmish").exists():
                break
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert out, err
    found = json.loads(out)
    assert (process.returncode, found["interrupted"]) == (130, True)
    assert 29 <= found["games"] == sum(found["wins"].values()) + found["draws"]
    assert "Traceback" not in err


def test_ctrl_c_in_the_middle_of_a_save_waits_for_it(run, duel, tmp_path, monkeypatch):
    def interrupted_save(*arguments):
        signal.raise_signal(signal.SIGINT)
        save_game(*arguments)

    monkeypatch.setattr("skirmish.cli.batches.save_game", interrupted_save)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        found = run("simulate", duel, "--games", 5, "--save", tmp_path / "s", status=130)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert found["games"] == len(list((tmp_path / "s").iterdir())) == 1


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (104, 200), (399, 400)])
def test_intervals_are_wilsons(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert share(wins, games)[1:] == pytest.approx((expected.low, expected.high), abs=1e-9)


def test_endings_are_split_by_winner_and_a_slayer_never_wins_on_time(tmp_path, run, capsys):
    (tmp_path / "hunt.toml").write_text(f"""
        rounds = 2
        board.rows = ["{"." * 28}"]
        [[sides]]
        objectives = ["slay Grak"]
        figures = [{{ profile = "hero", at = [0, 0] }}]
        [[sides]]
        figures = [{{ name = "Grak", at = [27, 0] }}, {{ profile = "peasant", at = [2, 0] }}]
    """)
    found = run("simulate", tmp_path / "hunt.toml", "--games", 6)
    assert found["endings_by_winner"] == {"red": {}, "blue": {"round-limit": 6}}
    main(["simulate", str(tmp_path / "hunt.toml"), "--games", "2", "--jobs", "1"])
    (row,) = [line for line in capsys.readouterr().out.splitlines() if "round limit 2" in line]
    assert row.split()[0] == "blue"
