"""Bare hands are no shield."""

import pytest

from skirmish.model import events as e
from tests.rules.sparring import (
    MATCHED,
    STURDY,
    SWORD,
    armed,
    damage_to,
    duel,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import only, play


def bare(arms="none"):
    return STURDY | {"armour": {"arms": arms}}


@pytest.mark.parametrize(
    ("arms", "checks", "hurts"), [("none", 1, 1), ("leather", 0, 1), ("mail", 0, 0)]
)
@pytest.mark.parametrize(
    ("rules", "defence", "dice"),
    [("skirmish", "block-body", [*MATCHED, 3, 4]), ("opposed", "parry", [5, 6])],
)
def test_fists_need_nerve_on_bare_arms_and_hurt_any_arm_without_hard_armour(
    rules, defence, dice, arms, checks, hurts
):
    battle = duel([11] * checks + dice, rules=rules, A=SWORD, d=bare(arms))
    events = strike(battle, defence=defence)
    assert the(e.Blocked, events).using == "fists"
    assert len(rolls("will", events)) == checks
    assert [(w.part, w.damage) for w in only(e.Wounded, events)] == [("right-arm", 1)] * hurts


def test_a_figure_that_loses_its_nerve_sustains_a_clean_blow():
    events = strike(duel([10, 3, 3, 3, 3], A=SWORD, d=bare()), defence="block-body")
    assert the(e.Defended, events).defence == "sustain"
    assert not rolls("guard", events)
    assert damage_to("d", events) == 2


def test_fists_meet_fists_freely():
    events = strike(duel([*MATCHED, 3, 4], picture="..Ad..", A={}, d=bare()), defence="block-body")
    assert only(e.Blocked, events)
    assert not rolls("will", events) + only(e.Wounded, events)


def test_a_weapon_of_the_wrong_size_does_not_fall_back_on_fists():
    def can_block(defender):
        battle = duel(picture="..Ad..", A=armed("dagger"), d=defender)
        play(battle, "strike d", "use dagger thrust", "aim body")
        return "defend block-low" in offered(battle)

    assert not can_block(armed("spear"))
    assert can_block({})
    assert can_block(armed("spear", "claws"))
