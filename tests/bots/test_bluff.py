from collections import Counter
from itertools import islice

import numpy as np
import pytest

from skirmish import Battle, load_scenario
from skirmish.bots import exchanges, make_bot
from skirmish.bots.driver import Driver
from skirmish.bots.prices import prices_for
from skirmish.model import options as o
from skirmish.model.body import Zone
from skirmish.model.decisions import Kind
from skirmish.rules.acts import Strike
from tests.staging import battle_on, play

CARDS = {"A": "9S 8S", "b": "3C"}
DRAWS = 300
NO_KILLS = {"damage": "dice"}  # on the table, one roll can fell a figure of any health


def shares(bot, battle):
    decision = battle.decision
    view = battle.view(decision.side)
    chosen = Counter(make_bot(bot, seed).choose(view, decision) for seed in range(DRAWS))
    return {option: chosen[option] / DRAWS for option in decision.options}


@pytest.mark.parametrize("attacker", ["swordsman", "halberdier"])
def test_normal_aims_and_blocks_at_the_tables_best_mix(attacker):
    battle = battle_on("A.b", A=attacker, b="swordsman", cards=CARDS)
    battle.answer(Strike("b"))
    battle.answer(battle.decision.options[0])
    while battle.decision.kind is not Kind.AIM:
        battle.answer(battle.decision.options[0])
    table = battle.view("red").strike_table()
    assert shares("normal", battle) == pytest.approx(table.aim_mix, abs=0.07)
    play(battle, "aim low")
    blocks = shares("normal", battle)
    assert {d: blocks[d] for d in table.defence_mix} == pytest.approx(table.defence_mix, abs=0.07)


def assured(view, measure):
    """The least that normal's aims get, and the most that its blocks let by, by the true odds."""
    mixes = exchanges.strike_in(view, prices_for(view.state)).bluff.best_mixes
    table = view.strike_table()
    odds = [[table.cells[aim, defence] for defence in table.defence_mix] for aim in table.aim_mix]
    true = np.array([[getattr(cell, measure) for cell in row] for row in odds])
    return min(mixes.rows @ true), max(true @ mixes.columns)


@pytest.mark.parametrize("scenario", ["ford", "doorway"])
def test_no_reply_gains_on_normals_mixes_whatever_the_wounds_and_numbers(scenario):
    views = list(islice(face_down_aims(load_scenario(scenario)), 8))
    assert len(views) == 8
    for view in views:
        least, most = assured(view, "balance")
        assert least == pytest.approx(most, abs=0.002)


def face_down_aims(scenario):
    for seed in range(1, 9):
        driver = Driver(Battle(scenario, seed), ["normal", "normal"])
        while decision := driver.battle.decision:
            if decision.kind is Kind.AIM and decision.secret:
                yield driver.battle.view(decision.side)
            driver.step()


def test_with_a_net_the_bluff_is_over_whether_it_lands():
    battle = battle_on("A.b", A="netter", b="swordsman", cards=CARDS)
    play(battle, "strike b")
    least, most = assured(battle.view("red"), "lands")
    assert least == pytest.approx(most, abs=1e-4)


def facing_a_blow_after(zones):
    """Red has aimed face down at each in turn, and blue is to meet one more."""
    tough = {"profile": "swordsman", "health": 99, "con": 25, "weapons": ["mace"]}
    battle = battle_on("A.b", A=tough | {"skill": 8}, b=tough | {"skill": 1}, rules=NO_KILLS)
    driver, aims = Driver(battle, ["normal", "normal"]), [*zones, Zone.HIGH]
    while aims:
        if battle.decision.kind is Kind.AIM and battle.decision.side == "red":
            battle.answer(o.Aim(aims.pop(0) if battle.decision.secret else Zone.HIGH))
        else:
            driver.step()
    return battle


@pytest.mark.parametrize(
    ("bot", "zones", "least", "most"),
    [
        ("hard", [Zone.HIGH] * 7, 1, 1),
        ("normal", [Zone.HIGH] * 7, 1, 1),
        ("normal", [Zone.HIGH] * 2, 1, 1),
        ("normal", [Zone.HIGH], 0.75, 0.95),
        ("normal", [Zone.LOW] + [Zone.HIGH] * 6, 0.75, 0.95),
    ],
)
def test_a_bot_punishes_a_high_aim_and_always_if_it_has_never_varied(bot, zones, least, most):
    assert least <= shares(bot, facing_a_blow_after(zones))[o.Defend(o.Defence.BLOCK_HIGH)] <= most


def test_hard_keeps_near_the_best_mix_against_aims_that_could_be_sound():
    battle = facing_a_blow_after([Zone.HIGH, Zone.LOW, Zone.LOW, Zone.HIGH])
    best, blocks = battle.view("blue").strike_table().defence_mix, shares("hard", battle)
    assert {guard: blocks[guard] for guard in best} == pytest.approx(best, abs=0.2)
