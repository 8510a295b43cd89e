import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish import SkirmishError
from skirmish.engine.battle import Battle
from skirmish.model.cards import HIDDEN
from skirmish.model.events import Aimed, AimShown, Answered, Ranked
from tests.engine.melees import crowded
from tests.staging import battle_on, only, play, random_play

SWORDS = {"A": {"weapons": ["mace"], "skill": 3}, "b": {"weapons": ["mace"], "skill": 3}}
lower_cards = st.lists(st.sampled_from(["1C", "2H", "4D", "5S", "8C"]), min_size=2, max_size=2)
zones = st.sampled_from(["low", "body", "high"])


def aimed(zone, lower=("3C", "2C"), defenders="7H 6H 1H"):
    battle = battle_on("A.b.", cards={"A": " ".join(["9S", *lower]), "b": defenders}, **SWORDS)
    play(battle, "strike b", f"aim {zone}")
    return battle


@given(zones, lower_cards)
def test_neither_a_face_down_aim_nor_lower_cards_show_in_the_defenders_view(zone, lower):
    mine, other = aimed(zone, lower).view("blue"), aimed("low").view("blue")
    assert mine == other
    assert mine.prospects(exact=True) == other.prospects(exact=True)
    assert mine.imagine(random.Random(1)).events == other.imagine(random.Random(1)).events


def test_a_side_sees_its_own_secrets_and_an_onlooker_sees_none():
    assert aimed("high").view("red") != aimed("low").view("red")
    assert aimed("low", ("4C", "2C")).view("red") != aimed("low").view("red")
    assert aimed("high").view(None) == aimed("low", defenders="7H 2D 2S").view(None)


def test_the_aim_is_shown_once_the_defence_is_chosen():
    battle = aimed("high")
    play(battle, "defend sustain")
    seen = battle.view("blue").events
    assert only(Aimed, seen) == [Aimed("A", None, face_down=True)]
    assert only(AimShown, seen) == [AimShown("A", "high")]


def test_narration_on_a_face_down_aim_is_secret_too():
    battle = battle_on("A.b.", **SWORDS)
    play(battle, "strike b")
    battle.answer(battle.decision.options[0], narration="At the knees!")
    assert not any(answer.narration for answer in only(Answered, battle.view("blue").events))


def test_the_deal_shows_only_the_other_sides_best_cards():
    (deal,) = only(Ranked, Battle(crowded(), seed=1).view("red").events)
    assert deal.standings["c"].cards[1:] == (HIDDEN,) * 3
    assert HIDDEN not in deal.standings["A"].cards


def test_a_view_stays_as_it_was_while_the_battle_goes_on():
    battle = Battle(crowded(), seed=1)
    view = battle.view("red")
    events = view.events
    for _ in random_play(battle):
        battle.view("red")
    assert view.events == events
    late = battle.view("red")
    assert late.events_since(5) == late.events[5:]
    assert late.event_count == len(battle.events)


def test_imagined_hands_are_legal_and_vary():
    battle, hands = Battle(crowded(), seed=2), set()
    for seed in range(20):
        state = battle.view("red").imagine(np.random.default_rng(seed)).state
        held = [figure.standing.cards for figure in state.on_board()]
        assert all(list(hand) == sorted(hand, reverse=True) and min(hand) >= 0 for hand in held)
        assert max(Counter(card for hand in held for card in hand).values()) == 1
        hands.add(state.figures["c"].standing.cards)
    assert len(hands) > 5


def test_an_imagined_face_down_aim_takes_every_zone():
    view = aimed("high").view("blue")
    guesses = {only(Aimed, view.imagine(random.Random(n)).events)[0].zone for n in range(20)}
    assert guesses == {"low", "body", "high"}


def test_an_imagined_battle_cannot_be_saved_and_an_unknown_side_has_no_view():
    battle = Battle(crowded(), seed=1)
    with pytest.raises(SkirmishError, match="imagined"):
        battle.view("red").imagine(random.Random(0)).record()
    with pytest.raises(SkirmishError, match="red, blue"):
        battle.view("green")
