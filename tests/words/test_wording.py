"""Questions, answers, refusals, and the names of things."""

import random
from fractions import Fraction

import pytest

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.files.scenario import scenario_from
from skirmish.model.apply import apply
from skirmish.model.body import Part
from skirmish.model.cards import HIDDEN
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.events import Ambushed, Ended, Gait, Moved, ZoneHeld
from skirmish.model.figure import Fate, Turn
from skirmish.model.modifiers import Cause, Modifier
from skirmish.model.objectives import Goal, Objective
from skirmish.model.options import Call, Defence, Defend
from skirmish.model.state import Ending, Verdict, opening_state
from skirmish.rules.acts import CloseIn, Strike
from tests.rules.sparring import MACE, SPEAR, SWORD, duel, hold_until_round
from tests.staging import battle_on, hand, play, scenario_on, state_on


def asked(battle):
    """The question, and each answer's label and explanation, as the side asked would read them."""
    decision = battle.decision
    view = battle.view(decision.side)
    context = (decision, view.state, view.action)
    answers = [(words.label(x, *context), words.explain(x, *context)) for x in decision.options]
    return words.question(*context), answers


def test_every_kind_of_decision_has_a_question_and_answers_that_can_be_told_apart():
    figures = {"A": "swordsman", "B": "halberdier", "d": "spearman", "e": "swordsman"}
    kinds = set()
    for rules in ({"preset": "skirmish", "counter": "always"}, "opposed"):
        scenario = scenario_on("...... A..d.. B..e.. ......", rules=rules, **figures)
        for seed in range(8):
            battle, rng = Battle(scenario, seed), random.Random(seed)
            while (decision := battle.decision) and battle.state.round < 6:
                question, answers = asked(battle)
                labels = [label for label, _ in answers]
                assert decision.figure in question and "None" not in question
                assert len(set(labels)) == len(labels)
                assert all(explanation.endswith(".") for _, explanation in answers)
                kinds.add(decision.kind)
                bold = [x for x in decision.options if isinstance(x, Strike | CloseIn)]
                battle.answer(rng.choice([*bold * 3, *decision.options]))
    assert kinds == set(Kind)


@pytest.mark.parametrize(
    ("cards", "before", "costs_it"), [("2S 1C", [], True), ("10H 9H", ["hold"], False)]
)
def test_a_dodge_is_said_to_cost_only_an_attack_that_is_still_to_come(cards, before, costs_it):
    battle = battle_on(".A.d..", A=MACE, d=MACE, cards={"A": "8S 3C", "d": cards})
    play(battle, *before, "strike d", "aim low")
    assert ("give up this round's attack" in dict(asked(battle)[1])["Dodge"]) is costs_it


@pytest.mark.parametrize(
    ("name", "short"), [("Cinna the Red", "Cinna"), ("Man at arms", "Man"), ("Hob of Dale", "Hob")]
)
def test_a_long_name_is_cut_to_the_word_that_names_somebody(name, short):
    assert words.without_epithet(name) == short


@pytest.mark.parametrize(
    ("cards", "aim"), [("9S 1C", "the aim face down"), ("10H 1C", "aiming low")]
)
def test_the_defence_question_tells_only_what_the_defender_may_know(cards, aim):
    battle = duel(cards={"d": cards})
    play(battle, "strike d", "aim low")
    assert asked(battle)[0] == f"A strikes with the mace, {aim}. How does d defend?"


def test_a_nudge_says_what_each_face_would_do():
    battle = duel([3] * 3 + [4] * 3, d=MACE | {"shield": "small"})
    play(battle, "strike d", "aim body", "defend block-body")
    assert dict(asked(battle)[1]) == {
        "Keep the 4": "The blow lands on the torso.",
        "Nudge to 3": "The dice match: the blow is blocked.",
        "Nudge to 5": "The blow lands on the torso.",
    }


def test_an_answer_that_costs_a_card_says_so():
    answers = dict(asked(duel(cards={"A": "10S 4H"}))[1])
    assert answers["Move"].endswith("Costs the 10♠: the score becomes 4.")
    assert "Costs" not in answers["Strike d"]


def test_every_refusal_has_a_sentence_of_its_own():
    assert len({words.refusal(reason) for reason in Refusal}) == len(Refusal)


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.001, "<1%"), (Fraction(19, 40), "48%"), (0.999, ">99%"), (1 - 1e-15, "100%")],
)
def test_only_the_impossible_is_0_and_only_the_certain_100_percent(chance, text):
    assert words.percent(chance) == text


def test_cards_and_modifiers():
    assert [words.card(card) for card in (*hand("10S 9H 2D 1C"), HIDDEN)] == [
        *("10♠", "9♥", "2♦", "1♣", "?")
    ]
    terms = [Modifier(Cause.ARMOUR, -2), Modifier(Cause.HEAVY_BLOW, 1)]
    assert words.modifiers(terms) == "armour −2, heavy blow +1"


def test_conditions_are_named_and_each_is_explained():
    ills = {"health": 2, "fatigue": 6, "bleeding": True, "disabled": ("left-leg",)}
    state = state_on("e.A..d", A=SWORD, d=SPEAR, e=MACE, change={"A": ills})
    conditions = words.conditions(state, state.figures["A"])
    assert conditions == [
        *("hurt", "bleeding", "left leg disabled", "exhausted 2", "at bay", "outnumbered")
    ]
    assert all(map(words.meaning, conditions))


