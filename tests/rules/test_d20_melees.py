"""The opposed, d20 and direct melees."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Kind
from tests.rules.sparring import (
    DIRECT_DICE,
    MACE,
    STURDY,
    amounts,
    armed,
    damage_to,
    duel,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import only, play


def opposed(dice=(), **setup):
    return duel(dice, rules="opposed", **setup)


@pytest.mark.parametrize(
    ("part", "penalty"),
    [("torso", 0), ("head", -4)]
    + [(f"{side}-{limb}", -2) for side in ("left", "right") for limb in ("arm", "leg")],
)
def test_the_attacker_calls_a_part_at_a_penalty(part, penalty):
    events = strike(opposed([11 - penalty, 10]), aim=part, defence="parry")
    assert the(e.Opposed, events).margin == 1
    assert the(e.Landed, events).part == part


def test_a_line_of_narration_is_kept():
    battle = opposed()
    play(battle, "strike d")
    battle.answer(battle.decision.options[0], narration="For the king!")
    assert only(e.Answered, battle.view("blue").events)[-1].narration == "For the king!"


@pytest.mark.parametrize(("shield", "block"), [("none", []), ("small", ["defend block"])])
def test_the_defender_dodges_parries_blocks_with_a_shield_or_ignores(shield, block):
    battle = opposed(d=MACE | {"shield": shield})
    play(battle, "strike d", "call torso")
    assert offered(battle) == ["defend dodge", "defend parry", *block, "defend ignore"]


@pytest.mark.parametrize(
    ("defence", "fields", "bonus"),
    [
        ("dodge", {"dex": 15}, {"dex": 2}),
        ("dodge", {"dex": 9}, {"dex": -1}),
        ("parry", {"dex": 15, "shield": "large"}, {}),
        ("block", {"shield": "small"}, {"shield": 1}),
        ("block", {"shield": "medium"}, {"shield": 2}),
        ("block", {"shield": "large"}, {"shield": 3}),
    ],
)
def test_both_roll_d20_and_skill_and_the_defence_adds_its_bonus(defence, fields, bonus):
    battle = opposed([12, 9], A=MACE | {"skill": 4}, d=MACE | {"skill": 3} | fields)
    roll = the(e.Opposed, strike(battle, defence=defence))
    assert amounts(roll.opposing) == {"skill": 3} | bonus
    assert roll.margin == (12 + 4) - (9 + 3 + sum(bonus.values()))


@pytest.mark.parametrize("defence", ["parry", "dodge"])
@pytest.mark.parametrize(("die", "lands"), [(10, False), (11, True)])
def test_the_attack_lands_only_if_it_is_higher(defence, die, lands):
    assert bool(only(e.Landed, strike(opposed([die, 10]), defence=defence))) is lands


@pytest.mark.parametrize(("die", "lands"), [(3, False), (4, True)])
def test_ignoring_a_blow_is_a_flat_5(die, lands):
    assert bool(only(e.Landed, strike(opposed([die], d=MACE | {"skill": 8})))) is lands


def test_ignoring_earns_no_effects():
    battle = opposed([1])
    events = strike(battle, aim="head")
    assert the(e.Opposed, events).margin == -6
    assert not only(e.EffectPicked, events) and battle.decision.kind is not Kind.EFFECT


@pytest.mark.parametrize("state", ["prone", "tangled"])
def test_a_prone_or_tangled_figure_cannot_dodge(state):
    battle = opposed(change={"d": {state: True}})
    play(battle, "strike d", "call torso")
    assert offered(battle) == ["defend parry", "defend ignore"]


@pytest.mark.parametrize(("die", "defence"), [(8, "ignore"), (9, "parry")])
def test_bare_hands_parry_a_weapon_only_after_a_will_check(die, defence):
    events = strike(opposed([die], d={"will": 14}), defence="parry")
    assert the(e.Defended, events).defence == defence


@pytest.mark.parametrize(
    "setup", [{"d": {"armour": "padded"}}, {"d": MACE}, {"picture": "Ad", "A": {}, "d": {}}]
)
def test_armour_a_weapon_or_an_unarmed_attacker_spares_the_will_check(setup):
    assert not rolls("will", strike(opposed(**setup), defence="parry"))


def test_under_card_initiative_an_opposed_dodge_costs_a_card():
    battle = duel([10, 10], rules={"preset": "opposed", "initiative": "cards"})
    assert the(e.Discarded, strike(battle, defence="dodge")).figure == "d"


@pytest.mark.parametrize(
    ("fields", "needs"),
    [
        ({}, 11),
        ({"armour": "padded"}, 13),
        ({"armour": "leather"}, 13),
        ({"armour": "mail"}, 15),
        ({"armour": "plate"}, 15),
        ({"armour": {"head": "plate"}}, 11),
        ({"shield": "small"}, 12),
        ({"armour": "mail", "shield": "large"}, 16),
        (armed("staff", shield="large"), 11),
    ],
)
def test_a_d20_attack_with_skill_needs_11_and_more_against_armour_and_shield(fields, needs):
    setup = {"rules": "classic", "A": MACE | {"skill": 3}, "d": STURDY | fields}
    assert only(e.Missed, strike(duel([needs - 4], **setup)))
    assert the(e.Landed, strike(duel([needs - 3], **setup))).part == "torso"


def test_a_direct_blow_goes_straight_to_damage_on_the_torso():
    events = strike(duel([3], rules=DIRECT_DICE))
    assert [roll.purpose for roll in only(e.Rolled, events)] == ["damage"]
    assert (the(e.Landed, events).part, damage_to("d", events)) == ("torso", 3)
