"""The weapon table, grips, and what can be drawn and picked up."""

import pytest

from skirmish.files import catalogue
from skirmish.model import events as e
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.weapons import Gear
from skirmish.rules.acts import ChangeGrip, CloseIn, PickUp, Strike
from tests.rules.sparring import (
    DIRECT_DICE,
    MACE,
    SPEAR,
    STURDY,
    SWORD,
    amounts,
    apart,
    armed,
    blow_on,
    damage_to,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import battle_on, play

# SR, MR, LR and XR: * is ideal, 0 free, a digit steps of hindrance, i -1 initiative, - no strike.
WEAPONS = {
    "fists": ("*---", "small", "swing", "blunt", "natural feeble"),
    "claws": ("*1--", "medium", "swing", "sharp", "natural"),
    "shield-rim": ("*---", "medium", "swing", "blunt", ""),
    "dagger": ("*---", "small", "thrust", "sharp", "pointed"),
    "bottle": ("*---", "small", "thrust", "sharp", "pointed"),
    "cestus": ("*---", "small", "swing", "blunt", "feeble"),
    "hand-axe": ("*1--", "small", "swing", "sharp", ""),
    "sword": ("0*1-", "medium", "swing thrust", "sharp", "slashing pointed"),
    "axe": ("1*--", "medium", "swing", "sharp", ""),
    "mace": ("0*--", "medium", "swing", "blunt", ""),
    "club": ("0*--", "medium", "swing", "blunt", ""),
    "war-hammer": ("0*--", "medium", "swing", "blunt", ""),
    "flail": ("0*--", "medium", "swing", "blunt", ""),
    "morning-star": ("1*--", "medium", "swing", "sharp", "pointed"),
    "staff": ("20*-", "large", "swing thrust", "blunt", "two-handed"),
    "spear": ("-1*-", "large", "thrust", "sharp", "pointed second-rank"),
    "halberd": ("-1*-", "large", "swing thrust", "sharp", "two-handed pointed second-rank"),
    "greatsword": ("20*-", "large", "swing", "sharp", "two-handed slashing"),
    "pike": ("--i*", "large", "thrust", "sharp", "two-handed pointed second-rank"),
    "lance": ("--1*", "large", "thrust", "sharp", "pointed"),
    "whip": (
        "-1*-",
        "small",
        "swing",
        "blunt",
        "feeble disarming cannot-block holds-nobody-at-bay",
    ),
    "net": ("0*--", "medium", "swing", "blunt", "no-damage tangling cannot-block"),
}
WAYS_OF_HOLDING = {"close-grip", "medium-with-shield", "two-handed-without-shield"}


@pytest.mark.parametrize("name", WEAPONS)
def test_each_weapon_has_its_ideal_band_size_motions_edge_and_traits(name):
    bands, size, motions, edge, traits = WEAPONS[name]
    weapon = catalogue.weapons()[name]
    assert weapon.ideal == ("SR", "MR", "LR", "XR")[bands.index("*")]
    assert (weapon.size, list(weapon.motions)) == (size, motions.split())
    assert weapon.sharp is (edge == "sharp")
    assert set(weapon.traits) - WAYS_OF_HOLDING - {"thrown"} == set(traits.split())


def in_band(name, gap, **setup):
    """How a weapon strikes at this gap, in the notation of `WEAPONS`, with 0 for ideal."""
    wielder = {"shield": "small"} if name == "shield-rim" else armed(name)
    wielder |= {"mount": "medium"} if name == "lance" else {}
    setup = {"A": wielder, "d": STURDY, "scores": {"A": 0, "d": -1}} | setup
    battle = battle_on(apart(gap), rules="classic", **setup)
    if battle.decision.figure != "A" or battle.why_not(Strike("d")):
        return "-"
    events = play(battle, "strike d")
    if battle.decision and battle.decision.kind is Kind.MOTION:
        uses = [use for use in offered(battle) if use.startswith(f"use {name} ")]
        events = play(battle, *uses[:1])
    if [struck.weapon for struck in events if isinstance(struck, e.Struck)] != [name]:
        return "-"
    if e.Missed("A", "d", e.Miss.TOO_SLOW) in events:
        return "i"
    return str(amounts(the(e.AttackRolled, events).modifiers).get("range", 0) // -2)


@pytest.mark.parametrize("name", WEAPONS)
def test_each_weapon_strikes_in_its_bands_at_their_price(name):
    assert "".join(in_band(name, gap) for gap in range(4)) == WEAPONS[name][0].replace("*", "0")


@pytest.mark.parametrize(
    ("wielder", "gap", "use", "damage"),
    [
        (SWORD, 1, "sword swing", 2),
        (SWORD, 1, "sword thrust", 4),
        (armed("greatsword"), 2, None, 4),
        (armed("staff"), 2, "staff thrust", 4),
        (armed("axe"), 1, None, 4),
        (armed("axe", shield="small"), 1, None, 2),
    ],
)
def test_thrusts_and_two_handers_keep_the_better_of_two_dice(wielder, gap, use, damage):
    assert damage_to("d", blow_on("torso", [2, 4, 1], A=wielder, gap=gap, use=use).events) == damage


@pytest.mark.parametrize(("weapon", "gap"), [("fists", 0), ("whip", 2)])
def test_a_feeble_weapon_keeps_the_worse(weapon, gap):
    assert damage_to("d", blow_on("torso", [4, 2], A=armed(weapon), gap=gap).events) == 2


def test_the_attacker_chooses_the_motion_and_has_fists_and_shield_rim_to_hand():
    battle = battle_on(apart(0), A=SWORD | {"shield": "small"}, d={})
    play(battle, "strike d")
    uses = ["sword swing", "sword thrust", "fists swing", "shield-rim swing"]
    assert offered(battle) == [f"use {use}" for use in uses]


def test_a_lance_on_foot_is_a_spear():
    on_foot = [battle_on(apart(gap), A=armed("lance"), d={}) for gap in (1, 2, 3)]
    assert [battle.why_not(Strike("d")) for battle in on_foot] == [None, None, "out-of-range"]


@pytest.mark.parametrize("name", ["spear", "halberd", "staff"])
def test_a_close_grip_makes_a_medium_mr_weapon_that_is_hindered_at_sr(name):
    gripped = {"change": {"A": {"close_grip": True}}}
    assert "".join(in_band(name, gap, **gripped) for gap in range(4)) == "10--"
    battle = battle_on(apart(1), A=armed(name), d=MACE, cards={"A": "10S 10H"})
    play(battle, "change-grip")
    assert "move" in offered(battle)  # the mace is no longer inside
    events = strike(battle, aim="high", nudge=1)
    assert rolls("aim", events) and not [x for x in events if isinstance(x, e.Nudged)]


@pytest.mark.parametrize("name", ["sword", "pike", "greatsword"])
def test_other_weapons_have_no_close_grip(name):
    assert battle_on(apart(4), A=armed(name), d={}).why_not(ChangeGrip()) is not None


@pytest.mark.parametrize(("shield", "blocked"), [("none", False), ("small", True)])
def test_a_spear_with_a_shield_is_a_medium_weapon_of_the_same_reach_and_nudge(shield, blocked):
    spearman = SPEAR | {"shield": shield}
    battle = battle_on(apart(2), A=spearman, d=armed("dagger"))
    play(battle, "strike d", "aim high")
    assert ("defend block-low" in map(str, battle.decision.options)) is blocked
    play(battle, "defend sustain")
    assert battle.decision.kind is Kind.NUDGE
    assert battle_on(apart(2), A=SWORD, d=spearman).why_not(CloseIn("d")) is None


def test_changing_weapon_is_a_manoeuvre_that_stows_the_old_one():
    battle = battle_on(apart(4), rules="crt", A=armed("spear", "dagger"), d={})
    play(battle, "ready dagger")
    figure = battle.state.figures["A"]
    assert (figure.held, figure.stowed) == (Gear("dagger"), (Gear("spear"),))
    assert figure.turn.manoeuvred


def test_standing_up_is_a_manoeuvre():
    battle = battle_on(apart(4), rules="crt", A={}, d={}, change={"A": {"prone": True}})
    play(battle, "stand-up")
    assert battle.state.figures["A"].turn.manoeuvred and "move" in offered(battle)


def test_a_dropped_weapon_is_picked_up_from_contact_by_anyone():
    battle = battle_on("A..d..B", dice=[20, 1], rules=DIRECT_DICE, A=SWORD, B={}, d=SPEAR)
    play(battle, "attack-weapon d")
    (spear,) = battle.state.ground
    assert spear.cell == (3, 0)
    assert battle.why_not(PickUp(spear)) is Refusal.OUT_OF_RANGE
    play(battle, "move", "go 4,0", "pick-up spear 3,0")
    assert (battle.state.figures["B"].held, battle.state.ground) == (Gear("spear"), ())
