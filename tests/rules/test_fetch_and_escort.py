"""The two objectives that take something, or someone, to a zone."""

from skirmish import Battle
from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.state import Ending
from skirmish.rules.acts import TakePrize
from tests.staging import battle_on, only, play, scenario_on

MACE = {"weapons": ["mace"]}
EXTRA = {"zones": {"camp": {"cells": [[0, 0]]}}, "prizes": {"idol": [4, 0]}}


def on(picture, objective, dice=(), **figures):
    sides = {"red": {"objectives": objective}}
    return battle_on(picture, dice, rules="crt", extra=EXTRA, sides=sides, **figures)


def test_a_prize_is_taken_by_a_manoeuvre_and_wins_in_the_zone():
    battle = on("...A.....d", "fetch camp", A=MACE, d=MACE)
    assert e.Spent("A", e.Allowance.MANOEUVRE) in play(battle, "take-prize idol")
    assert only(e.PrizeFetched, play(battle, "move", "go 0,0")) and battle.result is None
    play(battle, "hold")
    assert (battle.result.winner, battle.result.objective.kind) == ("red", "fetch")


def test_a_fallen_bearer_drops_it_and_the_enemy_has_no_use_for_it():
    battle = on(".B.A.d.e", "fetch camp", [6], A={}, d=MACE, e=MACE, B=MACE)
    play(battle, "take-prize idol", "hold")
    assert battle.why_not(TakePrize("idol")) is Refusal.NOTHING_TO_DO
    play(battle, "strike A")
    assert battle.state.prizes == {"idol": (3, 0)}


def test_an_escort_wins_when_the_named_figure_gets_there():
    battle = on(".BA......d", "escort A to camp", B=MACE, A={}, d=MACE)
    assert not only(e.Escaped, play(battle, "move", "go 0,0"))
    battle = on(".BA......d", "escort A to camp", A={}, B=MACE, d=MACE)
    play(battle, "move", "go 0,0", "hold", "hold")
    assert (battle.result.winner, battle.result.objective.kind) == ("red", "escort")


def test_its_fall_loses_the_battle_whatever_else_is_met():
    battle = on(
        "..B.A.d",
        "escort A to camp; survive 1",
        [6],
        d=MACE,
        A={},
        B=MACE,
    )
    play(battle, "strike A", "hold")
    assert (battle.result.winner, battle.result.ending) == ("blue", Ending.ESCORT_LOST)


def test_under_declared_initiative_a_prize_can_be_taken_with_no_enemy_left_on_the_board():
    sides = {"red": {"objectives": "fetch camp"}, "blue": {"objectives": "escape camp 2"}}
    extra = EXTRA | {"events": [{"when": "start", "do": [{"remove": "e"}]}]}
    battle = Battle(
        scenario_on(".d.A.....e", rules="opposed", extra=extra, sides=sides, A={}, d={}, e={}), 1
    )
    while battle.state.round == 1:
        wishes = ("move", "go 0,0") if battle.decision.figure == "d" else ("hold",)
        play(battle, *wishes)
    assert TakePrize("idol") in battle.decision.options
