"""Being outnumbered, and covering a friend's flank."""

import pytest

from skirmish.model import events as e
from tests.rules.sparring import DIRECT_DICE, MACE, SPEAR, amounts, damage_to, strike, the
from tests.staging import battle_on


def extra_attackers(picture, **others):
    battle = battle_on(picture, dice=[1], rules="crt", **{"A": MACE, "d": MACE} | others)
    return amounts(the(e.TableRead, strike(battle)).shifts).get("outnumbered", 0)


def test_each_other_enemy_that_engages_the_target_is_an_extra_attacker():
    assert extra_attackers("Ad.") == 0
    assert extra_attackers("AdB", B=MACE) == 1
    assert extra_attackers("AdB .C.", B=MACE, C={}) == 2


def test_an_enemy_engages_in_contact_or_in_its_ideal_band_only():
    assert extra_attackers("Ad.B", B=MACE) == 1
    assert extra_attackers("Ad..B", B=SPEAR) == 1
    assert extra_attackers("Ad.B", B=SPEAR) == 0
    assert extra_attackers("Ad..B", B=MACE) == 0


def test_an_enemy_that_is_prone_or_has_no_line_does_not_count():
    assert extra_attackers("AdB", B=MACE, change={"B": {"prone": True}}) == 0
    assert extra_attackers("Ad#B", B=MACE) == 0


def test_a_flank_is_covered_when_the_enemy_there_engages_a_friend_of_the_target():
    assert extra_attackers("AdB.e", B=MACE, e={}) == 0


def test_a_flank_is_covered_when_a_friend_of_the_target_engages_the_enemy_there():
    assert extra_attackers("AdB..e", B=MACE, e=SPEAR) == 0


def test_a_friend_that_is_too_far_off_covers_nothing():
    assert extra_attackers("AdB..e", B=MACE, e=MACE) == 1


def test_a_friend_covers_only_the_flank_that_it_is_on():
    assert extra_attackers("..A.... B.d.C.e", B=MACE, C=MACE, e={}) == 1


@pytest.mark.parametrize(
    ("rules", "roll", "dice"),
    [("classic", e.AttackRolled, [20, 3]), ("opposed", e.Opposed, [5, 3])],
)
def test_with_dice_damage_an_extra_attacker_is_1_on_the_d20_and_nothing_on_the_damage(
    rules, roll, dice
):
    battle = battle_on("A.dB", dice=dice, rules=rules, A=MACE, d=MACE, B=MACE)
    events = strike(battle)
    assert amounts(the(roll, events).modifiers) == {"skill": 2, "outnumbered": 1}
    assert damage_to("d", events) == 3


@pytest.mark.parametrize(("rules", "dice"), [(DIRECT_DICE, [2]), ("cards", [3, 3, 3, 2])])
def test_where_no_d20_is_rolled_an_extra_attacker_is_1_damage(rules, dice):
    battle = battle_on("A.dB", dice=dice, rules=rules, A=MACE, d=MACE, B=MACE)
    assert damage_to("d", strike(battle)) == 3


def test_on_the_table_an_extra_attacker_shifts_the_column_and_not_the_d20():
    rules = {"preset": "classic", "damage": "crt"}
    events = strike(battle_on("A.dB", dice=[20, 1], rules=rules, A=MACE, d=MACE, B=MACE))
    assert amounts(the(e.AttackRolled, events).modifiers) == {"skill": 2}
    assert amounts(the(e.TableRead, events).shifts) == {"outnumbered": 1}
