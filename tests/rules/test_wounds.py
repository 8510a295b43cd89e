"""Dice damage, what a heavy blow disables, and exhaustion."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Turn
from skirmish.model.ruleset import ratio
from skirmish.model.weapons import Gear
from skirmish.rules.acts import Ready, Strike
from tests.rules.sparring import (
    MACE,
    STURDY,
    amounts,
    armed,
    blow_on,
    damage_to,
    destinations,
    duel,
    hold_until_round,
    offered,
    strike,
    the,
)
from tests.staging import battle_on, only, play

KNIGHT = MACE | STURDY | {"shield": "small"}


@pytest.mark.parametrize(
    ("part", "armour", "die", "damage"),
    [
        ("torso", "none", 3, 3),
        ("head", "none", 3, 4),
        ("torso", "padded", 3, 2),
        ("torso", "leather", 3, 2),
        ("left-arm", "mail", 3, 1),
        ("head", "plate", 3, 2),
        ("torso", "plate", 1, 0),
    ],
)
def test_dice_damage_is_the_die_with_1_for_the_head_less_armour(part, armour, die, damage):
    battle = blow_on(part, [die], d=STURDY | {"armour": armour})
    assert battle.state.figures["d"].health == 30 - damage


def test_armour_that_a_d20_has_beaten_takes_nothing_off():
    assert damage_to("d", strike(duel([20, 3], rules="classic", d={"armour": "plate"}))) == 3


def test_at_0_health_a_figure_is_out_and_off_the_board():
    state = blow_on("torso", [3], d={"health": 3}).state
    assert state.figures["d"].fate == "out" and "d" not in state.occupied.values()


@pytest.mark.parametrize(("die", "disabled"), [(3, ()), (4, ("left-leg",))])
def test_a_blow_of_4_or_more_disables_the_part(die, disabled):
    assert blow_on("left-leg", [die]).state.figures["d"].disabled == disabled


def test_a_disabled_leg_halves_the_move():
    lame = {"A": {"disabled": ("right-leg",)}}
    assert max(destinations(battle_on("A......#d", A={"move": 6}, d={}, change=lame))) == (3, 0)


@pytest.mark.parametrize(("hand", "arm"), [("right", "right-arm"), ("left", "left-arm")])
def test_a_disabled_weapon_arm_drops_the_weapon_and_hinders_by_a_step(hand, arm):
    battle = blow_on(arm, [4, 1], d=KNIGHT | {"hand": hand}, gap=0, use="mace swing")
    victim = battle.state.figures["d"]
    assert victim.held is None and victim.shield is not None
    assert amounts(the(e.Missed, strike(battle, "A")).hindrance) == {"disabled-arm": 1}


def test_the_other_arm_loses_its_shield():
    victim = blow_on("left-arm", [4], d=KNIGHT).state.figures["d"]
    assert victim.shield is None and victim.held is not None


def test_the_other_arm_loses_two_handed_weapons_for_good():
    battle = blow_on("left-arm", [4], d=armed("greatsword", "staff", "dagger") | STURDY)
    assert battle.state.figures["d"].held is None
    assert battle.why_not(Ready(Gear("staff"))) is Refusal.ARM_DISABLED
    assert "ready dagger" in offered(battle)
    assert not [option for option in offered(battle) if option.startswith("pick-up")]


def test_a_disabled_head_costs_this_rounds_attack_and_no_more():
    battle = blow_on("head", [3], d=MACE | STURDY)
    assert battle.why_not(Strike("A")) is Refusal.ATTACK_SPENT
    hold_until_round(battle, 2)
    victim = battle.state.figures["d"]
    assert not victim.dazed and not victim.turn.attack_spent


def test_a_disabled_head_costs_next_rounds_attack_when_this_one_is_gone():
    battle = blow_on("head", [3], d=MACE | STURDY, change={"d": {"turn": Turn(attack_spent=True)}})
    hold_until_round(battle, 2)
    assert battle.state.figures["d"].turn.attack_spent


def fatigue_after(battle):
    hold_until_round(battle, 2)
    return {name: figure.fatigue for name, figure in battle.state.figures.items()}


def test_striking_adds_1_fatigue_rest_removes_1_and_being_attacked_is_no_rest():
    tired = {name: {"fatigue": 2} for name in "Ade"}
    battle = duel([1], picture="A.d....e", rules="crt", e={}, change=tired)
    strike(battle)
    assert fatigue_after(battle) == {"A": 3, "d": 2, "e": 1}


def test_dodging_adds_1_fatigue_and_a_round_never_adds_more():
    battle = duel([3, 3, 3, 1])
    strike(battle, defence="dodge")
    play(battle, "go 3,0", "aim body", "defend sustain")
    assert fatigue_after(battle) == {"A": 1, "d": 1}


def table_read(option, die=4, tired="A", fatigue=6, con=10, level=4):
    figures = {name: MACE | {"level": level, "con": con} for name in "Ad"}
    rules = {"preset": "crt", "exhaustion": option}
    battle = duel([die], rules=rules, change={tired: {"fatigue": fatigue}}, **figures)
    read = the(e.TableRead, strike(battle))
    return ratio(read.column), read.row


@pytest.mark.parametrize(
    ("con", "fatigue", "steps"),
    [
        (10, 2, 0),
        (10, 3, 1),
        (10, 8, 2),
        (10, 9, 3),
        (10, 30, 3),
        (12, 3, 0),
        (12, 4, 1),
        (3, 2, 2),
    ],
)
def test_each_third_of_con_in_fatigue_is_a_step_and_three_at_most(con, fatigue, steps):
    assert table_read("column", con=con, fatigue=fatigue)[0] == f"1:{1 + steps}"


@pytest.mark.parametrize(
    ("option", "its_blows", "blows_at_it"),
    [
        ("column", ("1:3", 4), ("3:1", 4)),
        ("level", ("1:2", 4), ("2:1", 4)),
        ("die", ("1:1", 2), ("3:1", 4)),
        ("off", ("1:1", 4), ("1:1", 4)),
    ],
)
def test_what_two_steps_of_exhaustion_do_on_the_table(option, its_blows, blows_at_it):
    assert table_read(option, tired="A") == its_blows
    assert table_read(option, tired="d") == blows_at_it


def test_exhaustion_lowers_no_level_below_1():
    assert table_read("level", fatigue=9, level=2)[0] == "1:2"


def test_with_dice_damage_a_step_hinders_and_is_2_to_d20_attacks_on_it():
    battle = duel(rules="classic", change={"A": {"fatigue": 3}, "d": {"fatigue": 6}})
    modifiers = amounts(the(e.AttackRolled, strike(battle)).modifiers)
    assert modifiers == {"skill": 2, "exhausted": -2, "target-exhausted": 4}


def test_on_the_table_exhaustion_is_no_hindrance():
    events = strike(duel([1], rules="crt", change={"A": {"fatigue": 9}}))
    assert only(e.Landed, events)
