"""Bleeding, poison, and what a 5 or 6 on the damage die brings."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.weapons import Gear
from skirmish.rules.acts import Strike
from tests.rules.sparring import (
    MACE,
    MATCHED,
    SPEAR,
    STURDY,
    SWORD,
    apart,
    armed,
    armour_on,
    blow_on,
    damage_to,
    duel,
    hold_until_round,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import battle_on, only, play

SLASH, THRUST = "sword swing", "sword thrust"


def cut(use, dice, part="torso", A=SWORD, rules="cards", **victim):  # noqa: N803
    return blow_on(part, dice, A=A, d=STURDY | victim, use=use, rules=rules)


@pytest.mark.parametrize(
    ("use", "armour", "bleeds"),
    [(use, armour, True) for use in (SLASH, THRUST) for armour in ("none", "padded")]
    + [(use, armour, False) for use in (SLASH, THRUST) for armour in ("mail", "plate")]
    + [(SLASH, "leather", False), (THRUST, "leather", True)],
)
def test_a_sharp_blow_draws_blood_unless_hard_armour_or_for_a_slash_leather_stops_it(
    use, armour, bleeds
):
    assert cut(use, [3, 3], armour=armour).state.figures["d"].bleeding is bleeds


def test_a_blunt_blow_or_one_that_does_no_damage_draws_no_blood():
    assert not blow_on("torso", [3]).state.figures["d"].bleeding
    assert not cut(SLASH, [1], armour="padded").state.figures["d"].bleeding


@pytest.mark.parametrize(
    ("dice", "health", "bled_out"), [([5], 3, False), ([4, 2], 1, False), ([1, 3], 0, True)]
)
def test_after_the_battle_bleeding_stops_on_a_5_or_takes_a_d6_and_never_changes_the_result(
    dice, health, bled_out
):
    wounded = {"A": {"bleeding": True, "health": 3}, "d": {"health": 2}}
    battle = battle_on("A...d", dice=dice, A={}, d={}, change=wounded, extra={"rounds": 1})
    hold_until_round(battle, 2)
    figure = battle.state.figures["A"]
    assert (figure.health, figure.bled_out, battle.result.winner) == (health, bled_out, "red")


@pytest.mark.parametrize(
    ("fields", "dice", "stuck"),
    [
        ({}, [5, 1], True),
        ({}, [1, 6], True),
        ({}, [4, 4], False),
        ({"str": 11}, [5, 1], False),
        ({"str": 12, "move": 6}, [5, 1], True),
    ],
)
def test_a_point_sticks_on_a_5_or_6_unless_the_wielders_str_beats_twice_its_move(
    fields, dice, stuck
):
    battle = cut(THRUST, dice, "left-leg", A=SWORD | fields)
    assert battle.state.figures["A"].stuck_in == ("d" if stuck else None)


def test_a_swung_sword_never_sticks_but_a_morning_stars_spikes_do():
    assert not only(e.Stuck, cut(SLASH, [6]).events)
    assert only(e.Stuck, cut(None, [6], A=armed("morning-star")).events)


def test_it_is_the_unmodified_die_that_counts():
    assert only(e.Stuck, cut(THRUST, [5, 5], armour="plate").events)
    assert not only(e.Stuck, cut(THRUST, [4, 4], "head").events)


def test_a_point_that_does_no_damage_has_no_effect():
    events = cut(THRUST, [5, 5], rules={"glancing": False}, level=6).events
    assert not only(e.Wounded, events) and not only(e.Stuck, events)


@pytest.mark.parametrize(
    ("part", "con", "damage"),
    [("torso", 10, 5 + 3), ("head", 10, 6 + 3), ("left-leg", 10, 5), ("torso", 11, 5)],
)
def test_a_point_impales_torso_or_head_unless_con_beats_str(part, con, damage):
    assert damage_to("d", cut(THRUST, [5, 1, 3], part, con=con).events) == damage


@pytest.mark.parametrize(
    ("armour", "die", "left"),
    [("leather", 5, "none"), ("padded", 6, "none"), ("leather", 4, "leather"), ("mail", 6, "mail")],
)
def test_a_slash_ruins_leather_or_padding_on_that_part_alone(armour, die, left):
    victim = cut(SLASH, [die], "left-leg", armour=armour).state.figures["d"]
    assert (armour_on(victim, "left-leg"), armour_on(victim, "right-leg")) == (left, armour)


def test_a_thrust_ruins_no_armour():
    assert not only(e.ArmourRuined, cut(THRUST, [6, 6], armour="leather").events)


@pytest.mark.parametrize(("dex", "die", "tangled"), [(10, 5, True), (10, 4, False), (9, 6, False)])
def test_a_net_does_no_damage_and_tangles_unless_twice_the_move_beats_dex(dex, die, tangled):
    victim = cut(None, [die], A=armed("net", dex=dex)).state.figures["d"]
    assert (victim.tangled, victim.health) == (tangled, 30)


@pytest.mark.parametrize(
    ("strength", "dice", "drops"), [(10, [5, 6], True), (10, [4, 6], False), (11, [6, 6], False)]
)
def test_a_whip_disarms_unless_the_target_is_stronger(strength, dice, drops):
    battle = blow_on("torso", dice, A=armed("whip"), d=MACE | STURDY | {"str": strength}, gap=2)
    assert (battle.state.figures["d"].held is None) is drops


@pytest.mark.parametrize(("save", "damage"), [(8, 2 + 4), (9, 2)])
def test_poison_forces_a_save_with_the_con_bonus_against_a_d6_more(save, damage):
    battle = blow_on("torso", [2, 2, save, 4], A=armed("poisoned-dagger"), d={"con": 14}, gap=0)
    assert damage_to("d", battle.events) == damage


def test_poison_needs_a_wound():
    battle = blow_on("torso", [1, 1], A=armed("poisoned-dagger"), d={"armour": "mail"}, gap=0)
    assert not rolls("poison-save", battle.events)


def test_without_weapon_effects_there_is_one_die_and_no_bleeding_poison_or_sticking():
    rules = {"preset": "cards", "weapon_effects": False}
    events = blow_on("torso", [6], A=armed("poisoned-dagger"), gap=0, rules=rules).events
    assert [roll.faces for roll in only(e.Rolled, events)][1:] == [(6,)]
    assert not only(e.Bleeding, events) and not only(e.Stuck, events)


def stuck_spear(dice=(), **setup):
    setup = {"A": SPEAR, "d": MACE, "rules": "crt"} | setup
    return battle_on("..A..d..B", dice=dice, change={"A": {"stuck_in": "d"}}, **{"B": MACE} | setup)


def test_a_stuck_weapon_cannot_strike_or_block():
    assert stuck_spear(scores={"A": 20}).why_not(Strike("d")) is Refusal.OUT_OF_RANGE
    battle = duel([20, *MATCHED, 3, 4], d=SWORD, change={"d": {"stuck_in": "A"}})
    assert the(e.Blocked, strike(battle, defence="block-body")).using == "fists"


@pytest.mark.parametrize(("die", "free"), [(4, False), (5, True)])
def test_working_a_weapon_or_a_net_free_is_a_manoeuvre_that_needs_a_5(die, free):
    battle = stuck_spear([die], scores={"A": 20})
    play(battle, "pull-free")
    assert (battle.state.figures["A"].stuck_in is None) is free
    assert battle.state.figures["A"].turn.manoeuvred
    battle = battle_on(apart(4), dice=[die], A={}, d={}, change={"A": {"tangled": True}})
    play(battle, "untangle")
    assert battle.state.figures["A"].tangled is not free


def test_a_stuck_weapon_may_be_let_go_for_nothing():
    battle = stuck_spear(scores={"A": 20})
    play(battle, "let-go")
    assert battle.state.figures["A"].held is None and battle.decision.figure == "A"
    assert (battle.state.ground, battle.state.figures["d"].lodged) == ((), (Gear("spear"),))


@pytest.mark.parametrize(("mover", "to"), [("A", "go 1,0"), ("d", "go 6,0")])
def test_a_stuck_weapon_stays_in_its_victim_if_either_figure_moves(mover, to):
    battle = stuck_spear(scores={mover: 20})
    play(battle, "move", to)
    assert battle.state.figures["A"].held is None
    assert (battle.state.ground, battle.state.figures["d"].lodged) == ((), (Gear("spear"),))


def test_a_weapon_that_was_left_lies_where_its_victim_falls():
    battle = stuck_spear([6], scores={"A": 20, "B": 19}, B=SPEAR)
    play(battle, "let-go", "hold")
    strike(battle)
    assert [(thing.cell, thing.gear.name) for thing in battle.state.ground] == [((5, 0), "spear")]


@pytest.mark.parametrize(("face", "held"), [(4, None), (5, Gear("spear"))])
def test_a_weapon_that_was_left_is_wrenched_out_from_contact_on_a_5_or_6(face, held):
    battle = stuck_spear([face], scores={"A": 20}, d={})
    play(battle, "let-go")
    assert "wrench-out d spear" not in offered(battle)
    play(battle, "move", "go 4,0", "wrench-out d spear")
    assert battle.state.figures["A"].held == held
    assert bool(battle.state.figures["d"].lodged) is (held is None)


def test_a_stuck_weapon_comes_free_when_its_victim_is_out():
    battle = stuck_spear([6], scores={"B": 20}, B=SPEAR)
    strike(battle)
    wielder = battle.state.figures["A"]
    assert (wielder.stuck_in, wielder.held.name) == (None, "spear")
