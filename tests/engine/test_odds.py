"""The odds against answers worked out another way: by icepool, by scipy, and by playing."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6, d10, d20
from scipy.optimize import linprog

from skirmish.engine.battle import Battle
from skirmish.engine.matrix_game import solve
from skirmish.engine.stream import Stream
from skirmish.engine.tables import contest_odds, strike_table
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Kind
from skirmish.model.events import Contest, Landed
from skirmish.model.options import GUARDED_ZONE, Aim, Call, Defence, Defend, Use
from skirmish.model.weapons import Motion
from skirmish.rules.acts import Strike
from tests.staging import battle_on, only, play, state_on

MACE = {"weapons": ["mace"]}
KEPT = {zone: d6.pool(3)[index] for index, zone in enumerate(Zone)}


def table(rules="skirmish", attacker=MACE, defender=MACE, use=None, picture="A.b.", **more):
    state = state_on(picture, rules=rules, A=attacker, b=defender, **more)
    return strike_table(state, "A", "b", use, exact=True)


def spread(die, health=8):
    capped = die.map(lambda damage: max(0, min(health, damage)))
    return {n: capped.probability(n) for n in capped.outcomes() if capped.probability(n)}


def test_a_high_aim_is_blocked_low_407_times_in_7776():
    odds = table().cells[Aim(Zone.HIGH), Defend(Defence.BLOCK_LOW)]
    assert 1 - odds.lands == Fraction(407, 7776)


def test_between_equals_a_torso_attack_beats_a_parry_19_times_in_40():
    assert table("opposed").cells[Call(Part.TORSO), Defend(Defence.PARRY)].lands == Fraction(19, 40)


@pytest.mark.parametrize("aim", Zone)
@pytest.mark.parametrize("block", GUARDED_ZONE)
def test_the_whole_exchange_on_the_table_equals_icepools(aim, block):
    columns = {  # by their distance from 1:1
        -1: [0, 0, 1, 2, 2, 4],
        0: [0, 0, 1, 2, 4, 8],
        1: [0, 1, 2, 2, 4, 8],
        2: [0, 1, 2, 4, 4, 8],
    }
    through = (2 @ d6).map(lambda total: int(total == 10))

    def damage(face, guard):
        if face == guard:
            return through
        head, guarded = face == 4, GUARDED_ZONE[block] is aim
        return icepool.Die(columns[head + (-1 if guarded else 1)])

    expected = icepool.map(damage, KEPT[aim], KEPT[GUARDED_ZONE[block]])
    assert table().cells[Aim(aim), Defend(block)].damage == spread(expected)


def test_a_shield_nudges_into_a_block_whenever_it_can():
    shielded = table("cards", defender={**MACE, "shield": "large"})
    odds = shielded.cells[Aim(Zone.BODY), Defend(Defence.BLOCK_HIGH)]
    apart = icepool.map(lambda a, b: abs(a - b) > 1, KEPT[Zone.BODY], KEPT[Zone.HIGH])
    assert odds.lands == apart.probability(True)


def test_a_thrust_that_may_impale_equals_icepools():
    odds = table(
        "classic", {"weapons": ["sword"]}, {"armour": "leather"}, Use("sword", Motion.THRUST)
    )
    wound = d6.pool(2)[-1].map(lambda face: face + d6 if face >= 5 else face)
    assert odds.overall.damage == spread((d20 + 2 >= 13).if_else(wound, 0))


def test_hindrance_in_the_dark_equals_icepools():
    odds = table("crt", picture="A.b.", extra={"darkness": True}).overall
    assert odds.damage == spread((d10 > 1).if_else(icepool.Die([0, 0, 1, 2, 8, 8]), 0))


def test_an_ignored_blow_spends_its_effects_on_heavy_blows():
    odds = table("opposed", defender={"health": 30}).cells[Call(Part.TORSO), Defend(Defence.IGNORE)]
    expected = (d20 + 2 - 5).map(lambda by: d6 + 2 * min(3, by // 4) if by > 0 else 0)
    assert odds.damage == spread(expected, health=30)


def test_a_nets_best_mixes_contend_for_whether_it_lands():
    net = table(attacker={"weapons": ["net"]})
    assert all(net.odds_of_aim(aim).lands <= net.overall.lands for aim in net.aim_mix)
    assert all(net.odds_of_defence(d).lands >= net.overall.lands for d in net.defence_mix)
    called = table("opposed", attacker={"weapons": ["net"]})
    assert called.aim_mix[Call(Part.TORSO)] == 1


def test_closing_in_equals_icepools():
    state = state_on("A..b", A="swordsman", b="spearman")
    odds, margin = contest_odds(state, "A", Contest.CLOSE_IN, "b"), d20 + 4 - d20
    assert odds.wins == (margin > 0).probability(True)
    assert odds.loses_badly == (margin <= -4).probability(True)


def test_the_odds_of_a_nudge_start_from_the_dice_on_the_table():
    shielded = {**MACE, "shield": "large"}
    battle = battle_on("A.b.", A=MACE, b=shielded, dice=[3, 3, 3, 4, 4, 4])
    play(battle, "strike b", "aim body", "defend block-high")
    prospects = battle.view("blue").prospects(exact=True)
    lands = {str(nudge): odds.lands for nudge, odds in prospects.items()}
    assert lands == {"nudge 0": 1, "nudge -1": 0, "nudge 1": 1}


@pytest.mark.parametrize("damage", ["crt", "dice"])
@pytest.mark.parametrize("melee", ["cards", "opposed", "d20", "direct"])
def test_seeded_play_agrees_with_the_odds(melee, damage):
    state = state_on(
        "A.b. ....",
        rules={"melee": melee, "damage": damage},
        A={"weapons": ["sword"], "level": 2},
        b={"weapons": ["axe"], "shield": "medium", "armour": "leather"},
        change={"A": {"health": 4}},
    )
    use, games = Use("sword", Motion.THRUST), 500
    odds = strike_table(state, "A", "b", use)
    aim, defence = next(iter(odds.cells))
    answers = {Kind.ACT: Strike("b"), Kind.MOTION: use, Kind.AIM: aim, Kind.DEFENCE: defence}
    seen = Counter()
    for seed in range(games):
        battle = Battle.at(state, Stream(seed))
        while battle.action_count == 0:
            decision = battle.decision
            if decision.kind not in answers:
                prospects = battle.view(decision.side).prospects()
                best = max if decision.figure == "A" else min
                battle.answer(best(prospects, key=lambda option: prospects[option].balance))
            else:
                battle.answer(answers[decision.kind])
        seen["lands"] += any(blow.defender == "b" for blow in only(Landed, battle.events))
        seen[8 - battle.state.figures["b"].health] += 1
    expected = {"lands": odds.cells[aim, defence].lands, **odds.cells[aim, defence].damage}
    assert set(seen) <= set(expected)
    for outcome, chance in expected.items():
        assert abs(seen[outcome] - games * chance) <= 4 * sqrt(games * chance * (1 - chance)) + 1


@given(st.lists(st.lists(st.integers(-5, 5), min_size=4, max_size=4), min_size=1, max_size=6))
def test_the_best_mixes_hold_the_value_that_scipy_finds(payoffs):
    rows, columns, value = solve([[Fraction(n) for n in row] for row in payoffs])
    assert sum(rows) == sum(columns) == 1
    assert max(sum(p * n for p, n in zip(columns, row, strict=True)) for row in payoffs) == value
    by_column = zip(*payoffs, strict=True)
    assert min(sum(p * n for p, n in zip(rows, c, strict=True)) for c in by_column) == value
    oracle = linprog(
        [0, 0, 0, 0, 1],
        [[*row, -1] for row in payoffs],
        [0] * len(payoffs),
        [[1, 1, 1, 1, 0]],
        [1],
        [(0, 1)] * 4 + [(None, None)],
    )
    assert float(value) == pytest.approx(oracle.fun)
