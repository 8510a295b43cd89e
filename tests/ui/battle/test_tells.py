"""What an opponent has revealed, at a guess in the window and in the terminal."""

import io

import pytest

from skirmish.cli.text import play_text
from skirmish.engine.battle import Battle
from skirmish.engine.tells import Tells
from skirmish.match import Match
from skirmish.model.decisions import Kind
from skirmish.model.options import Defence, Defend
from skirmish.ui.battle.tells import TELLS
from skirmish.words.tells import tell_rows
from tests.bots.test_habits import A_LEADS, TOUGH, after_blows
from tests.staging import play, scenario_on

BLOWS = [("high", "low"), *[("body", "body")] * 4, ("low", "high")]


def fought(*blows):
    scenario = scenario_on("A.b", rules=A_LEADS, A=TOUGH | {"dex": 19}, b=TOUGH)
    return after_blows(Battle(scenario, 1), *blows)


def shown(player, battle, players):
    player.sit(battle, players)
    player.await_turn()
    proof = player.proof()
    assert proof.faults() == []
    return " ".join(proof.text.split())


def test_an_attacker_sees_the_guards_so_far_without_pointing(player):
    text = shown(player, fought(*BLOWS), ("human", "normal"))
    assert "b guarded …, body, body, body, body, high" in text
    assert "Blue guarded low 1, body 4, high 1" in text


def test_a_defender_sees_every_aim_but_the_one_that_lies_face_down(player):
    battle = fought(*BLOWS)
    play(battle, "aim high")
    assert "Red aimed low 1, body 4, high 1" in shown(player, battle, ("normal", "human"))


def test_they_show_only_at_a_guess_and_once_there_is_something_to_tell(player):
    assert "guarded" not in shown(player, fought(), ("human", "normal"))
    assert player.screen.controls.with_id(TELLS) is None
    shown(player, fought(*BLOWS), ("human", "normal"))
    assert player.screen.controls.with_id(TELLS)
    player.press("1")
    player.await_turn()
    assert player.question.decision.kind != "aim"
    assert player.screen.controls.with_id(TELLS) is None


def test_the_terminal_shows_them_too(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    play_text(Match(fought(*BLOWS[:2]), ("human", "normal")))
    told = "So far: b guarded low, body. In all, Blue guarded low 1, body 1, high 0."
    assert told in capsys.readouterr().out


@pytest.mark.parametrize(
    ("defences", "of_figure", "of_side"),
    [
        ("dodge", "dodged once", "dodged once"),
        ("dodge dodge dodge", "dodged 3 times", "dodged 3 times"),
        ("block-low dodge", "chose low, dodge", "guarded low 1, body 0, high 0; dodged 1"),
        ("counter dodge", "chose counter, dodge", "guarded low 0, body 0, high 0; other 2"),
    ],
)
def test_a_defence_that_guards_nothing_is_not_called_a_guard(defences, of_figure, of_side):
    chosen = tuple(Defend(Defence(name)) for name in defences.split())
    rows = tell_rows(Tells("b", "blue", Kind.DEFENCE, chosen, chosen))
    assert rows == [("b", of_figure), ("Blue", of_side)]
