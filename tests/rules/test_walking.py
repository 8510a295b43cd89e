"""The quick search for a move's places, against the rule followed one cell at a time."""

from heapq import heappop, heappush
from itertools import islice

import pytest

from skirmish import Battle, load_scenario
from skirmish.rules.condition import move_allowance
from skirmish.rules.movement import Engaged, free_places, walk
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.reach import engages, holders, is_inside
from tests.staging import random_play


def is_engaged(state, mover, at):
    return any(engages(state, foe, standing_at(state, mover, at)) for foe in state.enemies(mover))


def slow_walk(state, mover):
    def is_open(there):
        return all(gap(state, there, foe) >= 0 for foe in state.enemies(mover)) and not any(
            is_inside(state, there, holder) for holder in holders(state, mover)
        )

    costs, edge = {}, [(0, mover.at)]
    while edge:
        spent, here = heappop(edge)
        if here in costs:
            continue
        costs[here] = spent
        if spent and is_engaged(state, mover, here):
            continue
        for at, price in state.scenario.board.exits[mover.base][here]:
            affordable = not spent or spent + price <= move_allowance(mover)
            if affordable and at not in costs and is_open(standing_at(state, mover, at)):
                heappush(edge, (spent + price, at))
    return costs


@pytest.mark.parametrize("scenario", ["ford", "ogre-pass", "pike-block", "mine-gate"])
def test_every_move_of_a_battle_agrees_with_the_rule_cell_by_cell(scenario):
    battle, stops = Battle(load_scenario(scenario), 1), 0
    for decision in islice(random_play(battle), 0, 400, 8):
        state = battle.state
        mover = state.figures[decision.figure]
        way, costs = walk(state, mover), slow_walk(state, mover)
        assert way.routes.cost == costs
        assert sorted(way.ends) == sorted(free_places(state, mover, costs))
        engaged = Engaged(state, mover, state.enemies(mover))
        for at in way.ends:
            assert (at in engaged) == is_engaged(state, mover, at)
            stops += at in engaged
    assert stops > 20
