"""Playing on from a choice. Any sound weights pass these."""

from random import Random

import pytest

from skirmish import Battle, load_scenario, make_bot
from skirmish.bots import hint, placed_hint, playouts
from skirmish.bots.chances.network import shipped_weights
from skirmish.bots.driver import Driver
from skirmish.bots.playouts import Playouts
from skirmish.engine.imagine import ImaginedStream
from skirmish.model.decisions import Kind
from skirmish.model.dice import D20
from skirmish.model.options import Go
from skirmish.rules.acts import HOLD, MOVE, Strike
from tests.staging import battle_on

CARDS = {"A": "10S 9S", "b": "2D 1D"}


def lead_after(battle, answers, seed=0):
    imagined = battle.view("red").imagine(Random(seed))
    return Playouts("red", shipped_weights()).lead(imagined, answers, 0)


def test_forks_that_part_ways_give_a_figure_the_same_dice_and_the_same_deal():
    one = ImaginedStream(5, ())
    other = one.fork()
    other.faces(D20, "Wat")
    rolls = [[stream.faces(D20, "Maud") for _ in range(9)] for stream in (one, other)]
    assert rolls[0] == rolls[1]
    assert len(set(rolls[0])) > 4
    assert rolls[0] != [one.faces(D20, "Wat") for _ in range(9)]
    assert one.sample(5, 40) == other.sample(5, 40) != other.sample(5, 40)


def test_a_playout_leaves_the_dice_out_of_its_verdict(monkeypatch):
    """The blow may miss or kill. That is the only step, so the lead is that before its dice."""
    monkeypatch.setattr(playouts, "_STEPS", 1)
    battle = battle_on("Ab", A="swordsman", b="swordsman", rules="crt")
    while battle.decision.side != "red":
        battle.answer(HOLD)
    assert len({lead_after(battle, (Strike("b"),), seed) for seed in range(12)}) == 1


def test_a_playout_meets_no_hidden_trap():
    def lead(harm):
        trap = {
            "zones": {"pit": {"cells": [[column, 0] for column in range(1, 8)]}},
            "events": [{"when": {"enters": "pit"}, "do": [{"harm": harm}]}],
        }
        battle = battle_on("A.......b", A="swordsman", b="swordsman", cards=CARDS, extra=trap)
        return lead_after(battle, (HOLD,)), lead_after(battle, (MOVE, Go((2, 0))))

    assert lead(1) == lead(5)


def test_a_decision_has_at_most_eight_playouts_of_so_many_steps(monkeypatch):
    lengths, leads_in = [], playouts.leads_in

    def counting(positions, *more):
        lengths.append(len(positions))
        return leads_in(positions, *more)

    monkeypatch.setattr(playouts, "leads_in", counting)
    battle = Battle(load_scenario("ford"), 2)
    driver = Driver(battle, ["normal", "normal"])
    while not lengths:
        driver.step()
        make_bot("hard", 0).choose(battle.view(battle.decision.side), battle.decision)
    assert 2 <= len(lengths) <= 8
    assert max(lengths) == 21


@pytest.mark.parametrize("rules", ["skirmish", "crt"])
def test_a_hinted_move_ends_where_the_next_hint_says(rules):
    battle = battle_on("A.....b ....... .......", A="swordsman", b="spearman", rules=rules)
    while (hinted := placed_hint(battle.view(battle.decision.side), battle.decision))[0] != MOVE:
        assert hinted.place is None
        battle.answer(hinted.option)
    battle.answer(MOVE)
    assert battle.decision.kind is Kind.WHERE
    assert hint(battle.view(battle.decision.side), battle.decision) == Go(hinted.place)
