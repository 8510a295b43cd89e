"""Runs that cannot start, or cannot finish."""

import json
import os
import subprocess
import sys

import pytest

from skirmish.cli import main


@pytest.mark.parametrize(
    ("option", "path", "cause"),
    [
        ("--csv", ".", "it is a folder"),
        ("--report", ".", "it is a folder"),
        ("--save", "duel.toml/games", "a file stands"),
        ("--csv", "duel.toml/deep/games.csv", "a file stands"),
    ],
)
def test_a_place_that_cannot_be_written_is_named_with_its_option(run, duel, option, path, cause):
    message = run("compare", duel, "--vary", "rules=crt,classic", option, path, status=2)
    assert message.startswith(option)
    assert cause in message


def test_a_run_that_never_starts_spares_the_last_runs_csv(run, duel, tmp_path):
    (tmp_path / "games.csv").write_text("an hour's work")
    run("simulate", duel, "--players", "mistyped:Bot", "--csv", "games.csv", status=2)
    assert (tmp_path / "games.csv").read_text() == "an hour's work"


def test_a_process_that_dies_is_not_called_a_fault_of_the_games(duel, tmp_path):
    (tmp_path / "fatal.py").write_text(
        "import os\n"
        "class Bot:\n"
        "    def __init__(self, seed): os._exit(3)\n"
        "    def choose(self, view, decision): pass\n"
    )
    command = [sys.executable, "-m", "skirmish", "simulate", duel, "--players", "fatal:Bot"]
    done = subprocess.run(
        [*command, "--jobs", "2", "--json"], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == 2
    assert "a process died" in done.stderr
    assert json.loads(done.stdout)["interrupted"]


def test_ctrl_c_before_any_game_says_so_and_writes_no_report(duel, tmp_path, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("skirmish.lab.batch.workers.play", interrupt)
    options = ["--vary", "rules=crt,classic", "--jobs", "1", "--report", "r.html"]
    assert main(["compare", duel, *options]) == 130
    assert capsys.readouterr().out.splitlines()[1:] == ["No game has finished."]
    assert not (tmp_path / "r.html").exists()


@pytest.mark.skipif(os.name != "posix", reason="only there can a signal be blocked")
def test_ctrl_c_does_not_reach_a_process_that_is_still_starting(duel, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "if any('popen_loky' in word for word in sys.orig_argv):\n"
        "    open('started', 'w').close()\n"
        "    signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "    signal.raise_signal(signal.SIGINT)\n"
    )
    command = [sys.executable, "-m", "skirmish", "simulate", duel, "--games", "2", "--jobs", "2"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)
    assert (tmp_path / "started").exists()
    assert (done.returncode, done.stderr) == (0, "")
