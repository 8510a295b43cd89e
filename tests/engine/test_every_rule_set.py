"""One suite for every initiative, melee and damage system together, on both grids."""

import random

import pytest
from msgspec.structs import replace

import skirmish
from skirmish.engine.battle import Battle
from skirmish.engine.tables import strike_table
from skirmish.engine.verify import first_discrepancy
from skirmish.model.apply import apply_all
from skirmish.model.cards import HIDDEN
from skirmish.model.decisions import Kind
from skirmish.model.state import opening_state
from skirmish.rules.acts import Strike
from tests.engine.melees import COMBINATIONS, crowded
from tests.staging import only, random_play

pytestmark = pytest.mark.parametrize("systems", COMBINATIONS, ids="-".join)


def battle_under(systems):
    return Battle(crowded(*systems), seed=COMBINATIONS.index(systems))


def test_the_battle_ends_bases_never_overlap_and_its_events_give_its_state(systems):
    battle = battle_under(systems)
    for decision in random_play(battle):
        state = battle.state
        cells = [(cell, figure.name) for figure in state.on_board() for cell in figure.cells]
        assert len(cells) == len(state.occupied)
        assert dict(cells) == state.occupied
        assert all(state.scenario.board.terrain(cell).cost for cell in state.occupied)
        assert len(set(decision.options)) == len(decision.options) > 1
    assert battle.result is not None
    assert apply_all(opening_state(battle.scenario), battle.events) == battle.state
    assert first_discrepancy(battle.record()) is None


def test_the_odds_of_every_answer_in_a_blow_sum_to_one(systems):
    battle, checked = battle_under(systems), 0
    for decision in random_play(battle):
        offered = list(battle.view(decision.side).prospects(exact=True).values())
        for strike in only(Strike, decision.options):
            table = strike_table(battle.state, decision.figure, strike.target, exact=True)
            offered.append(table.overall)
        for odds in offered:
            assert sum(odds.damage.values()) == sum(odds.backlash.values()) == 1
            assert 0 <= odds.lands <= 1
            checked += 1
        if checked > 5:
            break
    assert checked


def test_a_save_round_trips_in_the_middle_of_a_battle(systems, tmp_path):
    battle = battle_under(systems)
    for count, decision in enumerate(random_play(battle)):
        if count > 6 and decision.kind not in (Kind.ACT, Kind.INTENT):
            break
    skirmish.save(battle, tmp_path / "fight.skirmish")
    loaded = skirmish.load(tmp_path / "fight.skirmish")
    assert (loaded.state, loaded.decision) == (battle.state, battle.decision)
    for fight in (battle, loaded):
        assert list(random_play(fight, seed=1))
    assert loaded.events == battle.events


def test_changing_the_secrets_never_changes_the_other_sides_view(systems):
    battle, rng = battle_under(systems), random.Random(0)
    for _, decision in zip(range(40), random_play(battle), strict=False):
        view = battle.view(decision.side)
        twin = view.imagine(rng)
        seen = twin.view(decision.side)
        assert (seen.state, seen.decision, seen.action) == (view.state, decision, view.action)
        for name, figure in view.state.figures.items():
            lower = figure.standing.cards[1:]
            assert (set(lower) <= {HIDDEN}) if figure.side != decision.side else HIDDEN not in lower
            true = battle.state.figures[name]
            assert replace(figure, standing=true.standing) == true
