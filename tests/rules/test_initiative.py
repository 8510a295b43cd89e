"""Who acts first, under each initiative system."""

from collections import Counter

import pytest

from skirmish.model import events as e
from skirmish.model.cards import HIDDEN, pips
from skirmish.model.decisions import Kind, Refusal
from skirmish.rules.acts import ChangeGrip, Move, Strike
from tests.rules.sparring import (
    MACE,
    PIKE,
    SPEAR,
    SWORD,
    apart,
    armed,
    begun,
    hold_until_round,
    offered,
    rolls,
    strike,
    the,
)
from tests.staging import battle_on, hand, only, play


def scores(battle):
    return {name: figure.standing.score for name, figure in battle.state.figures.items()}


def test_each_figure_draws_its_skill_in_cards_and_scores_the_best():
    for figure in begun("A.d", "cards", A={"skill": 5}, d={"skill": 1}).state.figures.values():
        cards = figure.standing.cards
        assert len(cards) == figure.character.skill
        assert figure.standing.score == max(map(pips, cards))


@pytest.mark.parametrize(("names", "copies"), [("ABCde", 1), ("ABCDEfghij", 2)])
def test_the_deck_is_1_to_10_in_four_suits_and_decks_are_added_as_needed(names, copies):
    battle = begun(".".join(names), "cards", **{name: {"skill": 8} for name in names})
    drawn = [card for figure in battle.state.on_board() for card in figure.standing.cards]
    deck = hand(" ".join(f"{number}{suit}" for number in range(1, 11) for suit in "SHDC"))
    assert Counter(drawn) == dict.fromkeys(deck, copies)


def test_equal_scores_go_spades_hearts_diamonds_clubs():
    ties = 0
    for seed in range(10):
        state = begun("A.B.c.d", "cards", seed=seed, **{n: {"skill": 8} for n in "ABcd"}).state
        best = [state.figures[name].standing.cards[0] for name in state.order_of_play()]
        ranking = hand(" ".join(f"{n}{suit}" for n in range(1, 11) for suit in "SHDC"))
        assert best == sorted(best, key=ranking.index)
        ties += len(best) - len(set(map(pips, best)))
    assert ties > 10
    assert [hand(f"7{suit}") for suit in "SHDC"] == sorted(hand(f"7{s}") for s in "CDHS")[::-1]


def test_a_move_discards_the_highest_card_and_the_order_is_taken_again():
    battle = battle_on("A....d", A=SWORD, d=SWORD, cards={"A": "9S 4H", "d": "6C 2C"})
    play(battle, "move", "go 3,0")
    assert battle.state.figures["A"].standing.cards == hand("4H")
    assert (scores(battle)["A"], battle.decision.figure) == (4, "d")


def test_a_figure_that_is_still_highest_goes_on():
    battle = battle_on("A....d", A=SWORD, d=SWORD, cards={"A": "9S 8H", "d": "6C 2C"})
    play(battle, "move", "go 3,0")
    assert (battle.decision.figure, offered(battle)) == ("A", ["strike d", "hold"])


def test_a_manoeuvre_discards_the_highest_card_and_an_empty_hand_scores_0():
    battle = battle_on("A....d", A=SPEAR, d={}, cards={"A": "10S"})
    play(battle, "change-grip")
    assert scores(battle)["A"] == 0


def test_a_move_or_a_manoeuvre_needs_a_card_but_a_strike_does_not():
    battle = battle_on(apart(2), A=SPEAR | {"dex": 12}, d=SPEAR, cards={"A": "", "d": ""})
    assert battle.why_not(Move()) is battle.why_not(ChangeGrip()) is Refusal.NO_CARD
    assert battle.why_not(Strike("d")) is None


def test_strikes_and_blocks_are_free():
    events = strike(battle_on(apart(1), dice=[3] * 8, A=SWORD, d=SWORD), defence="block-body")
    assert only(e.Blocked, events) and not only(e.Discarded, events)


def test_everyone_sees_scores_and_hand_sizes_but_not_the_lower_cards():
    battle = battle_on("A.d", A={"skill": 3}, d={}, cards={"A": "9S 4H 2C"})
    assert battle.view("blue").state.figures["A"].standing.cards == (*hand("9S"), HIDDEN, HIDDEN)
    assert battle.view("red").state.figures["A"].standing.cards == hand("9S 4H 2C")


def test_a_round_allows_one_manoeuvre_and_attacking_or_holding_ends_it():
    battle = battle_on("B.A.d.", dice=[1], rules="crt", A=SPEAR, B={}, d={})
    play(battle, "change-grip")
    assert battle.why_not(ChangeGrip()) is Refusal.ALREADY_MANOEUVRED
    strike(battle)
    assert battle.state.order_of_play() == ["B", "d"]
    play(battle, "hold")
    assert battle.state.order_of_play() == ["d"]


def test_a_decision_with_one_answer_is_never_asked():
    assert battle_on("A#.d", A={}, d={}).decision.figure == "d"


@pytest.mark.parametrize(
    ("dex", "rank"),
    [(3, 1), (8, 1), (9, 2), (12, 2), (13, 3), (15, 3), (16, 4), (18, 4), (19, 5), (25, 5)],
)
def test_dex_gives_a_rank_that_is_the_score_or_takes_a_d4_or_picks_the_die(dex, rank):
    figures = {"A": {"dex": dex}, "d": {}}
    assert scores(begun("A.d", "dex-fixed", **figures))["A"] == rank
    with_d4, with_die = (begun("A.d", way, [3, 1], **figures) for way in ("dex-d4", "dex-die"))
    assert (scores(with_d4)["A"], rolls("initiative", with_d4.events)[0].dice.sides) == (
        rank + 3,
        4,
    )
    assert scores(with_die)["A"] == 3
    assert rolls("initiative", with_die.events)[0].dice.sides == (4, 6, 8, 10, 12)[rank - 1]


