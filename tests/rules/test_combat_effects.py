"""What a wide margin earns under the opposed melee."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Kind
from tests.rules.sparring import (
    MACE,
    SPEAR,
    STURDY,
    SWORD,
    amounts,
    armed,
    cells_offered,
    damage_to,
    duel,
    offered,
    strike,
    the,
)
from tests.staging import only, play

OGRE = armed("club", size="large", health=30)
CROWDED = {"picture": "..A.d...", "A": MACE, "d": SPEAR | {"shield": "small", "armour": "mail"}}
AT_BAY = {"picture": "..A..d..", "A": SPEAR, "d": SWORD}


def won_by(margin, dice=(), defence="parry", effects=(), rules="opposed", **setup):
    """A torso blow with this margin on the dice: above 0 for the attacker, below for `d`."""
    pair = [1 + margin, 1] if margin > 0 else [1, 1 - margin]
    battle = duel([*pair, *dice], rules=rules, **setup)
    return battle, strike(battle, defence=defence, effects=effects)


def effects_offered(margin, **setup):
    battle, events = won_by(margin, **setup)
    if battle.decision.kind is Kind.EFFECT:
        return {option.effect for option in battle.decision.options}
    return {picked.effect for picked in only(e.EffectPicked, events)[:1]}


@pytest.mark.parametrize(
    ("margin", "earned"), [(1, 0), (3, 0), (4, 1), (7, 1), (8, 2), (11, 2), (12, 3), (19, 3)]
)
def test_each_full_4_of_margin_up_to_12_earns_an_effect_and_heavy_blows_add_up(margin, earned):
    _, events = won_by(margin, [1], effects=["heavy-blow"] * 5)
    assert damage_to("d", events) == 1 + 2 * earned


@pytest.mark.parametrize(("margin", "earned"), [(0, 0), (-3, 0), (-4, 1), (-7, 1), (-8, 2)])
def test_the_defender_earns_effects_in_the_same_way(margin, earned):
    _, events = won_by(margin, effects=["disarm"])
    assert [picked.figure for picked in only(e.EffectPicked, events)] == ["d"] * earned


def test_the_attacker_picks_from_its_own_list_and_each_but_heavy_blow_once():
    battle, _ = won_by(8, d=MACE | {"armour": "mail"})
    choices = {"heavy-blow", "find-the-gap", "push-back", "trip", "disarm"}
    assert set(offered(battle)) == {f"pick {effect}" for effect in choices}
    play(battle, "pick trip")
    assert set(offered(battle)) == {f"pick {effect}" for effect in choices - {"trip"}}


@pytest.mark.parametrize(
    ("defence", "setup", "effects"),
    [
        ("dodge", CROWDED, {"regain-distance", "trip"}),
        ("dodge", AT_BAY, {"step-inside", "trip"}),
        ("parry", CROWDED, {"riposte", "disarm", "regain-distance"}),
        ("block", CROWDED, {"push-back", "trip", "regain-distance"}),
    ],
)
def test_each_defence_has_its_own_effects(defence, setup, effects):
    assert effects_offered(-5, defence=defence, **setup) == effects


def test_impossible_effects_are_not_offered():
    cornered = {"picture": "..A.d", "d": armed("claws"), "change": {"d": {"prone": True}}}
    assert effects_offered(1, dice=[1], defence="ignore", A=MACE | {"skill": 8}, **cornered) == {
        "heavy-blow"
    }
    assert effects_offered(-4, **AT_BAY) == {"disarm"}  # no riposte from at bay


def test_on_the_table_a_heavy_blow_is_one_column():
    rules = {"preset": "opposed", "damage": "crt"}
    _, events = won_by(4, effects=["heavy-blow"], rules=rules)
    assert amounts(the(e.TableRead, events).shifts) == {"heavy-blow": 1}


def test_finding_the_gap_ignores_armour():
    _, events = won_by(4, [3], effects=["find-the-gap"], d=MACE | {"armour": "plate"})
    assert damage_to("d", events) == 3


def test_push_back_moves_the_enemy_one_free_cell_away():
    assert won_by(4, [1], effects=["push-back"])[0].state.figures["d"].at == (5, 0)


def test_a_trip_leaves_the_enemy_prone():
    assert won_by(4, [1], effects=["trip"])[0].state.figures["d"].prone


def test_a_disarmed_enemys_weapon_lies_in_its_cell():
    state = won_by(4, [1], effects=["disarm"])[0].state
    assert state.figures["d"].held is None
    assert [(thing.cell, thing.gear.name) for thing in state.ground] == [((4, 0), "mace")]


def test_a_riposte_is_a_free_torso_blow():
    _, events = won_by(-4, [3], effects=["riposte"])
    assert the(e.Landed, events) == e.Landed("d", "A", "torso")
    assert damage_to("A", events) == 3


def test_a_bare_handed_parry_earns_its_riposte_though_the_wound_to_the_arm_is_the_last():
    dying = {"armour": "padded", "health": 1}
    battle, events = won_by(-4, [3, 3], effects=["riposte"], picture="..Ad..", d=dying)
    assert battle.state.figures["d"].beaten
    assert damage_to("A", events) == 3


def test_stepping_inside_is_a_won_close_in():
    battle, _ = won_by(-4, defence="dodge", effects=["step-inside"], **AT_BAY)
    assert (battle.decision.figure, cells_offered(battle)) == ("d", {(3, 0), (4, 0)})


def test_regaining_distance_is_a_won_break_away():
    battle, _ = won_by(-4, defence="dodge", effects=["regain-distance"], **CROWDED)
    assert cells_offered(battle) >= {(5, 0), (6, 0), (7, 0)}


@pytest.mark.parametrize(("size", "possible"), [("medium", True), ("small", False)])
def test_push_back_and_trip_fail_against_a_figure_two_sizes_larger(size, possible):
    offers = effects_offered(
        6, picture="Ad... .....", A=MACE | {"size": size}, d=OGRE | {"armour": "mail"}
    )
    assert ("push-back" in offers, "trip" in offers) == (possible, possible)


def test_an_attacker_inside_a_larger_enemy_can_make_it_hit_itself():
    setup = {"picture": "Ad... .....", "d": OGRE, "defence": "dodge"}
    _, events = won_by(4, [1, 3], effects=["self-blow"], **setup)
    assert [(x.by, x.figure, x.damage) for x in only(e.Wounded, events)] == [
        ("A", "d", 1),
        ("d", "d", 3),
    ]


@pytest.mark.parametrize("defence", ["dodge", "parry", "block"])
def test_so_can_a_defender_inside_a_larger_enemy(defence):
    setup = {"picture": "A.d. ....", "A": OGRE, "d": MACE | {"shield": "small"}}
    assert "self-blow" in effects_offered(-4, defence=defence, **setup)


def test_being_inside_an_enemy_of_the_same_size_is_not_enough():
    assert "self-blow" not in effects_offered(4, **CROWDED)


def test_the_larger_enemy_hits_itself_at_any_range():
    setup = {"picture": "Ad... .....", "d": OGRE | armed("pike") | STURDY, "defence": "dodge"}
    _, events = won_by(4, [1, 2, 2], effects=["self-blow"], **setup)
    assert only(e.Struck, events)[-1].weapon == "pike"
    assert damage_to("d", events) == 3
