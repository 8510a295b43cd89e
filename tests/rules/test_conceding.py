"""A side may give up at any decision."""

from itertools import islice

import pytest

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.engine.verify import first_discrepancy
from skirmish.errors import SkirmishError
from skirmish.files.saves import load, read_record, save
from skirmish.files.scenario import load_scenario
from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.state import opening_state
from tests.saves.battles import PRESETS, scrap
from tests.staging import only, random_play


@pytest.mark.parametrize("preset", PRESETS)
def test_at_any_decision_the_other_team_wins_and_the_record_verifies(preset):
    battle = Battle(scrap(preset), 1)
    for _ in islice(random_play(battle), 40):
        given_up = battle.fork()
        given_up.concede("red")
        assert (given_up.result.winner, given_up.result.ending) == ("blue", "conceded")
        assert first_discrepancy(given_up.record()) is None
        told = words.narrate(given_up.events, opening_state(battle.scenario))
        assert "The field is conceded by Red." in [entry.text for entry in told]


def test_with_three_teams_the_others_finish_their_blow_and_fight_on(tmp_path):
    battle = Battle(load_scenario("three-roads", rules="skirmish"), 2)
    for decision in random_play(battle):
        if decision.kind is Kind.DEFENCE:
            break
    fighting = {decision.side, battle.state.figures[decision.other].side}
    (third,) = {side.name for side in battle.state.sides} - fighting
    battle.concede(third)
    assert battle.decision == decision
    list(islice(random_play(battle), 8))
    assert only(e.Conceded, battle.events) == [e.Conceded(third)]
    assert {figure.side for figure in battle.state.on_board()} == fighting
    save(battle, path := tmp_path / "two.skirmish")
    assert load(path).state == battle.state
    assert first_discrepancy(read_record(path)) is None


def test_a_finished_battle_and_an_unknown_side_are_refused():
    battle = Battle(scrap(), 1)
    with pytest.raises(SkirmishError, match="no side 'green'"):
        battle.concede("green")
    battle.concede("blue")
    with pytest.raises(SkirmishError, match="over"):
        battle.concede("red")
