"""At bay, inside, and the three contests."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.weapons import Gear
from skirmish.rules.acts import AttackWeapon, BreakAway, CloseIn, Move, Strike
from tests.rules.sparring import (
    PIKE,
    SPEAR,
    SWORD,
    amounts,
    apart,
    armed,
    cells_offered,
    damage_to,
    destinations,
    offered,
    strike,
    the,
)
from tests.staging import battle_on, only, play

DWARF = armed("spear", size="small")
OGRE = armed("club", size="large")
HIGH_HAND = {"A": "10S 10H"}  # so that A is still first after paying a card


def at_bay(picture, **setup):
    return battle_on(picture, **setup).why_not(Strike("d")) is Refusal.AT_BAY


def test_a_spear_holds_a_sword_at_bay_whatever_the_initiative():
    assert at_bay(apart(2), A=SWORD, d=SPEAR, cards={"A": "10S 10H", "d": "1C 1D"})


def test_a_dwarfs_spear_equals_a_mans_sword():
    assert not at_bay(apart(1), A=DWARF, d=SWORD)
    assert not at_bay(apart(1), A=SWORD, d=DWARF)


def test_a_dwarfs_spear_is_a_step_short_of_an_ogres_club():
    assert at_bay("A.d. ....", A=DWARF, d=OGRE)
    assert not at_bay("A..d. .....", A=SPEAR, d=OGRE)


def test_a_huge_figure_gains_two_steps():
    picture = "A..d.. ...... ......"
    assert at_bay(picture, A=SPEAR, d=armed("club", size="huge"))
    assert not at_bay(picture, A=PIKE, d=armed("club", size="huge"))


def test_a_rider_has_its_mounts_reach():
    assert at_bay("A.d. ....", A=SWORD, d=armed("sword", mount="large"))


@pytest.mark.parametrize("gap", [0, 1])
def test_nearer_than_the_ideal_band_is_inside_and_free_to_strike(gap):
    assert battle_on(apart(gap), A=SWORD, d=SPEAR).why_not(Strike("d")) is None


def test_beyond_the_ideal_band_nobody_is_at_bay():
    battle = battle_on(apart(3), A=SWORD, d=SPEAR)
    assert battle.why_not(CloseIn("d")) is Refusal.NOT_AT_BAY


def test_at_bay_a_figure_may_close_in_attack_the_weapon_or_leave_but_not_walk_inside():
    battle = battle_on(apart(2), A=SWORD, d=SPEAR)
    assert set(offered(battle)) == {"move", "close-in d", "attack-weapon d", "hold"}
    assert destinations(battle) == {(0, 0), (1, 0)}


@pytest.mark.parametrize("state", [{"prone": True}, {"tangled": True}, {"stuck_in": "B"}])
def test_a_prone_tangled_or_stuck_spearman_holds_nobody(state):
    assert not at_bay("A..d..B", A=SWORD, d=SPEAR, B={}, change={"d": state})


def test_with_one_enemy_inside_a_spear_holds_no_other():
    assert at_bay("A..d..B", A=SWORD, d=SPEAR, B=SWORD)
    assert not at_bay("A..dB", A=SWORD, d=SPEAR, B=SWORD)


def test_a_whip_holds_nobody_at_bay():
    assert not at_bay(apart(2), A=SWORD, d=armed("whip"))


def test_reach_goes_by_the_weapon_in_hand():
    assert not at_bay(apart(2), A=SWORD, d=armed("dagger", "spear"))


@pytest.mark.parametrize(("shield", "using"), [("none", "fists"), ("small", "shield")])
def test_with_an_enemy_inside_the_longer_blocks_with_shield_or_fists_only(shield, using):
    battle = battle_on(
        apart(1), dice=[3] * 8, A=SWORD, d=armed("spear", shield=shield, armour="mail")
    )
    assert the(e.Blocked, strike(battle, defence="block-body")).using == using


def test_with_an_enemy_inside_the_longer_may_still_dodge_but_parries_bare_handed():
    battle = battle_on(
        apart(1), dice=[5, 5], rules="opposed", A=SWORD, d=SPEAR | {"armour": "mail"}
    )
    play(battle, "strike d", "use sword swing", "call torso")
    assert "defend dodge" in offered(battle)
    assert the(e.Blocked, play(battle, "defend parry")).using == "fists"


def test_the_longer_still_blocks_an_enemy_that_is_not_inside_with_its_weapon():
    battle = battle_on("A..dB", dice=[3] * 8, A=SPEAR, d=SPEAR, B=SWORD)
    assert the(e.Blocked, strike(battle, defence="block-body")).using == "spear"


def test_with_an_enemy_inside_the_longer_strikes_as_its_bands_allow_and_cannot_walk_away():
    battle = battle_on(apart(1), A=SPEAR, d=SWORD)
    assert battle.why_not(Strike("d")) is None
    assert battle.why_not(Move()) is Refusal.ENEMY_INSIDE
    assert battle_on(apart(1), A=PIKE, d=SWORD).why_not(Strike("d")) is Refusal.OUT_OF_RANGE


def closing(dice, **setup):
    figures = {"A": SWORD, "d": SPEAR} | setup
    battle = battle_on(apart(2), dice=dice, **figures)
    return battle, play(battle, "close-in d")


def test_closing_in_is_d20_and_skill_with_4_more_against_d20_and_skill_less_hindrance():
    _, events = closing([10, 12], d=SPEAR | {"skill": 3}, change={"d": {"health": 4}})
    contest = the(e.Contested, events)
    assert amounts(contest.modifiers) == {"skill": 2, "closing-in": 4}
    assert amounts(contest.opposing) == {"skill": 3, "hurt": -2}
    assert contest.margin == (10 + 2 + 4) - (12 + 3 - 2)


def test_a_won_close_in_picks_a_cell_inside_and_may_strike_at_once():
    battle, _ = closing([7, 10])
    assert cells_offered(battle) == {(3, 0), (4, 0)}
    play(battle, "go 3,0")
    assert (battle.decision.figure, offered(battle)) == ("A", ["strike d", "decline"])
    assert battle.state.figures["A"].standing.score < battle.state.figures["d"].standing.score


def test_a_dagger_closes_in_only_to_where_it_can_strike():
    _, events = closing([20, 1], A=armed("dagger"))
    assert the(e.Moved, events).path[-1] == (4, 0)


@pytest.mark.parametrize("holders_die", [14, 17])
def test_a_tied_or_narrowly_lost_close_in_does_nothing(holders_die):
    _, events = closing([10, holders_die])
    assert not only(e.Moved, events) and not only(e.Struck, events)


def test_a_close_in_lost_by_4_costs_a_free_torso_blow_that_spends_nothing():
    battle, events = closing([10, 18, 3, 2], rules="cards")
    assert the(e.Landed, events) == e.Landed("d", "A", "torso")
    assert damage_to("A", events) == 3
    assert battle.why_not(Strike("A")) is None


def test_closing_in_needs_a_free_path_no_longer_than_the_move():
    assert battle_on("A::d", A=SWORD, d=SPEAR).why_not(CloseIn("d")) is Refusal.NO_ROOM
    for move, why in [(2, Refusal.NO_ROOM), (3, None)]:
        assert battle_on("A....d", A=armed("mace", move=move), d=PIKE).why_not(CloseIn("d")) is why


def test_of_several_holders_the_most_skilled_rolls_for_all():
    battle = battle_on("e..A..d", A=SWORD, d=SPEAR, e=SPEAR | {"skill": 5}, dice=[10, 17])
    assert the(e.Contested, play(battle, "close-in d")).opponent == "e"


def breaking(dice, **setup):
    figures = {"A": SPEAR, "d": armed("mace"), "cards": HIGH_HAND} | setup
    battle = battle_on("....Ad", dice=dice, **figures)
    return battle, play(battle, "break-away")


def test_breaking_away_is_open_only_with_an_enemy_inside():
    assert battle_on(apart(1), A=SWORD, d=SWORD).why_not(BreakAway()) is Refusal.NOBODY_INSIDE


def test_a_won_break_away_moves_at_once_unengaged_and_for_no_further_card():
    battle, events = breaking([11, 10])
    assert cells_offered(battle) == {(0, 0), (1, 0), (2, 0), (3, 0)}
    events += play(battle, "go 2,0")
    assert len(only(e.Discarded, events)) == 1
    assert battle.why_not(Move()) is Refusal.ALREADY_MOVED


def test_a_tied_break_away_is_lost():
    battle, _ = breaking([10, 10])
    assert battle.decision.kind is Kind.ACT and battle.state.figures["A"].at == (4, 0)


@pytest.mark.parametrize(("enemys_die", "damage"), [(13, 0), (14, 2)])
def test_a_break_away_lost_by_4_costs_a_free_blow(enemys_die, damage):
    battle, events = breaking([10, enemys_die, 2], rules="cards")
    if battle.decision.kind is Kind.FREE_MOTION:
        events += play(battle, "use mace swing")
    assert damage_to("A", events) == damage


def test_a_free_blow_needs_a_legal_strike():
    battle = battle_on("..A.d", dice=[1, 20], A=SPEAR, d=armed("dagger"))
    assert not only(e.Struck, play(battle, "break-away"))


@pytest.mark.parametrize(
    ("dice", "held"),
    [
        ([1, 20], Gear("spear")),
        ([10, 10], Gear("spear")),
        ([11, 10], Gear("spear", damaged=True)),
        ([13, 10], Gear("spear", damaged=True)),
        ([14, 10], None),
    ],
)
def test_a_won_attack_on_the_weapon_damages_it_and_by_4_drops_it(dice, held):
    battle = battle_on(apart(2), dice=dice, A=SWORD, d=SPEAR)
    events = play(battle, "attack-weapon d")
    assert battle.state.figures["d"].held == held
    assert e.Finished("A") in events and not only(e.Struck, events)


def test_a_weapon_that_is_damaged_twice_breaks():
    worn = {"d": {"held": Gear("spear", damaged=True)}}
    battle = battle_on(apart(2), dice=[10, 10], A=SWORD, d=SPEAR, change=worn)
    play(battle, "attack-weapon d")
    assert (battle.state.figures["d"].held, battle.state.ground) == (None, ())


def test_the_weapon_can_be_attacked_only_from_at_bay():
    assert battle_on(apart(1), A=SWORD, d=SPEAR).why_not(AttackWeapon("d")) is Refusal.NOT_AT_BAY
