"""What the log, the screen and the bots take on trust, held against whole battles."""

import pytest

from skirmish.engine.battle import Battle
from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.options import Defence, Defend
from skirmish.rules.acts import MOVE
from skirmish.rules.hands import having_paid
from skirmish.rules.legality import costs_a_card
from tests.saves.battles import PRESETS
from tests.staging import only, random_play, scenario_on

CAST = {"A": "swordsman", "B": "pikeman", "C": "netter", "a": "assassin", "b": "ogre"}
REPLIES = (e.Occasion.COUNTER, e.Occasion.RIPOSTE, e.Occasion.SELF)


def skirmish(preset, seed):
    return Battle(scenario_on(".A..a. B.,... .C.b.. ..#...", rules=preset, **CAST), seed)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_blow_ends_within_its_action_and_every_wound_lies_within_a_blow(preset):
    battle = skirmish(preset, 1)
    list(random_play(battle))
    assert only(e.Wounded, battle.events)
    for action in battle.record().actions:
        within = False
        for event in action.events:
            if isinstance(event, e.Opening):
                assert within == (isinstance(event, e.Struck) and event.occasion in REPLIES)
                within = True
            elif isinstance(event, e.BlowEnded | e.Wounded | e.Fell | e.Contested):
                assert within
                within = not isinstance(event, e.BlowEnded)
        assert not within


@pytest.mark.parametrize("seed", range(3))
def test_an_answer_costs_the_card_that_its_preview_says(seed):
    battle, paid = skirmish("skirmish", seed), 0
    for decision in random_play(battle, seed):
        if decision.kind not in (Kind.ACT, Kind.PRESS, Kind.DODGE, Kind.DEFENCE):
            continue
        figure, told = battle.state.figures[decision.figure], len(battle.events)
        for option in decision.options:
            trial = battle.fork()
            trial.answer(option)
            pays_later = option in (MOVE, Defend(Defence.DODGE))
            if pays_later and trial.decision and trial.decision.kind in (Kind.WHERE, Kind.DODGE):
                trial.answer(trial.decision.options[0])
            discards = [
                x for x in only(e.Discarded, trial.events[told:]) if x.figure == figure.name
            ]
            assert bool(discards) == costs_a_card(decision.kind, option)
            if discards:
                paid += 1
                assert discards[0].place == having_paid(figure).standing.place
    assert paid > 20
