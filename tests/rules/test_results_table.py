"""Damage by the combat results table."""

import pytest

from skirmish.model import events as e
from skirmish.model.ruleset import ratio
from tests.rules.sparring import MACE, STURDY, armed, blow_on, damage_to, duel, rolls, strike, the
from tests.staging import battle_on, only

PRINTED = """
    1:6 1:5 1:4 1:3 1:2 1:1 2:1 3:1 4:1 5:1 6:1 7:1 8:1 9:1 10:1
    -   -   -   -   -   -   -   -   S   S   S   W   W   X   X
    -   -   -   -   -   -   S   S   W   W   W   W   X   X   X
    -   -   -   -   S   S   W   W   W   W   X   X   X   X   K
    -   -   S   S   W   W   W   X   X   X   X   X   K   K   K
    -   S   S   W   W   X   X   X   X   K   K   K   K   K   K
    S   S   W   X   X   K   K   K   K   K   K   K   K   K   K
"""
_ROWS = [line.split() for line in PRINTED.strip().splitlines()]
COLUMNS = {odds: entries for odds, *entries in zip(*_ROWS, strict=True)}
DAMAGE = {"-": 0, "S": 1, "W": 2, "X": 4, "K": STURDY["health"]}
EXTENDED = {"preset": "crt", "table": "extended"}


def at_levels(attacker, defender, dice=(1,), rules="crt", A=None, d=None, **setup):  # noqa: N803
    figures = {
        "A": MACE | {"level": attacker} | (A or {}),
        "d": MACE | STURDY | {"level": defender} | (d or {}),
    }
    return strike(duel(dice, rules=rules, **figures, **setup))


def column(events):
    return ratio(the(e.TableRead, events).column)


@pytest.mark.parametrize("odds", COLUMNS)
def test_each_column_reads_as_printed_in_both_tables(odds):
    attacker, defender = (2 * int(level) for level in odds.split(":"))
    for rules in ["crt", EXTENDED] if attacker <= 12 else [EXTENDED]:
        for face, entry in enumerate(COLUMNS[odds], start=1):
            events = at_levels(attacker, defender, [face], rules)
            assert (column(events), damage_to("d", events)) == (odds, DAMAGE[entry])


@pytest.mark.parametrize("defender", [7, 8, 9, 10])
def test_past_1_to_6_only_a_6_and_then_another_6_does_a_slight_wound(defender):
    for dice, damage in [([5, 6], 0), ([6, 5], 0), ([6, 6], 1)]:
        events = at_levels(1, defender, dice, EXTENDED)
        assert (column(events), damage_to("d", events)) == (f"1:{defender}", damage)


@pytest.mark.parametrize(
    ("levels", "odds"),
    [
        ((5, 4), "1:1"),
        ((4, 5), "1:2"),
        ((7, 4), "1:1"),
        ((8, 4), "2:1"),
        ((4, 8), "1:2"),
        ((4, 9), "1:3"),
        ((30, 1), "6:1"),
        ((1, 30), "1:6"),
    ],
)
def test_the_column_is_the_ratio_of_levels_rounded_for_the_defender(levels, odds):
    assert column(at_levels(*levels)) == odds


def test_the_extended_table_ends_at_10():
    assert column(at_levels(30, 1, rules=EXTENDED)) == "10:1"
    assert column(at_levels(1, 30, rules=EXTENDED)) == "1:10"


def test_the_column_is_limited_before_the_shifts_and_again_after():
    assert column(at_levels(30, 1, d={"armour": "mail"})) == "4:1"
    assert column(at_levels(1, 6, d={"armour": "mail"})) == "1:6"


@pytest.mark.parametrize(
    ("attacker", "defender", "odds"),
    [
        ("fighter", "hybrid", "2:1"),
        ("fighter", "magic-user", "3:1"),
        ("hybrid", "magic-user", "2:1"),
        ("hybrid", "hybrid", "1:1"),
        ("hybrid", "fighter", "1:2"),
        ("magic-user", "fighter", "1:3"),
    ],
)
def test_class_shifts_by_the_attackers_less_the_defenders(attacker, defender, odds):
    assert column(at_levels(2, 2, A={"class": attacker}, d={"class": defender})) == odds


def test_a_level_20_magic_user_strikes_level_3_fighters_at_4_to_1_and_is_struck_at_1_to_4():
    assert column(at_levels(20, 3, A={"class": "magic-user"})) == "4:1"
    assert column(at_levels(3, 20, d={"class": "magic-user"})) == "1:4"


@pytest.mark.parametrize(
    ("armour", "odds"), [("padded", "1:2"), ("leather", "1:2"), ("mail", "1:3"), ("plate", "1:3")]
)
def test_equals_fight_at_1_to_2_in_light_armour_and_1_to_3_in_heavy(armour, odds):
    assert column(at_levels(4, 4, d={"armour": armour})) == odds


@pytest.mark.parametrize(("part", "odds"), [("torso", "1:3"), ("left-leg", "1:1"), ("head", "2:1")])
def test_it_is_the_armour_on_the_part_hit_that_counts_and_the_head_is_a_column_right(part, odds):
    battle = blow_on(part, [1], d={"armour": {"torso": "mail"}}, rules={"glancing": False})
    assert column(battle.events) == odds


def test_armour_does_not_count_again_after_a_d20():
    rules = {"preset": "classic", "damage": "crt"}
    assert column(at_levels(2, 2, [20, 1], rules, d={"armour": "plate"})) == "1:1"


@pytest.mark.parametrize(
    ("shield", "odds", "damage"), [("column", "1:2", 2), ("die", "1:1", 2), ("none", "1:1", 4)]
)
def test_a_shield_is_a_column_or_1_off_the_die_or_nothing(shield, odds, damage):
    events = at_levels(2, 2, [5], {"preset": "crt", "shield": shield}, d={"shield": "small"})
    assert (column(events), damage_to("d", events)) == (odds, damage)


def test_a_die_below_1_misses_even_at_6_to_1():
    events = at_levels(12, 2, [1], {"preset": "crt", "shield": "die"}, d={"shield": "small"})
    assert damage_to("d", events) == 0


def test_a_shield_slung_behind_a_two_handed_weapon_does_nothing():
    assert column(at_levels(2, 2, d=armed("staff", shield="large"))) == "1:1"


@pytest.mark.parametrize("state", ["prone", "tangled"])
def test_a_prone_or_tangled_target_is_a_column_right(state):
    assert column(at_levels(2, 2, change={"d": {state: True}})) == "2:1"


@pytest.mark.parametrize(("attackers", "odds"), [("A", "1:6"), ("ABC", "1:4"), ("ABCDEF", "1:1")])
def test_level_1_against_level_6_alone_with_three_and_with_six(attackers, odds):
    picture = "".join("." if x.isupper() and x not in attackers else x for x in "ABC DdE .F.")
    mob = dict.fromkeys(attackers, MACE)
    battle = battle_on(picture, dice=[1], rules="crt", **mob, d=MACE | {"level": 6})
    assert column(strike(battle)) == odds


def test_a_serious_wound_puts_a_level_1_figure_out_after_direct_melee_only():
    assert only(e.Fell, at_levels(1, 1, [5]))
    assert not only(e.Fell, at_levels(2, 2, [5]))
    assert not only(e.Fell, blow_on("torso", [5], rules="skirmish").events)


def test_a_thrust_reads_the_table_with_the_better_of_two_dice():
    battle = blow_on("torso", [1, 4], A=armed("spear"), gap=2, rules="skirmish")
    assert rolls("damage", battle.events)[0].faces == (1, 4)
    assert damage_to("d", battle.events) == 2
