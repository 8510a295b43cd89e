"""Steps of hindrance: where they come from, and what they cost."""

import pytest

from skirmish.model import events as e
from skirmish.model.weapons import Gear
from tests.rules.sparring import MACE, SWORD, amounts, apart, armed, rolls, strike, the
from tests.staging import battle_on, only

LAKE = {"board": {"rows": ["~...."]}}
THICKET = {"board": {"rows": ["..+.."]}}

# What hinders a swordsman, as the keywords of a battle, and by how many steps.
HINDRANCES = {
    "hurt": ({"change": {"A": {"health": 4}}}, 1),
    "damaged-weapon": ({"change": {"A": {"held": Gear("sword", damaged=True)}}}, 1),
    "footing": ({"extra": LAKE}, 1),
    "darkness": ({"extra": {"darkness": True}}, 1),
    "prone": ({"change": {"A": {"prone": True}}}, 2),
    "tangled": ({"change": {"A": {"tangled": True}}}, 2),
    "cover": ({"extra": THICKET}, 1),
}


@pytest.mark.parametrize("cause", HINDRANCES)
def test_a_step_is_minus_2_on_an_attack_d20(cause):
    setup, steps = HINDRANCES[cause]
    events = strike(battle_on("A.d..", rules="classic", A=SWORD, d={}, **setup))
    assert amounts(the(e.AttackRolled, events).modifiers) == {"skill": 2, cause: -2 * steps}


@pytest.mark.parametrize("rules", ["skirmish", "crt"])
@pytest.mark.parametrize("cause", HINDRANCES)
def test_without_a_d20_an_attack_misses_on_a_d10_no_higher_than_its_steps(rules, cause):
    setup, steps = HINDRANCES[cause]
    for face, lands in [(steps, False), (steps + 1, True)]:
        events = strike(battle_on("A.d..", dice=[face], rules=rules, A=SWORD, d={}, **setup))
        assert rolls("hindrance", events)[0].dice.sides == 10
        assert bool(only(e.Landed, events)) is lands


def test_an_unhindered_attack_rolls_no_d10():
    assert not rolls("hindrance", strike(battle_on(apart(1), A=SWORD, d={})))


def test_hurt_is_half_health_or_less():
    events = strike(battle_on(apart(1), A=SWORD, d={}, change={"A": {"health": 5}}))
    assert not rolls("hindrance", events)


def test_cover_does_nothing_in_contact():
    assert not rolls("hindrance", strike(battle_on(".Ad..", A=SWORD, d={}, extra=THICKET)))


def test_steps_add_up_to_nine_at_most():
    wretch = {
        "A": {"health": 1, "prone": True, "tangled": True, "held": Gear("staff", damaged=True)}
    }
    setup = {"A": armed("staff"), "d": {}, "change": wretch, "extra": LAKE | {"darkness": True}}
    assert only(e.Landed, strike(battle_on("Ad...", dice=[10], rules="crt", **setup)))
    assert only(e.Missed, strike(battle_on("Ad...", dice=[9], rules="crt", **setup)))


def test_hindrance_counts_on_a_defence_but_range_and_cover_do_not():
    ground = {"board": {"rows": ["+...."]}, "darkness": True}
    battle = battle_on("A..d.", rules="opposed", A=armed("spear"), d=SWORD, extra=ground)
    opposed = the(e.Opposed, strike(battle, defence="parry"))
    assert amounts(opposed.opposing) == {"skill": 2, "darkness": -2}


def test_a_damaged_weapon_hinders_a_parry():
    worn = {"d": {"held": Gear("mace", damaged=True)}}
    battle = battle_on(apart(1), rules="opposed", A=MACE, d=MACE, change=worn)
    opposed = the(e.Opposed, strike(battle, defence="parry"))
    assert amounts(opposed.opposing) == {"skill": 2, "damaged-weapon": -2}