def test_dex_mixed_goes_by_the_heroes_among_a_figure_and_its_nearest_enemy():
    hero = {"hero": True}
    figures = {"A": {}, "a": {}, "B": hero, "b": {}, "C": hero, "c": hero}
    battle = begun("A.a...B.b...C.c", "dex-mixed", [1] * 4, **figures)
    dice = {roll.figure: roll.dice.sides for roll in rolls("initiative", battle.events)}
    assert dice == {"B": 4, "b": 4, "C": 6, "c": 6}
    assert scores(battle) == {"A": 2, "a": 2, "B": 3, "b": 3, "C": 1, "c": 1}


def test_being_hurt_and_each_step_of_exhaustion_cost_1_on_a_dex_score():
    weary = {"A": {"health": 4, "fatigue": 7}}  # it rests for a round, which leaves two steps
    rules = {"preset": "crt", "initiative": "dex-fixed"}
    battle = battle_on("A...d", rules=rules, A={"dex": 19}, d={}, change=weary)
    hold_until_round(battle, 2)
    assert scores(battle)["A"] == 5 - 1 - 2


def test_ties_go_to_the_higher_dex_and_then_by_lot():
    def firsts(dex):
        battles = (begun("A.d", "dex-fixed", seed=n, A={}, d={"dex": dex}) for n in range(12))
        return {battle.decision.figure for battle in battles}

    assert firsts(11) == {"d"}
    assert firsts(10) == {"A", "d"}


def test_a_pike_loses_its_place_when_its_nearest_enemy_stands_at_lr():
    figures = {"A": PIKE | {"dex": 12}, "d": {}}
    assert begun(apart(3), "dex-fixed", **figures).decision.figure == "A"
    assert begun(apart(2), "dex-fixed", **figures).decision.figure == "d"


@pytest.mark.parametrize(("gap", "face_down"), [(3, True), (2, False)])
def test_a_pike_strikes_at_lr_with_a_score_one_lower(gap, face_down):
    battle = battle_on(apart(gap), A=PIKE, d=MACE, cards={"A": "8S 1C", "d": "7S 1C"})
    assert the(e.Aimed, strike(battle)).face_down is face_down


@pytest.mark.parametrize("melee", ["cards", "opposed", "d20", "direct"])
@pytest.mark.parametrize(("score", "gap", "misses"), [(0, 2, True), (1, 2, False), (-1, 3, True)])
def test_a_strike_at_a_negative_score_misses(melee, score, gap, misses):
    rules = {"preset": "crt", "melee": melee}
    battle = battle_on(apart(gap), rules=rules, A=PIKE, d={}, scores={"A": score, "d": -2})
    assert (e.Missed("A", "d", e.Miss.TOO_SLOW) in strike(battle)) is misses


def test_under_declared_initiative_a_negative_score_does_not_miss():
    rules = {"preset": "crt", "initiative": "declared"}
    battle = battle_on(apart(2), rules=rules, A=PIKE, d={}, scores={"A": -1, "d": -2})
    assert only(e.Landed, strike(battle))


def test_declared_initiative_is_a_d10_and_the_dex_bonus():
    battle = begun("A.d", "declared", [6, 6], A={"dex": 15}, d={"dex": 7})
    assert scores(battle) == {"A": 8, "d": 4}
    assert {roll.dice.sides for roll in rolls("initiative", battle.events)} == {10}


def test_intents_are_stated_from_lowest_to_highest_in_plain_view_and_run_from_highest():
    battle = begun(apart(1), "declared", [9, 2], A=MACE, d=MACE)
    assert (battle.decision.kind, battle.decision.figure) == (Kind.INTENT, "d")
    assert offered(battle) == ["target A", "move", "hold"]
    play(battle, "target A")
    assert battle.view("red").state.figures["d"].turn.intent.target == "A"
    play(battle, "target d")
    assert (battle.decision.kind, battle.decision.figure) == (Kind.ACT, "A")


def test_a_declared_target_allows_any_move_and_manoeuvre_but_no_other_victim():
    battle = begun("e.A.d", "declared", [9, 2, 1], A=armed("mace", "axe"), d=MACE, e=MACE)
    play(battle, "hold", "hold", "target d")
    assert set(offered(battle)) == {"strike d", "move", "ready axe", "hold"}
    assert battle.why_not(Strike("e")) is Refusal.NOT_DECLARED


def test_a_declared_destination_is_walked_to_unless_it_has_become_impossible():
    battle = begun("A...B#d.", "declared", [9, 5, 1], A={}, B={}, d={})
    play(battle, "hold", "move", "go 2,0", "move", "go 2,0")
    assert [battle.state.figures[name].at for name in "AB"] == [(2, 0), (4, 0)]


def test_an_intent_against_a_fallen_target_becomes_a_hold():
    figures = {"A": MACE, "B": MACE, "d": MACE, "e": MACE}
    battle = begun("A.d.B.e", "declared", [9, 8, 2, 1, 6], **figures)
    play(battle, "hold", "hold", "target d", "target d")
    events = strike(battle)
    assert e.Fell("d") in events and battle.state.round == 2
    assert len(only(e.Struck, events)) == 1


def test_a_figure_that_a_higher_one_has_attacked_may_only_defend_even_after_a_miss():
    battle = begun(apart(1), "declared", [9, 2, 1], A=MACE, d=MACE, extra={"darkness": True})
    play(battle, "target A", "target d")
    events = strike(battle)
    assert only(e.Missed, events) and e.Pinned("d") in events
    assert battle.state.round == 2
