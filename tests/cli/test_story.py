"""What the commands make of events, prizes, spells and traits."""

import io
import json

import pytest

from skirmish import load
from skirmish.cli import main

# The flag hides the loop from `check`, since some event of the chain could clear it.
LOOP = """
board.rows = ["...#..1"]
prizes = { idol = [1, 0], bell = [5, 0] }
zones = { west = { cells = [[0, 0]] }, east = { cells = [[2, 0]] } }
sides = [
  { objectives = "fetch west 2", figures = [{ name = "Ivo", profile = "captain", at = [1, 0] }] },
  { figures = [{ profile = "priest", wounds = 2, at = [6, 0] }] },
]
events = [
  { when = "round 2", do = [
    "set open", { move = "Ivo", at = [1, 0] }, { move = "Ivo", zone = "east" }
  ] },
  { when = "enters west", if = "open", repeat = true, do = { move = "it", zone = "east" } },
  { when = "enters east", if = "open", repeat = true, do = { move = "it", zone = "west" } },
  { when = "out any", do = "clear open" },
]
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "loop.toml").write_text(LOOP)
    return str(tmp_path / "loop.toml")


def test_check_shows_them(path, capsys):
    assert main(["check", path]) == 0
    text = capsys.readouterr().out
    parts = ["idol at [1, 0]", "health 6 of 8", "casts mend", "leader  Once a round"]
    parts.append("2. When any figure enters west, if open, repeating: move that figure to east")
    assert [part for part in parts if part not in text] == []
    assert main(["check", path, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["prizes"]["idol"], found["spells"]["mend"]["range"]) == ([1, 0], 4)
    assert found["heights"] == [[0, 0, 0, 0, 0, 0, 1]]
    assert found["traits"]["leader"]["powers"] == ["leads"]
    assert found["events"][3] == {
        "when": "when any figure is out",
        "if": [],
        "repeat": False,
        "do": ["clear open"],
    }


def test_list_names_them(capsys):
    assert main(["list", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (
        "bolt" in found["spells"],
        "undead" in found["traits"],
        "keen" in found["statuses"],
    ) == (True,) * 3


def test_a_loop_stops_a_simulation_in_words(path, capsys):
    assert main(["simulate", path, "--games", "1", "--jobs", "1"]) == 2
    assert "events 2 and 3 set each other off without end" in capsys.readouterr().err


def test_a_loop_in_the_terminal_leaves_the_battle_saved(path, home, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hold\n" * 4))
    assert main(["play", path, "--text", "--seed", "1"]) in (0, 2)
    assert "set each other off" in " ".join("".join(capsys.readouterr()).split())
    (autosave,) = home.glob("autosaves/*.skirmish")
    assert load(autosave).state.round == 1
