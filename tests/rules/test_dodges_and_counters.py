"""Dodges, presses and counters in the card melee."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.figure import Turn
from skirmish.rules.acts import Strike
from tests.rules.sparring import (
    MACE,
    MATCHED,
    SPEAR,
    SWORD,
    TIED,
    armed,
    cells_offered,
    defences,
    duel,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import hand, only, play

DEEP_HANDS = {"A": "10S 9S 8S", "d": "7S 6S 5S"}


def test_a_dodge_always_works_and_costs_the_highest_card_and_the_attack():
    battle = duel(cards={"d": "9S 4H"})
    events = strike(battle, defence="dodge")
    dodger = battle.state.figures["d"]
    assert not only(e.Rolled, events)
    assert (dodger.at, dodger.standing.cards, dodger.turn.attack_spent) == (
        (5, 0),
        hand("4H"),
        True,
    )


def test_the_dodger_steps_to_an_adjacent_free_cell_farther_from_the_attacker():
    battle = duel(picture="...... .A.de. ......", e={})
    strike(battle, defence="dodge")
    assert cells_offered(battle) == {(4, 0), (4, 2)}


def test_the_dodger_may_not_step_to_where_another_enemy_engages_it():
    battle = duel(picture=".....B .A.d.. ......", B={})
    assert the(e.Moved, strike(battle, defence="dodge")).path == ((4, 2),)


@pytest.mark.parametrize(
    "setup",
    [
        {"picture": "..A.d#"},
        {"cards": {"d": ""}},
        {"change": {"d": {"prone": True}}},
        {"change": {"d": {"tangled": True}}},
        {"change": {"d": {"disabled": ("left-leg",)}}},
    ],
    ids=["no room", "no card", "prone", "tangled", "lame"],
)
def test_a_dodge_needs_room_a_card_and_sound_legs(setup):
    assert "defend dodge" not in defences(duel(**setup))


@pytest.mark.parametrize(("dodges", "again"), [("once", False), ("any", True)])
def test_the_attacker_may_press_and_the_dodges_option_says_whether_the_dodger_can_again(
    dodges, again
):
    battle = duel(rules={"preset": "skirmish", "dodges": dodges}, cards=DEEP_HANDS)
    strike(battle, defence="dodge")
    if again:
        play(battle, "go 5,0")
    events = play(battle, "go 3,0", "aim low")
    assert the(e.Discarded, events).figure == "A" and only(e.Struck, events)
    assert ("defend dodge" in offered(battle)) is again


def test_a_press_is_one_step_may_be_declined_and_strikes_only_if_it_can():
    battle = duel()
    strike(battle, defence="dodge")
    assert set(offered(battle)) == {"go 1,0", "go 3,0", "decline"}
    assert not only(e.Struck, play(battle, "go 1,0"))


def test_a_press_needs_a_card():
    battle = duel(cards={"A": "", "d": "5S 1C"})
    play(battle, "hold")
    assert not only(e.Moved, strike(battle, defence="dodge"))[1:]
    assert battle.decision.kind is not Kind.PRESS


def test_a_press_cannot_go_inside_from_at_bay():
    battle = duel(A=SWORD, d=SPEAR)
    strike(battle, defence="dodge")
    assert cells_offered(battle) == {(1, 0)}


def test_without_card_initiative_skill_tokens_pay_for_dodges_and_presses():
    rules = {"preset": "cards", "initiative": "dex-fixed"}
    battle = duel(rules=rules, d=MACE | {"skill": 1}, scores={"A": 3, "d": 2})
    events = strike(battle, defence="dodge") + play(battle, "go 5,0", "go 3,0", "aim low")
    assert only(e.TokenSpent, events) == [e.TokenSpent("d"), e.TokenSpent("A")]
    assert [aimed.face_down for aimed in only(e.Aimed, events)] == [True, True]
    assert "defend dodge" not in offered(battle)


def test_a_counter_is_open_at_equal_scores_or_always_by_that_option():
    assert "defend counter" in defences(duel(cards=TIED))
    assert "defend counter" not in defences(duel())
    assert "defend counter" in defences(duel(rules={"preset": "skirmish", "counter": "always"}))


@pytest.mark.parametrize(
    "setup",
    [
        {"change": {"d": {"turn": Turn(attack_spent=True)}}},
        {"change": {"d": {"turn": Turn(only_defends=True)}}},
        {"d": armed("dagger")},
        {"picture": "A..d.", "A": SPEAR, "d": SWORD},
    ],
    ids=["attack spent", "only defends", "out of range", "at bay"],
)
def test_a_counter_needs_the_attack_and_a_legal_strike(setup):
    assert "defend counter" not in defences(duel(cards=TIED, **setup))


def test_both_blows_of_a_counter_land_undefended_even_if_one_kills():
    battle = duel([3, 3, 3, 6, 1, 4, 6, 6], cards=TIED)
    events = strike(battle, defence="counter") + play(battle, "aim low")
    assert [(x.defender, x.part) for x in only(e.Landed, events)] == [
        ("d", "torso"),
        ("A", "left-leg"),
    ]
    assert {fell.figure for fell in only(e.Fell, events)} == {"A", "d"}
    assert not rolls("guard", events)


def test_a_counter_spends_the_attack():
    battle = duel([3, 3, 3, 1, 3, 3, 3, 1], cards=TIED)
    events = strike(battle, defence="counter") + play(battle, "aim body")
    assert only(e.RoundEnded, events)


def test_blocking_at_equal_scores_gives_up_attacking_that_figure_but_no_other():
    battle = duel([*MATCHED, 3, 4], picture="A.d.B", cards=TIED | {"B": "2C 1C"}, B={})
    strike(battle, defence="block-body")
    assert battle.why_not(Strike("A")) is Refusal.SPARED
    assert battle.why_not(Strike("B")) is None


@pytest.mark.parametrize(("cards", "defence"), [({}, "block-body"), (TIED, "sustain")])
def test_blocking_when_outscored_or_sustaining_keeps_the_attack(cards, defence):
    battle = duel([3, 3, 3, 1, 1, 1, 1], cards=cards)
    strike(battle, defence=defence)
    assert battle.why_not(Strike("A")) is None


def test_the_duels_dodge_costs_only_its_card_and_needs_no_room():
    battle = duel(picture="..A.d", rules="cards", cards=DEEP_HANDS)
    events = strike(battle, defence="dodge") + play(battle, "decline")
    assert the(e.Discarded, events).figure == "d" and not only(e.Moved, events)
    assert "strike A" in offered(battle)


def test_at_equal_scores_the_duels_dodge_gives_up_attacking_that_figure():
    battle = duel(picture="..A.d", rules="cards", cards={"A": "7S 1C", "d": "7H 6D"})
    events = strike(battle, defence="dodge") + play(battle, "decline")
    assert only(e.Spared, events) == [e.Spared("d", "A")]
    assert "strike A" not in offered(battle)
