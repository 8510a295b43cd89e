"""What only saves time gives the same answers as looking at everything."""

import random

import pytest
from msgspec.structs import replace

from skirmish import Battle, load_scenario
from skirmish.model.crowd import Crowd
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear
from skirmish.rules.acts import ACTS, Strike, legal_acts
from skirmish.rules.litter import things_around
from skirmish.rules.ranges import (
    foes_in_reach,
    foes_near,
    gap,
    nearest_foes,
    nearest_of,
    weapons_in_range,
)
from skirmish.rules.reach import engages, is_inside
from tests.benchmarks.bench_play import drawn, mixed


def states(scenario, decisions, every):
    battle, rng = Battle(scenario, 1), random.Random(1)
    for number in range(decisions):
        if battle.decision is None:
            return
        if number % every == 0:
            yield battle.state
        options = battle.decision.options
        strikes = [x for x in options if isinstance(x, Strike)] if len(options) < 20 else ()
        battle.answer(rng.choice(strikes or options))


def all_legal_acts(state, figure):
    acts = [act for kind in ACTS for act in kind.candidates(state, figure)]
    return tuple(act for act in acts if not act.why_not(state, figure))


def touches(state, one, other):
    return (
        weapons_in_range(state, one, other)
        or engages(state, one, other)
        or is_inside(state, one, other)
    )


@pytest.mark.parametrize("name", ["tomb", "wizard", "mine-gate", "square", "hex"])
def test_no_legal_act_and_no_foe_in_reach_is_passed_over(name):
    scenario = drawn(name, 0) if name in ("square", "hex") else load_scenario(name)
    for state in states(scenario, 400, every=10):
        for figure in state.on_board():
            assert legal_acts(state, figure) == all_legal_acts(state, figure)
            for foe in state.enemies(figure):
                if touches(state, figure, foe) or touches(state, foe, figure):
                    assert foe in foes_in_reach(state, figure)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_big_battle_keeps_its_indexes_true(grid):
    for state in states(mixed(grid, 42), 2400, every=400):
        figures = state.on_board()
        assert state.crowd == Crowd.of(state.figures.values(), state.board)
        assert list(state.order) == sorted(state.waiting, key=state.waiting.get, reverse=True)
        for figure in figures:
            foes, near = state.enemies(figure), foes_near(state, figure)
            assert near == [foe for foe in foes if foe in near]
            assert legal_acts(state, figure) == all_legal_acts(state, figure)
            touching = [x for x in near if touches(state, figure, x) or touches(state, x, figure)]
            assert all(foe in foes_in_reach(state, figure) for foe in touching)
            assert all(foe in near for foe in foes if gap(state, figure, foe) + 3 <= state.horizon)
            assert nearest_foes(state, figure) == nearest_of(state, figure, foes)
    assert len(figures) < len(state.figures)


def test_the_things_around_a_cell_are_found_in_order_however_many_lie_about():
    state, rng = Battle(mixed("square"), 1).state, random.Random(2)
    cells = list(state.board.all_cells())
    for count in 5, 60, 61:
        ground = tuple(Lying(at, Gear("sword")) for at in rng.choices(cells, k=count))
        for at in cells[::7]:
            near = [x for x in ground if state.board.grid.distance(at, x.cell) <= 3]
            assert things_around(replace(state, ground=ground), at, 3) == near
