"""The referee in the terminal."""

import io
import json
from collections import Counter

import pytest

from skirmish.cli import main
from skirmish.cli.text.referee import dice, rulings
from skirmish.cli.text.tags import Tags
from skirmish.engine.tabletop.wanted import HandWanted, RollWanted
from skirmish.errors import SkirmishError
from skirmish.model import effects as fx
from skirmish.model.dice import D10, D20_AGAINST_D20, Dice, Purpose
from tests.staging import hand
from tests.tabletop.tables import dealt

AIM, TEN, CONTEST = (
    RollWanted(x, Purpose.AIM, "S", None) for x in (Dice(3, 6), D10, D20_AGAINST_D20)
)
HAND = HandWanted("S", 2, Counter(range(40)), 1, 1)


@pytest.mark.parametrize(
    ("wanted", "lines", "typed"),
    [
        (AIM, ["253", "2 5 3", "2,5,3", "2, 5, 3.", "2+5+3", "２５３"], (2, 5, 3)),
        (TEN, ["0", "10"], (10,)),
        (CONTEST, ["17 4", "17,04"], (17, 4)),
        (HAND, ["10s ac", "10S1C", "ts, Ac", "0s 1c", "10♠ 1♣", "10 s a c"], hand("10S 1C")),
    ],
)
def test_dice_and_cards_are_read_as_people_type_them(wanted, lines, typed):
    assert {dice.read(wanted, line) for line in lines} == {typed}
    assert len(dice.read(wanted, dice.example(wanted))) == wanted.size


@pytest.mark.parametrize(
    ("wanted", "line", "cause"),
    [
        (AIM, "2534", "not 3 faces"),
        (AIM, "257", "no 7"),
        (AIM, "-2 5 3", "not 3 faces"),
        (CONTEST, "174", "no 174"),
        (CONTEST, "0 4", "no 0"),
        (HAND, "11s 2c", "not 2 cards"),
        (HAND, "ks 2c", "picture card"),
        (HAND, "2c 2c", "drawn already"),
    ],
)
def test_what_is_unclear_is_refused(wanted, line, cause):
    with pytest.raises(SkirmishError, match=cause):
        dice.read(wanted, line)


def test_a_roll_or_hand_may_come_in_parts_or_be_typed_afresh():
    assert dice.read(CONTEST, "4", dice.read(CONTEST, "17")) == (17, 4)
    assert dice.read(AIM, "253", (6,)) == (2, 5, 3)
    with pytest.raises(SkirmishError, match="not 3 faces"):
        dice.read(AIM, "25", (6, 6))
    with pytest.raises(SkirmishError, match="drawn already"):
        dice.read(HAND, "2c", hand("2C"))


def read(line):
    state = dealt().state_to_rule_on()
    return rulings.read(*line.split(" ", 1), state, Tags(state))


def test_rulings_are_read_as_people_type_them():
    assert read("put r1 3,0") == read("put S to (3, 0)") == fx.Ruling(fx.MoveTo((3, 0)), "S")
    assert read("health b1 5") == read("health w -3") == fx.Ruling(fx.Harm(3), "w")
    assert read("terrain Water 0,1-1,1").effect.cells == ((0, 1), (1, 1))
    placed = read("add orc berserker to Blue at 3,0 Grak the Vile").effect.placement
    assert (placed.name, placed.character.profile) == ("Grak the Vile", "orc-berserker")
    with pytest.raises(SkirmishError, match='Did you mean "prone"'):
        read("set r1 prnoe")
    with pytest.raises(SkirmishError, match="off the board"):
        read("terrain wall 0,0-999999,999999")


def test_a_blow_is_typed_taken_back_saved_and_resumed(monkeypatch, capsys, home):
    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        assert not main([*arguments])
        return " ".join(capsys.readouterr().out.split())

    lines = ["put aldric 9,7", "put b1 10,7", "10s 10h 10d", "look", "help", "rest", "b1"]
    lines += ["1", "high", "block low", "6", "undo", "2", "", "53", "441", "undo"]
    out = run(lines, "play", "ford", "--referee", "--text", "--seed", "1")
    assert "The referee rules: Gunnar is moved to 10,7." in out
    assert "dice> 2 and" in out and "Type 2 more" in out
    assert "look away" not in out and "no harm" not in out
    (path,) = map(str, home.rglob("*.skirmish"))
    out = run(["111", "6", "end red", "undo", "end draw", ""], "play", path, "--text")
    assert "the referee has so ruled" in out
    assert "Gunnar rolls 3d6 to guard low. The lowest counts." in out
    assert "with 3 rulings and 4 typed rolls or hands" in run([], "replay", path, "--verify")
    summary = json.loads(run([], "replay", path, "--json"))
    assert (summary["finished"], summary["refereed"]) == (True, {"rulings": 3, "typed": 4})


def test_a_battle_that_waits_only_for_bleeding_is_resumed_but_not_simulated(
    monkeypatch, capsys, home
):
    monkeypatch.setattr("sys.stdin", io.StringIO("set r1 bleeding\nend red\n"))
    assert not main(["play", "ford", "--referee", "--text", "--seed", "1"])
    assert "To go on:" in capsys.readouterr().out
    (path,) = map(str, home.rglob("*.skirmish"))
    assert main(["simulate", path, "--games", "1"]) == 2
    assert "this battle is over" in " ".join(capsys.readouterr().err.split())
