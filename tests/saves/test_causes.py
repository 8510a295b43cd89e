"""The review's account of why a battle went as it did."""

import json
from itertools import permutations
from pathlib import Path

import pytest

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.files.saves import read_record
from skirmish.lab.export.chronicle import chronicle
from skirmish.lab.export.markdown import plain
from skirmish.lab.review.causes import decided
from skirmish.lab.review.review import Factor, Review, findings
from skirmish.lab.review.scores import Scores
from skirmish.model.cards import DECK_SIZE, pips
from skirmish.model.options import Aim, Defend
from tests.saves.battles import finished, saved
from tests.staging import play, scenario_on, state_on
from tests.ui.battle.player import staged

MACE = {"profile": "swordsman", "weapons": ["mace"], "health": 30}


def review_of(record):
    timeline = Timeline(record)
    return Review(timeline.end, findings(timeline))


def face_to_face():
    cards, one_round = {"A": "9S 2H", "b": "5S 3H"}, {"rounds": 1}
    return staged(".A.b... .......", A=MACE, b=MACE, cards=cards, extra=one_round)


def after(*answers):
    battle = face_to_face()
    for answer in answers:
        while answer not in map(str, battle.decision.options):
            battle.answer(battle.decision.options[0])
        play(battle, answer)
    while battle.decision and battle.decision.kind == "nudge":
        battle.answer(battle.decision.options[0])
    return review_of(battle.record())


def test_an_attacker_is_not_marked_down_for_a_dodge():
    review = review_of(read_record(Path(__file__).with_name("one-dodge.skirmish")))
    red, blue = review.margins["red"], review.margins["blue"]
    assert red[Factor.OWN_CHOICES] == pytest.approx(0, abs=0.1)
    assert blue[Factor.OWN_CHOICES] == -red[Factor.ENEMY_CHOICES] > 1


def test_a_face_down_choice_is_marked_the_same_whatever_the_enemy_chose():
    battle = face_to_face()
    play(battle, "strike b")
    while not isinstance(battle.decision.options[0], Aim):
        battle.answer(battle.decision.options[0])
    bout = battle.view("red").strike_table().bout
    marks = {}
    for aim in bout.aims:
        for defence in bout.defences:
            review = after("strike b", str(aim), str(defence))
            (blow,) = review.blows
            # Less any nudge, which is a choice of its own.
            nudged = blow.worth.as_played[0] - blow.worth.odds.mean_damage
            red, blue = (margin[Factor.OWN_CHOICES] for margin in review.margins.values())
            marks.setdefault(aim, []).append(red)
            marks.setdefault(defence, []).append(blue + nudged)
    assert all(max(each) == pytest.approx(min(each)) for each in marks.values())
    by_name = {str(option): each[0] for option, each in marks.items() if isinstance(option, Defend)}
    assert by_name["defend sustain"] < 0 < by_name["defend dodge"]


def test_a_lead_thrown_away_by_moving_is_not_bad_luck():
    stood = after("strike b", "defend sustain")
    moved = after("move", "go 1,1", "hold", "strike b", "defend sustain")
    assert stood.upper_hands["red"].luck == moved.upper_hands["red"].luck > 0
    assert (stood.upper_hands["red"].face_down, stood.upper_hands["red"].given_up) == (1, 0)
    assert (moved.upper_hands["red"].face_up, moved.upper_hands["red"].given_up) == (1, 1)
    assert moved.margins["red"][Factor.SPENT_CARDS] < 0 == stood.margins["red"][Factor.SPENT_CARDS]


@pytest.mark.parametrize("slowness", [0, 2])
def test_the_chance_of_the_upper_hand_is_that_of_every_deal(slowness):
    scores = Scores(state_on("A.b", A={"skill": 2}, b={"skill": 1}), ())
    deals = [[pips(card) for card in deal] for deal in permutations(range(DECK_SIZE), 3)]
    leads = sum(max(first, second) - slowness > other for first, second, other in deals)
    assert scores.chance_of_lead("A", "b", slowness) == pytest.approx(leads / len(deals))


@pytest.mark.parametrize("initiative", ["cards", "declared", "dex-d4", "dex-fixed"])
def test_the_upper_hand_that_skill_or_dex_earns_is_not_luck(initiative):
    rules, able = {"preset": "skirmish", "initiative": initiative}, MACE | {"skill": 5, "dex": 16}
    battle = Battle(scenario_on("A.b", rules=rules, extra={"rounds": 50}, A=able, b=MACE), 1)
    while battle.decision:
        play(battle, "hold")
    red, blue = review_of(battle.record()).upper_hands.values()
    assert red.fights == 50
    assert red.expected > 2 * blue.expected
    assert (red.dealt, blue.dealt) == pytest.approx((red.expected, blue.expected), abs=9)


def test_the_chronicle_and_the_json_say_what_decided_the_battle(tmp_path, capsys):
    battle = finished()
    review = review_of(battle.record())
    told = decided(review)
    assert told.startswith(f"{battle.result.winner.capitalize()} won")
    assert plain(told) in chronicle(Timeline(battle.record()))
    assert main(["replay", str(saved(battle, tmp_path)), "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)["review"]
    assert summary["decided"] == told
    assert summary["sides"]["red"]["face_down_blows"] == review.upper_hands["red"].face_down


@pytest.mark.parametrize(
    ("factor", "named"), [(Factor.DEAL, "the luck of the deal"), (Factor.DICE, "luck of the dice")]
)
def test_the_greatest_cause_is_named_first(factor, named):
    battle = finished()
    review = review_of(battle.record())
    review.margins[battle.result.winner][factor] = 99
    assert decided(review).partition(" (+99.0 damage)")[0].endswith(named)
