"""Shots, spells, flight and changes of side in the record, the review and the chronicle."""

import random

import pytest

from skirmish.engine.battle import Battle
from skirmish.engine.tables import feat_odds
from skirmish.engine.tally import tally
from skirmish.engine.timeline import Timeline
from skirmish.lab.export.chronicle import chronicle
from skirmish.lab.export.summary import review_summary
from skirmish.lab.review import telling
from skirmish.model import events as e
from skirmish.rules.acts import Cast, Feat, Strike
from tests.rules.everything import everything
from tests.saves.test_review import review_of
from tests.staging import only, scenario_on

IN_TURN = {"preset": "skirmish", "initiative": "dex-fixed"}


@pytest.mark.parametrize("rules", ["skirmish", "classic"])
def test_every_wound_is_accounted_for(rules):
    battle, rng = Battle(everything(rules, rounds=4), 2), random.Random(2)
    while decision := battle.decision:
        bold = [x for x in decision.options if isinstance(x, Feat | Strike)]
        battle.answer(rng.choice(bold or decision.options))
    review, records = review_of(battle), tally(Timeline(battle.record())).values()
    assert review.unjudged == 0
    assert sum(review.taken.values()) == sum(deeds.taken for deeds in records) > 0
    assert {x.figure.name: x.dealt for x in records} == {
        n: a.dealt for n, a in review.figures.items()
    }
    assert sum(deeds.shots for deeds in records) == len(only(e.Loosed, battle.events)) > 0
    assert sum(deeds.spells for deeds in records) == len(only(e.SpellCast, battle.events)) > 0
    for side, account in review.sides.items():
        margin = account.dealt - review.taken[side]
        assert sum(review.margins[side].values()) == pytest.approx(margin)


def test_a_flame_is_judged_for_each_figure_and_a_burnt_friend_is_nobodys_deed():
    cast = {"A": {"profile": "wizard", "spells": ["flame"], "dex": 19}, "B": {}, "d": {}, "e": {}}
    battle = Battle(scenario_on("A...de ....B.", rules=IN_TURN, **cast), 1)
    odds = feat_odds(battle.state, "A", Cast("d", "flame"))
    battle.answer(Cast("d", "flame"))
    review = review_of(battle)
    assert {(x.defender, x.friendly) for x in review.blows} == {
        ("d", False),
        ("e", False),
        ("B", True),
    }
    assert review.sides["red"].expected == pytest.approx(2 * odds.mean_damage)
    burnt = {wound.figure for wound in only(e.Wounded, battle.events)}
    assert "B" in burnt
    assert (review.sides["red"].dealt, review.own_harm["red"]) == (len(burnt) - 1, 1)


def test_the_chronicle_tells_speech_as_text_and_who_fled_or_changed_sides():
    do = [{"say": "<b>*Run*</b> [a](http://x)"}, {"say": "# Never!", "by": "A"}]
    do += [{"change": "c", "side": "red"}, *[{"frighten": True, "on": "b"}] * 2]
    extra = {"rounds": 1, "events": [{"when": "start", "do": do}]}
    battle = Battle(scenario_on("A...c.d.b", extra=extra, A={}, b={}, c={}, d={}), 1)
    while decision := battle.decision:
        battle.answer(decision.options[-1])
    timeline = Timeline(battle.record())
    story, records = chronicle(timeline), tally(timeline)
    assert r"> *&lt;b&gt;\*Run\*&lt;/b&gt; \[a\](http\://x)*" in story
    assert r"> A: “\# Never!”" in story and "| c | Blue, then Red |" in story
    assert telling.fate(records["b"]) == "Fled in round 1"
    assert [x["fate"] for x in review_summary(timeline)["figures"]] == [None, "fled", None, None]
