"""The learned chance of winning, and the search that uses it. Any sound weights pass these."""

from functools import cache
from random import Random

import pytest

from skirmish import Battle, load_scenario, make_bot
from skirmish.bots import search
from skirmish.bots.chances.describing import Describer
from skirmish.bots.chances.judging import win_chances
from skirmish.bots.chances.network import judge, shipped_weights
from skirmish.bots.chances.positions import Position, positions_in
from skirmish.bots.driver import Driver
from skirmish.engine.secrets import state_seen_by
from skirmish.files.scenario import scenario_from
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Kind
from skirmish.model.options import Defence, Defend, Go
from skirmish.model.state import opening_state
from skirmish.rules.acts import HOLD, MOVE, Strike
from tests.staging import battle_on


@cache
def positions_of(name, rules=None):
    scenario = load_scenario(name, rules)
    battle = Battle(scenario, 1)
    Driver(battle, ["normal"] * len(scenario.sides)).run()
    actions = [action.events for action in battle.record().actions]
    return [position for _, position in positions_in(opening_state(scenario), actions)]


def lines_of(red, blue, **figure):
    def side(name, count, column, **more):
        figures = [{"profile": "swordsman", "at": [column, row], **more} for row in range(count)]
        return {"name": name, "figures": figures}

    rows = ["." * 9] * max(red, blue)
    sides = [side("red", red, 1, **figure), side("blue", blue, 7)]
    return Battle(scenario_from({"board": {"rows": rows}, "sides": sides}), 1)


def chance_of_red(battle):
    return win_chances([Position(battle.state)])[0]["red"]


def test_numbers_and_health_tell():
    fewer, even, more = (chance_of_red(lines_of(count, 4)) for count in (2, 4, 7))
    assert fewer < 0.25 < 0.4 < even < 0.6 < 0.75 < more
    assert chance_of_red(lines_of(4, 4, wounds=5)) < even - 0.1


@pytest.mark.parametrize(("name", "rules"), [("wizard", None), ("ford", "opposed")])
def test_a_score_is_exactly_the_same_whatever_was_judged_with_it_or_before_it(name, rules):
    positions, weights = positions_of(name, rules)[:-1], shipped_weights()
    together = judge(weights, Describer().describe(positions)).scores.reshape(-1, 2)
    for position, scores in list(zip(positions, together, strict=True))[::5]:
        assert judge(weights, Describer().describe([position])).scores.tolist() == scores.tolist()


def test_chances_tell_nothing_of_hidden_cards():
    positions = positions_of("ford")[:60]
    seen = [each._replace(state=state_seen_by(None, each.state)) for each in positions]
    assert seen != positions
    assert win_chances(seen) == win_chances(positions)


def test_three_teams_chances_add_up_and_end_with_the_result():
    positions = positions_of("three-roads")
    chances = win_chances(positions)
    assert all(
        len(each) == 3 and sum(each.values()) == pytest.approx(1, abs=1e-5) for each in chances
    )
    assert chances[-1][positions[-1].state.verdict.winner] == 1


def test_an_empty_board_has_chances():
    state = lines_of(1, 1).state
    empty = apply_all(state, [e.Escaped(name) for name in state.figures])
    assert win_chances([Position(empty)]) == [{"red": 0.5, "blue": 0.5}]


def test_a_trial_stops_before_the_dice_and_the_next_deal_and_leaves_the_battle_alone():
    battle = battle_on("Ab", A="swordsman", b="swordsman", cards={"A": "10S 9S", "b": "2D 1D"})
    before = battle.events
    struck = search.position_after(battle, (Strike("b"),))
    assert isinstance(struck.attempt, e.Struck)
    assert struck.state.figures["b"].health == battle.state.figures["b"].health
    assert battle.events == before
    battle.answer(HOLD)
    last = search.position_after(battle, (HOLD,))
    assert (last.state.round, last.state.round_open, last.state.waiting) == (1, True, {})


def test_letting_a_blow_come_is_worse_than_blocking_it():
    cards = {"A": "2D 1D", "b": "10S 9S"}
    battle = battle_on("Ab", A="swordsman", b="swordsman", cards=cards)
    while battle.decision.kind is not Kind.DEFENCE:
        strikes = Strike("A") in battle.decision.options
        battle.answer(Strike("A") if strikes else battle.decision.options[0])
    defences = Defend(Defence.BLOCK_BODY), Defend(Defence.SUSTAIN)
    blocked, sustained = win_chances([search.position_after(battle, (x,)) for x in defences])
    assert blocked["red"] > sustained["red"]


def test_a_trial_finds_no_hidden_trap():
    trap = {
        "zones": {"pit": {"cells": [[2, 0]]}},
        "events": [{"when": {"enters": "pit"}, "do": [{"harm": 3}]}],
    }
    cards = {"A": "10S 9S", "b": "2D 1D"}
    battle = battle_on("A.......b", A="swordsman", b="swordsman", cards=cards, extra=trap)
    foreseen = search.position_after(battle, (MOVE, Go((2, 0)))).state.figures["A"]
    battle.answer(MOVE)
    battle.answer(Go((2, 0)))
    assert (foreseen.at, foreseen.health) == ((2, 0), battle.state.figures["A"].health + 3)


@pytest.mark.usefixtures("short_playouts")
def test_hard_ends_a_move_in_the_same_place_after_a_load():
    battle, bot, moves = Battle(load_scenario("ford"), 2), make_bot("hard", 0), 0
    while moves < 14:
        view = battle.view(battle.decision.side)
        option = bot.choose(view, battle.decision)
        if battle.decision.kind is Kind.WHERE:
            assert make_bot("hard", 0).choose(view, battle.decision) == option
            moves += 1
        battle.answer(option)


def test_a_search_is_bounded_by_counts_however_big_the_battle(monkeypatch):
    sizes, describe = [], Describer.describe

    def counting(describer, positions):
        described = describe(describer, positions)
        sizes.append((len(positions), len(described.figures) / len(positions)))
        return described

    monkeypatch.setattr(Describer, "describe", counting)
    battle = lines_of(100, 100, move=20)
    view = battle.view(battle.decision.side)
    assert make_bot("hard", 0).choose(view, battle.decision) in (MOVE, HOLD)
    ((positions, figures),) = sizes
    assert 2 < positions <= 24
    assert figures == 16


def test_the_search_sees_that_a_blow_is_better_than_none_and_a_ring_of_foes_is_worse():
    cards = {"A": "10S 9S"} | dict.fromkeys("bcde", "5D 4D")
    foes = dict.fromkeys("bcde", "swordsman")
    battle = battle_on(
        """
        .....c.d
        bA......
        ......e.
        """,
        A="swordsman",
        **foes,
        cards=cards,
    )
    tried = [(Strike("b"),), (HOLD,), (MOVE, Go((5, 1)))]
    view = battle.view(battle.decision.side)
    strike, hold, ring = search.leads(view, battle.decision, tried, shipped_weights(), Random(0))
    assert strike > max(hold, ring)
