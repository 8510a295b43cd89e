import json
import os
import subprocess
import sys

import pytest

from skirmish.cli import COMMANDS, main
from skirmish.cli.arguments import player_names
from tests.scenario.samples import built, refusal


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (["chek"], 'Did you mean "check"?'),
        (["check"], "skirmish check --help"),
        (["check", "ford", "--jsn"], "--json"),
        (["check", "ford", "ford"], "skirmish check --help"),
        (["--nonsense"], "--nonsense"),
        (["check", "frod", "--json"], 'Did you mean "ford"?'),
        (["compare", "a.skirmish", "--vary", "rounds=1,2"], "saved battle"),
    ],
)
def test_bad_input_gets_status_2_and_a_mend(arguments, mend, capsys):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert mend in printed.err


def test_help_names_every_command(capsys):
    assert main(["--help"]) == 0
    assert set(COMMANDS) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (PermissionError(13, "Permission denied", "x.png"), 2, "x.png: Permission denied"),
        (ZeroDivisionError("oops"), 70, "SKIRMISH_DEBUG"),
    ],
)
def test_no_traceback(error, status, message, monkeypatch, capsys):
    def fail():
        raise error

    monkeypatch.delenv("SKIRMISH_DEBUG", raising=False)
    monkeypatch.setattr("skirmish.files.catalogue.maps", fail)
    assert main(["list"]) == status
    assert message in capsys.readouterr().err


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "skirmish", "list"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_list(capsys):
    assert main(["list", "--json"]) == 0
    names = json.loads(capsys.readouterr().out)
    assert names["presets"] == ["skirmish", "cards", "opposed", "crt", "classic"]
    assert main(["list"]) == 0
    text = capsys.readouterr().out
    assert all(name in text for listed in names.values() for name in listed)


def test_players():
    scenario = built()
    assert player_names(None, scenario) == ("human", "normal")
    assert player_names("Easy", scenario) == ("easy", "easy")
    assert player_names("my.bots:Wary, hard", scenario) == ("my.bots:Wary", "hard")
    assert "3 are named for 2 sides" in refusal(player_names, "easy,easy,easy", scenario)
    assert 'Did you mean "normal"?' in refusal(player_names, "norml", scenario)
