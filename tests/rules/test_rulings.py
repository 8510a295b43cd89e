"""The corners that the rulebook settles in its rulings, and others like them."""

from skirmish.model import events as e
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.figure import Turn
from skirmish.model.weapons import Gear
from skirmish.rules.acts import AttackWeapon, BreakAway
from tests.rules.sparring import (
    MACE,
    MATCHED,
    SPEAR,
    STURDY,
    SWORD,
    TIED,
    amounts,
    armed,
    begun,
    blow_on,
    damage_to,
    defences,
    destinations,
    duel,
    hold_until_round,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import battle_on, only, play

ESCAPE = {
    "extra": {"zones": {"gate": {"cells": [[5, 0]]}}},
    "sides": {"blue": {"objectives": [{"kind": "escape", "zone": "gate"}]}},
}


def test_a_damaged_weapon_does_not_hinder_a_dodge():
    battle = duel(rules="opposed", change={"d": {"held": Gear("mace", damaged=True)}})
    assert amounts(the(e.Opposed, strike(battle, defence="dodge")).opposing) == {"skill": 2}


def test_closing_in_leaves_the_move_unspent():
    battle = battle_on("A..d", dice=[20, 1], rules="crt", A=SWORD, d=SPEAR)
    play(battle, "close-in d", "go 1,0", "decline")
    assert "move" in offered(battle)


def test_breaking_away_needs_the_move():
    battle = battle_on("..Ad", A=SPEAR, d=MACE, change={"A": {"turn": Turn(moved=True)}})
    assert battle.why_not(BreakAway()) is Refusal.ALREADY_MOVED


def test_a_natural_weapon_that_holds_a_figure_at_bay_cannot_be_attacked():
    tail = {"weapons": {"tail": {"bands": {"LR": "ideal"}, "traits": ["natural"]}}}
    battle = battle_on("A..d", A=SWORD, d=armed("tail"), extra=tail)
    assert battle.why_not(AttackWeapon("d")) is Refusal.NOTHING_TO_DO


def test_on_a_small_board_the_first_side_stays_and_the_gap_is_the_largest_that_fits():
    battle = begun("A.d...", "cards", [6, 6], A={}, d={}, extra={"encounter_distance": True})
    assert [figure.at for figure in battle.state.on_board()] == [(0, 0), (5, 0)]


def test_one_hero_among_equally_near_enemies_is_enough():
    battle = begun("d.A.e", "dex-mixed", A={}, d={}, e={"hero": True})
    assert [roll.figure for roll in rolls("initiative", battle.events)] == ["A", "e"]


def test_nothing_gets_through_a_block_from_a_net():
    events = strike(duel([*MATCHED, 5, 5], A=armed("net")), defence="block-body")
    assert only(e.Blocked, events) and not only(e.Wounded, events)


def test_a_glancing_wound_can_bleed():
    events = strike(duel([3] * 3 + [4] * 3 + [6], A=SWORD), defence="block-body")
    assert the(e.Landed, events).glancing and only(e.Bleeding, events)


def test_a_figure_that_has_attacked_may_still_dodge():
    assert "defend dodge" in defences(duel(change={"d": {"turn": Turn(attack_spent=True)}}))


def test_a_figure_with_an_enemy_inside_cannot_press():
    battle = duel(picture=".eA..d..", A=SPEAR, e=MACE, cards={"e": "2C 1C"})
    strike(battle, defence="dodge")
    assert battle.decision.kind is Kind.ACT


def test_a_figure_that_held_can_counter_unless_it_is_dazed():
    for dazed in (False, True):
        battle = duel(cards={"A": TIED["d"], "d": TIED["A"]}, change={"d": {"dazed": dazed}})
        play(battle, "hold")
        assert ("defend counter" in defences(battle)) is not dazed


def test_an_opposed_dodge_neither_moves_nor_spends_the_attack_and_can_be_repeated():
    rules = {"preset": "opposed", "initiative": "dex-fixed"}
    battle = duel([5, 5], rules=rules, change={"d": {"turn": Turn(dodged=True)}})
    assert not only(e.Moved, strike(battle, defence="dodge"))
    assert "strike A" in offered(battle)


def test_under_card_initiative_an_opposed_dodge_needs_a_card():
    battle = duel(rules={"preset": "opposed", "initiative": "cards"}, cards={"d": ""})
    play(battle, "strike d", "call torso")
    assert "defend dodge" not in offered(battle)


def test_a_tangled_attacker_cannot_step_inside():
    for tangled in (False, True):
        setup = {"A": SWORD, "d": armed("whip"), "change": {"A": {"tangled": tangled}}}
        battle = battle_on("A..d.", dice=[20], rules="opposed", **setup)
        strike(battle)
        assert ("pick step-inside" in offered(battle)) is not tangled


def test_a_figure_that_falls_is_not_pushed():
    battle = duel([5, 1, 6], picture="A.d..e", rules="opposed", d=MACE | {"health": 2}, e={})
    events = strike(battle, defence="parry", effects=["push-back"])
    assert only(e.Fell, events) and not only(e.Moved, events)


def test_empty_hands_drop_nothing():
    assert not only(e.Dropped, blow_on("left-arm", [4]).events)
    assert not only(e.Dropped, blow_on("torso", [6, 6], A=armed("whip"), gap=2).events)


def test_impaling_counts_towards_a_disabling_blow_but_poison_does_not():
    helmed = STURDY | {"armour": "plate", "level": 2}
    thrust = {"A": SWORD, "use": "sword thrust", "rules": "skirmish"}
    assert only(e.Disabled, blow_on("head", [5, 5, 3], d=helmed, **thrust).events)
    poisoned = blow_on("head", [1, 1, 1, 6], A=armed("poisoned-dagger"), gap=0).events
    assert damage_to("d", poisoned) == 8 and not only(e.Disabled, poisoned)


def test_a_second_lame_leg_halves_the_move_again():
    lame = {"A": {"disabled": ("left-leg", "right-leg")}}
    assert max(destinations(battle_on("A......#d", A={"move": 8}, d={}, change=lame))) == (2, 0)


def test_attacking_a_weapon_tires_but_a_free_blow_does_not():
    battle = battle_on("A..d", dice=[1, 20, 1, 1, 20], rules="crt", A=SWORD, d=SPEAR)
    assert only(e.Landed, play(battle, "close-in d", "attack-weapon d"))
    hold_until_round(battle, 2)
    assert [figure.fatigue for figure in battle.state.on_board()] == [1, 0]


def test_a_figure_escapes_by_ending_a_move_in_the_zone_and_not_by_being_pushed_there():
    pushed = duel([5, 1, 1], rules="opposed", **ESCAPE)
    strike(pushed, defence="parry", effects=["push-back"])
    assert (pushed.state.figures["d"].at, pushed.state.figures["d"].fate) == ((5, 0), None)
    for to, fate in [("go 6,0", None), ("go 5,0", "escaped")]:
        battle = duel(rules="crt", scores={"d": 20}, **ESCAPE)
        play(battle, "move", to)
        assert battle.state.figures["d"].fate == fate


def test_the_battle_ends_at_once_when_no_enemy_is_left_whatever_ground_was_wanted():
    setup = {"picture": "A.d.e..", "rules": "crt", "e": {}, "scores": {"d": 20}}
    assert strike(duel([6], **setup, **ESCAPE), "A")[-1].verdict.winner == "blue"
