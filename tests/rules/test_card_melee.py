"""The card exchange: zones, blocks and nudges."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.weapons import Gear, Slot
from tests.rules.sparring import (
    FACE_OF_PART,
    MACE,
    MATCHED,
    SPEAR,
    SWORD,
    TIED,
    amounts,
    armed,
    damage_to,
    defences,
    duel,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import only, play

ZONES = ("low", "body", "high")
BLOCKS = {f"defend block-{zone}" for zone in ZONES}


def of_size(size):
    """Weapons that differ in size alone, so that reach stays equal."""
    return {"bands": {"MR": "ideal"}, "size": size}


STICKS = {"weapons": {size: of_size(size) for size in ("small", "medium", "large")}}
# All of one size, and all in range at a gap of 1.
RODS = {
    "weapons": {
        name: {"bands": {"MR": "free", band: "ideal"}}
        for name, band in {"short": "SR", "middling": "MR", "long": "LR", "longest": "XR"}.items()
    }
}


@pytest.mark.parametrize(("defenders", "seen"), [("6S 1C", None), ("7H 1C", "high")])
def test_the_aim_lies_face_down_only_when_the_attacker_outscores_the_defender(defenders, seen):
    battle = duel(cards={"A": "7S 1D", "d": defenders})
    play(battle, "strike d", "aim high")
    assert the(e.Aimed, battle.view("blue").events).zone == seen


def test_an_outscored_attacker_aims_face_up():
    battle = duel(cards={"A": "3S 1D", "d": "9S 1C"})
    play(battle, "hold")
    assert not the(e.Aimed, strike(battle)).face_down


def test_the_defender_may_block_a_zone_dodge_or_sustain():
    assert defences(duel()) == BLOCKS | {"defend dodge", "defend sustain"}


@pytest.mark.parametrize(
    ("aim", "part"), [("low", "right-leg"), ("body", "head"), ("high", "right-arm")]
)
def test_low_reads_the_lowest_die_body_the_middle_and_high_the_highest(aim, part):
    assert the(e.Landed, strike(duel([5, 2, 4]), aim=aim)).part == part


@pytest.mark.parametrize(
    ("zone", "guard"), [("low", [6, 4, 5]), ("body", [1, 4, 6]), ("high", [4, 1, 2])]
)
def test_the_defender_reads_its_dice_by_the_zone_it_named(zone, guard):
    events = strike(duel([4, 4, 4, *guard, 3, 4]), defence=f"block-{zone}")
    assert the(e.Blocked, events).part == "head" and not only(e.Landed, events)


@pytest.mark.parametrize("part", FACE_OF_PART)
def test_each_face_is_a_part_and_a_left_hander_swaps_left_and_right(part):
    dice = [FACE_OF_PART[part]] * 3
    side, _, limb = part.rpartition("-")
    mirrored = {"left": "right-", "right": "left-", "": ""}[side] + limb
    assert the(e.Landed, strike(duel(dice))).part == part
    assert the(e.Landed, strike(duel(dice, A=MACE | {"hand": "left"}))).part == mirrored


def test_a_left_hander_swaps_both_dice_so_that_equal_faces_still_block():
    events = strike(duel([5] * 6 + [3, 4], A=MACE | {"hand": "left"}), defence="block-high")
    assert the(e.Blocked, events).part == "left-arm"


def test_unmatched_dice_land_the_blow_on_the_attackers_part():
    events = strike(duel([4, 4, 4, 1, 1, 1]), defence="block-low")
    assert the(e.Landed, events).part == "head"


@pytest.mark.parametrize(
    ("aim", "face", "feint"),
    [
        ("low", 5, True),
        ("low", 6, True),
        ("high", 1, True),
        ("high", 2, True),
        ("low", 4, False),
        ("high", 3, False),
        ("body", 1, False),
        ("body", 6, False),
    ],
)
def test_low_on_an_arm_or_high_on_a_leg_is_a_feint(aim, face, feint):
    assert the(e.Landed, strike(duel([face] * 3), aim=aim)).feint is feint


def nudger(rod, aim, shield, defence):
    battle = duel([3] * 3 + [4] * 3, A=armed(rod), d=armed(rod, shield=shield), extra=RODS)
    play(battle, "strike d", f"aim {aim}", f"defend {defence}")
    return battle.decision.figure if battle.decision.kind is Kind.NUDGE else None


@pytest.mark.parametrize(
    ("rod", "zones"),
    [("short", "body"), ("middling", ""), ("long", "low high"), ("longest", "low high")],
)
@pytest.mark.parametrize("defence", ["block-low", "sustain"])
def test_the_attacker_nudges_with_a_long_weapon_high_or_low_or_a_short_one_on_body(
    rod, zones, defence
):
    assert [aim for aim in ZONES if nudger(rod, aim, "none", defence) == "A"] == zones.split()


@pytest.mark.parametrize(
    ("shield", "zones"),
    [("none", ""), ("small", "body"), ("medium", "body high"), ("large", "low body high")],
)
def test_the_defender_nudges_with_a_shield_that_covers_the_zone_it_named(shield, zones):
    nudging = [zone for zone in ZONES if nudger("middling", "low", shield, f"block-{zone}") == "d"]
    assert nudging == zones.split()


def test_if_both_may_nudge_neither_does():
    assert nudger("long", "high", "large", "block-low") is None


def test_against_a_sustained_blow_the_defender_neither_rolls_nor_nudges():
    assert nudger("long", "high", "large", "sustain") == "A"
    assert not rolls("guard", strike(duel()))


@pytest.mark.parametrize(("face", "nudges"), [(1, {0, 1}), (3, {-1, 0, 1}), (6, {-1, 0})])
def test_a_nudge_is_by_1_within_1_to_6_and_comes_with_both_rolls_in_view(face, nudges):
    battle = duel([face] * 3, A=armed("short"), d=armed("short"), extra=RODS)
    play(battle, "strike d", "aim body", "defend block-low")
    assert {option.by for option in battle.decision.options} == nudges
    assert rolls("guard", battle.view("red").events)


def test_a_nudge_makes_a_block_or_spoils_one():
    shielded = duel([3] * 3 + [4] * 3 + [3, 4], d=MACE | {"shield": "small"})
    assert only(e.Blocked, strike(shielded, defence="block-body", nudge=-1))
    deft = duel(MATCHED, A=armed("short"), d=armed("short"), extra=RODS)
    assert the(e.Landed, strike(deft, defence="block-low", nudge=1)).part == "head"


@pytest.mark.parametrize(
    ("glancing", "defence", "damage"),
    [(True, "block-body", 4), (True, "block-low", 6), (False, "block-body", 5)],
)
def test_a_blow_that_lands_in_the_guarded_zone_glances(glancing, defence, damage):
    rules = {"preset": "cards", "glancing": glancing}
    battle = duel([3] * 3 + [4] * 3 + [6], rules=rules, A=SWORD, d=MACE | {"armour": "leather"})
    events = strike(battle, defence=defence)
    assert damage_to("d", events) == damage
    assert bool(only(e.ArmourRuined, events)) is (damage > 4)


@pytest.mark.parametrize(
    ("defence", "shifts", "damage"),
    [("block-body", {"glancing": -1}, 2), ("block-low", {"clean": 1}, 4)],
)
def test_the_guard_shifts_the_column_by_name(defence, shifts, damage):
    events = strike(duel([3] * 3 + [4] * 3 + [5]), defence=defence)
    assert (amounts(the(e.TableRead, events).shifts), damage_to("d", events)) == (shifts, damage)


def test_a_sustained_blow_and_a_counter_are_clean_but_a_free_blow_is_not():
    battle = duel([3] * 3 + [1] + [3] * 3 + [1], cards=TIED)
    events = strike(battle, defence="counter") + play(battle, "aim body")
    assert [amounts(read.shifts) for read in only(e.TableRead, events)] == [{"clean": 1}] * 2
    battle = duel([1, 20, 1], picture="..A..d..", d=SPEAR)
    assert amounts(the(e.TableRead, play(battle, "close-in d")).shifts) == {}


def test_damage_that_gets_through_a_block_bleeds_and_poisons():
    setup = {"picture": "..Ad..", "A": armed("poisoned-dagger"), "d": armed("dagger", health=30)}
    events = strike(duel([*MATCHED, 5, 5, 1, 4], **setup), defence="block-body")
    assert [(w.source, w.damage) for w in only(e.Wounded, events)] == [
        ("through-block", 1),
        ("poison", 4),
    ]
    assert only(e.Bleeding, events)


@pytest.mark.parametrize("attacking", ["small", "medium", "large"])
@pytest.mark.parametrize("blocking", ["small", "medium", "large"])
def test_small_and_large_weapons_cannot_block_each_other(attacking, blocking):
    battle = duel([*MATCHED, 3, 4], A=armed(attacking), d=armed(blocking), extra=STICKS)
    events = play(battle, "strike d", "aim body")
    if offered(battle)[0] in BLOCKS:
        events = play(battle, "defend block-body")
        events += play(battle, "nudge 0") if battle.decision.kind is Kind.NUDGE else ()
    used = [blocked.using for blocked in only(e.Blocked, events)]
    assert (used == [blocking]) is ({attacking, blocking} != {"small", "large"})


def test_a_shield_blocks_anything_but_is_useless_with_a_two_handed_weapon():
    large = {"A": armed("large"), "extra": STICKS}
    assert defences(duel(d=armed("small", shield="small"), **large)) >= BLOCKS
    battle = duel(
        [*MATCHED, 3, 4], picture="A..d", A=armed("staff"), d=armed("staff", shield="large")
    )
    assert the(e.Blocked, strike(battle, defence="block-body")).using == "staff"


@pytest.mark.parametrize("weapon", ["whip", "net"])
def test_whips_and_nets_cannot_block(weapon):
    assert not BLOCKS & defences(duel(picture="A..d", A=armed("spear"), d=armed(weapon)))


def after_block(total, **setup):
    battle = duel([*MATCHED, total // 2, total - total // 2], **setup)
    events = strike(battle, defence="block-body")
    return [x for x in events if isinstance(x, e.Dropped | e.Damaged | e.Broken | e.Wounded)]


@pytest.mark.parametrize("total", range(2, 13))
def test_after_a_block_2d6_may_bring_a_mishap(total):
    mishaps = {
        2: [e.Dropped("A", Slot.WEAPON)],
        3: [e.Damaged("A", Slot.WEAPON)],
        10: [e.Wounded("d", "A", "torso", 1, e.Source.THROUGH_BLOCK)],
        11: [e.Damaged("d", Slot.WEAPON)],
        12: [e.Dropped("d", Slot.WEAPON)],
    }
    assert after_block(total) == mishaps.get(total, [])


def test_the_mishap_falls_on_a_blocking_shield_and_damaged_twice_is_broken():
    shielded = MACE | {"shield": "small"}
    worn = {"d": {"shield": Gear("small", Slot.SHIELD, damaged=True)}}
    assert after_block(12, d=shielded) == [e.Dropped("d", Slot.SHIELD)]
    assert after_block(11, d=shielded) == [e.Damaged("d", Slot.SHIELD)]
    assert after_block(11, d=shielded, change=worn) == [e.Broken("d", Slot.SHIELD)]


@pytest.mark.parametrize("total", [2, 3, 11, 12])
def test_natural_weapons_are_never_dropped_or_damaged(total):
    assert after_block(total, picture="..Ad..", A=armed("claws"), d=armed("claws")) == []