def test_an_objective_shows_its_progress_and_the_result_its_reason():
    setup = {
        "extra": {"zones": {"old-bridge": {"cells": [[0, 0]]}}},
        "sides": {"red": {"objectives": [{"kind": "hold", "zone": "old-bridge", "rounds": 2}]}},
    }
    battle = battle_on("A....d", A={}, d={}, **setup)
    red = battle.scenario.sides[0]
    hold_until_round(battle, 2)
    progress = words.progress(battle.state, red, red.objectives[0])
    assert progress == "Hold the old bridge for 2 rounds (1/2)"
    hold_until_round(battle, 3)
    result = words.result(battle.state)
    assert result == "Victory for Red in round 2: that side has held the old bridge for 2 rounds."


@pytest.mark.parametrize(
    ("name", "shown"), [("red", "Red"), ("orcs", "Orcs"), ("the dead", "The Dead")]
)
def test_no_verb_has_to_agree_with_a_sides_name(name, shown):
    sides = [
        {"name": name, "figures": [{"profile": "orc"}], "objectives": "hold stones 2"},
        {"name": "blue", "figures": [{"profile": "orc"}]},
    ]
    ground = {"board": {"rows": ["......"]}, "zones": {"stones": {"cells": [[3, 0]]}}}
    state = opening_state(scenario_from({**ground, "sides": sides}))
    events = [
        *(Ambushed(name, (), (), 1, surprised) for surprised in ((), tuple(state.figures)[1:])),
        *(ZoneHeld(name, "stones", rounds) for rounds in (1, 2, 0)),
        Ended(Verdict(name, Ending.OBJECTIVE, state.scenario.sides[0].objectives[0])),
    ]
    assert [entry.text for entry in words.narrate(events, state)] == [
        f"An ambush by {shown} is spotted in time.",
        f"An ambush is sprung by {shown}: this round, the enemy can only defend.",
        f"The round ends with {shown} holding the stones.",
        f"The round ends with {shown} holding the stones, 2 rounds in a row.",
        f"The round ends with {shown} no longer holding the stones.",
        f"Victory for {shown} in round 0: that side has held the stones for 2 rounds.",
    ]


@pytest.mark.parametrize(
    ("ours", "told"),
    [
        (["red"], "Defeat in round 1: your side is routed."),
        (["blue"], "Victory in round 1: the enemy is routed."),
        (["red", "blue"], "Victory for Blue in round 1: the losing side is routed."),
        ([], "Victory for Blue in round 1: the losing side is routed."),
    ],
)
def test_a_result_calls_nobody_at_the_screen_the_enemy(ours, told):
    state = battle_on("A.d", A={}, d={}).state
    rout = Verdict("blue", Ending.OBJECTIVE, Objective(Goal.ROUT))
    assert words.result(apply(state, Ended(rout)), ours) == told


def test_an_objective_that_is_met_says_when_it_will_count():
    state = state_on("A.d", A={}, d={}, change={"d": {"fate": Fate.OUT}})
    assert words.standing(state, state.scenario.sides[0]).endswith("counts when the round ends")


@pytest.mark.parametrize(
    ("extra", "change", "reason"),
    [
        ({}, {"d": {"health": 1}}, "that side is the least hurt"),
        ({"defender": "red"}, {}, "that side is no more hurt than the losing side"),
    ],
)
def test_a_win_on_time_says_why(extra, change, reason):
    battle = battle_on("A......d", A={}, d={}, extra={"rounds": 1, **extra}, change=change)
    hold_until_round(battle, 2)
    assert words.result(battle.state) == f"Victory for Red in round 1: time runs out, and {reason}."


@pytest.mark.parametrize(
    ("grid", "end", "way"),
    [("square", (2, 0), "north"), ("square", (0, 4), "south-west"), ("hex", (4, 2), "east")],
)
def test_a_step_is_named_by_the_compass(grid, end, way):
    scenario = state_on("A.d", grid=grid, A={}, d={}).scenario
    assert words.going(Kind.DODGE, scenario, (2, 2), end) == f"Dodge {way}"


def test_the_log_keeps_coordinates_for_a_moves_details():
    state = state_on("A......d", A={}, d={})
    (entry,) = words.narrate([Moved("A", ((1, 0), (2, 0)), Gait.WALK)], state)
    assert (entry.text, entry.details) == ("A advances on d.", ("From 0,0 to 2,0",))


def test_each_of_several_effects_is_asked_for_by_its_number():
    battle = battle_on("A.d", rules="opposed", dice=(12, 3), A="swordsman", d="swordsman")
    for answer in (Strike("d"), Call(Part.TORSO), Defend(Defence.PARRY)):
        if battle.decision.kind is Kind.MOTION:
            battle.answer(battle.decision.options[0])
        battle.answer(answer)
    for number in (1, 2):
        assert asked(battle)[0] == f"A outclasses d. Pick effect {number} of 2."
        battle.answer(battle.decision.options[0])


@pytest.mark.parametrize(
    ("picture", "defender", "change", "told"),
    [
        ("A.b..", "swordsman", {}, ""),
        ("A.b", "swordsman", {}, "No dodge: there is no safe cell to step back to."),
        ("A.b..", "swordsman", {"prone": True}, "No dodge while prone."),
        ("A.b..", "swordsman", {"disabled": (Part.LEFT_LEG,)}, "No dodge on a disabled leg."),
        ("A.b..", "swordsman", {"turn": Turn(dodged=True)}, "No second dodge this round."),
        (
            "A..b..",
            "netter",
            {},
            "No block: there is no shield, and no weapon that can meet this one.",
        ),
    ],
)
def test_a_defender_is_told_why_a_defence_is_missing(picture, defender, change, told):
    attacker = "halberdier" if defender == "netter" else "swordsman"
    battle = battle_on(picture, A=attacker, b=defender, change={"b": change})
    play(battle, "strike b")
    while battle.decision.kind is not Kind.DEFENCE:
        battle.answer(battle.decision.options[0])
    assert words.defences_lacking(battle.decision, battle.state) == told
