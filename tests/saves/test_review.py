"""The timeline, each figure's record, and the review."""

from math import sqrt

import pytest
from msgspec.structs import replace

from skirmish.engine import timeline as timelines
from skirmish.engine.battle import Battle
from skirmish.engine.tally import Deeds, tally
from skirmish.engine.timeline import Timeline
from skirmish.lab.review import telling
from skirmish.lab.review.review import Factor, Review, findings
from skirmish.lab.review.worth import Guess
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.body import Zone
from skirmish.model.decisions import Kind
from skirmish.model.options import Aim, Defence, Defend
from skirmish.model.state import opening_state
from skirmish.rules import melee
from skirmish.rules.acts import Strike
from tests.saves.battles import PRESETS, finished, played, scrap
from tests.staging import only, scenario_on


def review_of(battle):
    return Review(Timeline(battle.record()).end, findings(Timeline(battle.record())))


def duel(seed, rules, *habits):
    """Both strike whenever they can, and give these answers wherever they are offered."""
    scenario = scenario_on("A.a", rules=rules, extra={"rounds": 4}, A="swordsman", a="swordsman")
    battle = Battle(scenario, seed)
    while decision := battle.decision:
        wanted = (Strike("A"), Strike("a"), *habits)
        battle.answer(next((o for o in wanted if o in decision.options), decision.options[0]))
    return battle


def test_every_moment_is_the_state_that_the_events_give(monkeypatch):
    monkeypatch.setattr(timelines, "CHECKPOINT_EVERY", 3)
    battle = played(scrap(), answers=31)
    timeline = Timeline(battle.record())
    state = timeline.state_at(0)
    for moment, events in enumerate(timeline.actions, 1):
        state = apply_all(state, events)
        assert timeline.state_at(moment) == state
        assert timeline.round_at(moment) == state.round
    assert state == timeline.end == battle.view(None).state
    with pytest.raises(IndexError):
        timeline.state_at(-1)


def test_stepping_by_rounds_visits_each_start_both_ways():
    timeline = Timeline(finished().record())
    stops = [0, *timeline.round_starts, timeline.length]
    assert len(stops) == timeline.end.round + 2
    assert [timeline.next_round(moment) for moment in stops] == [*stops[1:], timeline.length]
    assert [timeline.previous_round(moment) for moment in stops] == [0, *stops[:-1]]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_record_and_the_review_account_for_all_health_lost(preset):
    battle = finished(preset)
    timeline, review = Timeline(battle.record()), review_of(battle)
    last_blow = timeline.state_at(timeline.length - 1)  # before anyone bleeds
    lost = {name: f.character.health - f.health for name, f in last_blow.figures.items()}
    records = tally(timeline)
    assert {name: deeds.taken for name, deeds in records.items()} == lost
    dealt = sum(account.dealt for account in review.sides.values())
    assert dealt == sum(deeds.dealt for deeds in records.values()) > 0
    assert dealt + sum(review.own_harm.values()) == sum(lost.values())
    felled = sorted(name for deeds in records.values() for name in deeds.felled)
    assert felled == sorted(fall.figure for fall in only(e.Fell, battle.events))
    assert felled == sorted(casualty.figure for casualty in timeline.casualties)
    assert review.unjudged == 0
    for side, account in review.sides.items():
        margin = account.dealt - review.taken[side]
        assert sum(review.margins[side].values()) == pytest.approx(margin)


def test_never_defending_shows_as_bad_play_and_not_as_bad_luck():
    reviews = [review_of(duel(seed, "skirmish", Defend(Defence.SUSTAIN))) for seed in range(30)]
    accounts = [account for review in reviews for account in review.sides.values()]
    swing = sqrt(sum(account.variance for account in accounts))
    margins = [margin for review in reviews for margin in review.margins.values()]
    assert sum(margin[Factor.OWN_CHOICES] for margin in margins) < -3 * swing
    assert abs(sum(account.luck for account in accounts)) < 3 * swing


def test_without_choices_all_of_the_difference_is_luck():
    accounts = review_of(duel(1, "crt")).sides.values()
    assert all(account.expected == account.at_best > 0 for account in accounts)


def test_a_habit_stands_beside_the_best_mix():
    battle = duel(3, "skirmish", Aim(Zone.HIGH))
    review, secret = review_of(battle), [a for a in only(e.Answered, battle.events) if a.secret]
    habit = review.habits(secret[0].side)[Kind.AIM]
    played_share, best_share = habit.shares()[Aim(Zone.HIGH)]
    assert habit.count == sum(answer.side == secret[0].side for answer in secret)
    assert played_share == 1 > best_share
    assert sum(best for _, best in habit.shares().values()) == pytest.approx(1)


def test_a_fall_is_a_turning_point():
    review = review_of(finished("classic"))
    fatal = next(blow for blow in review.blows if blow.defender in blow.fallen)
    assert fatal in review.turning_points()
    assert telling.turning_point(fatal).startswith(f"{fatal.attacker} fells {fatal.defender}")


def test_blows_that_the_rules_no_longer_fit_are_left_out_and_said_to_be(monkeypatch):
    record = replace(finished().record(), release="0.0.1")
    monkeypatch.delitem(melee.SYSTEMS, "cards")
    review = Review(Timeline(record).end, findings(Timeline(record)))
    assert review.unjudged > 0
    assert review.turning_points()
    assert "0.0.1" in telling.caveat(review, record.release)
    assert f"{review.unjudged} blows" in telling.caveat(review, record.release)


def test_a_fate_accounts_for_health_that_no_blow_took():
    whole = next(iter(opening_state(scrap()).figures.values()))
    figure = replace(whole, health=whole.character.health - 3)
    assert telling.fate(Deeds(figure, taken=3)).startswith("Stands with")
    assert telling.fate(Deeds(figure, taken=1)).startswith("Bled down to")


def test_a_blow_that_conceding_cut_short_is_not_reviewed():
    battle = Battle(scenario_on("A.b", A="swordsman", b="swordsman"), seed=1)
    while battle.decision.kind is not Kind.DEFENCE:
        battle.answer(battle.decision.options[0])
    battle.concede(battle.decision.side)
    assert review_of(battle).blows == []


def test_a_blow_that_is_dodged_for_nothing_is_no_blow():
    scenario = scenario_on(
        "...A.a...",
        rules={"preset": "skirmish", "dodges": "any"},
        extra={"rounds": 2},
        A="swordsman",
        a="swordsman",
    )
    battle = Battle(scenario, 1)
    while decision := battle.decision:
        wanted = (Strike("A"), Strike("a"), Defend(Defence.DODGE))
        battle.answer(next((o for o in wanted if o in decision.options), decision.options[0]))
    dodged, struck = (len(only(kind, battle.events)) for kind in (e.Dodged, e.Struck))
    assert dodged and len(review_of(battle).blows) == struck - dodged


def test_a_costly_habit_is_told_in_the_verdict():
    review = Review(opening_state(scrap()))
    side, low = review.end.sides[0].name, Aim(Zone.LOW)
    for _ in range(5):
        review._habits[side, Kind.AIM].add(Guess(side, Kind.AIM, low, {low: 0.4}))
    assert "easy to read" not in telling.verdict(review, side)
    review.margins[side][Factor.GUESSES] = -3
    assert "easy to read: the aim was low in 5 of 5 blows" in telling.verdict(review, side)
