"""Shots, spells, traits, morale, doors, prizes and events, under every rule set on both grids."""

import random
from collections import defaultdict

import pytest

import skirmish
from skirmish.engine.battle import Battle
from skirmish.engine.tables import feat_odds
from skirmish.engine.verify import first_discrepancy
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.cards import HIDDEN
from skirmish.model.state import opening_state
from skirmish.rules.acts import Feat
from tests.engine.melees import COMBINATIONS
from tests.rules.everything import everything
from tests.staging import only


def any_kind_of(options, rng):
    """Each kind of answer is as likely as another, so that places do not crowd out spells."""
    kinds = defaultdict(list)
    for option in options:
        kinds[type(option)].append(option)
    return rng.choice(rng.choice(list(kinds.values())))


def check_secrets(battle, side, rng):
    view = battle.view(side)
    assert apply_all(opening_state(battle.scenario), view.events) == view.state
    seen = view.imagine(rng).view(side)
    assert (seen.state, seen.decision) == (view.state, view.decision)
    for figure in view.state.figures.values():
        assert figure.side == side or set(figure.standing.cards[1:]) <= {HIDDEN}


@pytest.mark.parametrize("systems", COMBINATIONS, ids="-".join)
def test_it_ends_its_odds_sum_to_one_it_saves_and_it_keeps_its_secrets(systems, tmp_path):
    *rules, grid = systems
    scenario = everything(dict(zip(("initiative", "melee", "damage"), rules, strict=True)), grid, 4)
    seed = COMBINATIONS.index(systems)
    battle, rng, answers, summed = Battle(scenario, seed), random.Random(seed), 0, set()
    while decision := battle.decision:
        for feat in only(Feat, decision.options)[:1]:
            if type(feat) not in summed:
                odds = feat_odds(battle.state, decision.figure, feat, exact=True)
                assert {sum(toll.damage.values()) for toll in odds.tolls.values()} == {1}
                summed.add(type(feat))
        if (answers := answers + 1) % 25 == 0:
            check_secrets(battle, decision.side, rng)
        if answers == 30:
            skirmish.save(battle, tmp_path / "fight.skirmish")
            loaded = skirmish.load(tmp_path / "fight.skirmish")
            assert (loaded.events, loaded.decision) == (battle.events, decision)
            battle = loaded
        battle.answer(any_kind_of(decision.options, rng))
    assert summed and answers > 30 and only(e.Entered, battle.events)
    assert first_discrepancy(battle.record()) is None
