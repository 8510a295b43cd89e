from collections import Counter
from random import Random

import pytest

from skirmish.bots import exchanges, make_bot
from skirmish.bots.driver import Driver
from skirmish.bots.prices import prices_for
from skirmish.model import options as o
from skirmish.model.body import Zone
from skirmish.model.decisions import Kind
from tests.staging import battle_on, play

CARDS = {"A": "9S 8S", "b": "3C"}
DRAWS = 300


def shares(bot, battle):
    decision = battle.decision
    view = battle.view(decision.side)
    chosen = Counter(make_bot(bot, seed).choose(view, decision) for seed in range(DRAWS))
    return {option: chosen[option] / DRAWS for option in decision.options}


@pytest.mark.parametrize("attacker", ["swordsman", "halberdier"])
def test_normal_aims_and_blocks_at_the_tables_best_mix(attacker):
    battle = battle_on("A.b", A=attacker, b="swordsman", cards=CARDS)
    battle.answer(o.Strike("b"))
    battle.answer(battle.decision.options[0])
    while battle.decision.kind is not Kind.AIM:
        battle.answer(battle.decision.options[0])
    table = battle.view("red").strike_table()
    assert shares("normal", battle) == pytest.approx(table.aim_mix, abs=0.07)
    play(battle, "aim low")
    blocks = shares("normal", battle)
    assert {d: blocks[d] for d in table.defence_mix} == pytest.approx(table.defence_mix, abs=0.07)


def test_a_net_is_still_a_bluff():
    battle = battle_on("A.b", A="netter", b="swordsman", cards=CARDS)
    play(battle, "strike b")
    strike = exchanges.strike_in(battle.view("red"), prices_for(battle.scenario))
    assert len({strike.bluff.hidden_aim(Random(seed)) for seed in range(30)}) > 1


@pytest.mark.parametrize(("bot", "least", "most"), [("hard", 0.8, 1), ("normal", 0.2, 0.7)])
def test_hard_alone_punishes_a_player_who_always_aims_high(bot, least, most):
    tough = {"profile": "swordsman", "health": 99, "con": 25, "weapons": ["mace"]}
    battle = battle_on("A.b", A=tough | {"skill": 8}, b=tough | {"skill": 1})
    driver, face_down = Driver(battle, ["normal", "normal"]), 0
    while face_down < 8:
        if battle.decision.kind is Kind.AIM and battle.decision.side == "red":
            face_down += battle.decision.secret
            battle.answer(o.Aim(Zone.HIGH))
        else:
            driver.step()
    assert least <= shares(bot, battle)[o.Defend(o.Defence.BLOCK_HIGH)] <= most
