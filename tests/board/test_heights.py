import random
from heapq import heappop, heappush
from itertools import pairwise

import pytest

from skirmish.board import Board, HexGrid, Size, SquareGrid, Terrain
from skirmish.board.paths import routes
from skirmish.files.scenario.regions import Regions

GRIDS = [SquareGrid(), HexGrid(), HexGrid("x", "even")]
SIZES = [Size.MEDIUM, Size.LARGE, Size.HUGE]


def board(picture):
    rows = [[Terrain("open", height=int(mark)) for mark in row] for row in picture.split()]
    return Board.of(SquareGrid(), rows)


def hills(grid, rng, side=14):
    """Plateaus of several sizes, strewn with dear ground and walls."""
    heights = [[1] * side for _ in range(side)]
    for _ in range(14):
        left, top, span = rng.randrange(side), rng.randrange(side), rng.randint(1, 5)
        height = rng.randrange(4)
        for row in heights[top : top + span]:
            row[left : left + span] = [height] * len(row[left : left + span])

    def terrain(height):
        (cost,) = rng.choices((1, 2, 3, None), (30, 3, 2, 1))
        return Terrain("ground", cost, blocks_lines=cost is None, height=height)

    return Board.of(grid, [[terrain(height) for height in row] for row in heights])


def standing(ground, at, size):
    """A base's cost and height, or None if it does not fit."""
    under = [ground.terrain(cell) for cell in ground.grid.footprint(at, size)]
    costs, heights = [each.cost for each in under], [each.height for each in under]
    return None if None in costs or max(heights) - min(heights) > 1 else (max(costs), max(heights))


def steps_from(ground, places, here):
    for there in ground.grid.neighbours(here):
        diagonal = ground.grid == SquareGrid() and here[0] != there[0] and here[1] != there[1]
        passed = [there, *([(here[0], there[1]), (there[0], here[1])] if diagonal else [])]
        if all(at in places for at in passed) and all(
            abs(places[at][1] - places[end][1]) < 2 for at in passed for end in (here, there)
        ):
            yield there, places[there][0] + (places[there][1] > places[here][1])


def slow_search(steps, start):
    cheapest, edge = {}, [(0, start)]
    while edge:
        spent, here = heappop(edge)
        if here not in cheapest:
            cheapest[here] = spent
            for there, price in steps[here].items():
                heappush(edge, (spent + price, there))
    return cheapest


def test_a_step_up_costs_one_more_and_a_step_down_does_not():
    assert list(routes(board("01210"), (0, 0), Size.MEDIUM, 9).cost.values()) == [0, 2, 4, 5, 6]


def test_a_climb_of_one_cell_is_always_affordable():
    assert routes(board("011"), (0, 0), Size.MEDIUM, 1).cost == {(0, 0): 0, (1, 0): 2}


@pytest.mark.parametrize("picture", ["02", "20", "02 20", "20 02"])
def test_a_cliff_cannot_be_walked_nor_its_corner_cut(picture):
    assert list(routes(board(picture), (0, 0), Size.MEDIUM, 9).cost) == [(0, 0)]


def test_a_big_base_stands_on_its_highest_cell_and_never_across_a_cliff():
    ground = board("00112 00110")
    assert routes(ground, (0, 0), Size.LARGE, 9).cost == {(0, 0): 0, (1, 0): 2, (2, 0): 3}
    assert ground.cost((3, 0), Size.LARGE) is None


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("grid", GRIDS, ids=repr)
def test_steps_routes_and_regions_agree_with_a_slow_search(grid, size):
    for seed in range(4):
        rng = random.Random(seed)
        ground = hills(grid, rng)
        stands = {at: standing(ground, at, size) for at in ground.all_cells()}
        places = {at: stand for at, stand in stands.items() if stand}
        steps = {at: dict(steps_from(ground, places, at)) for at in places}
        regions = Regions(ground)
        assert {at: dict(ground.exits[size][at]) for at in places} == steps
        assert {at for at in stands if ground.cost(at, size)} == places.keys()
        assert {at for at in stands if regions.region(at, size)} == places.keys()
        for start in rng.sample(sorted(places), 4):
            cheapest, budget = slow_search(steps, start), rng.randrange(14)
            ways = routes(ground, start, size, budget)
            near = {at: cost for at, cost in cheapest.items() if cost <= budget}
            assert ways.cost == steps[start] | near
            for end, cost in ways.cost.items():
                assert sum(steps[a][b] for a, b in pairwise((start, *ways.path_to(end)))) == cost
            region = regions.region(start, size)
            assert {at for at in places if regions.region(at, size) == region} == cheapest.keys()
            assert {at for ring in regions.rings([start], size) for at in ring} == cheapest.keys()


def test_higher_ground_hides_only_what_is_below_it_at_both_ends():
    ends = ((0, 0),), ((2, 0),)
    seen = [bool(board(row).sight_lines[ends]) for row in ("010", "110", "011", "121", "202")]
    assert seen == [False, True, True, False, True]


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
def test_sight_is_the_same_from_either_end(grid):
    rng, hidden = random.Random(1), 0
    ground = hills(grid, rng)
    bases = [
        grid.footprint(at, s) for at in ground.all_cells() for s in SIZES if ground.cost(at, s)
    ]
    for _ in range(500):
        a, b = rng.sample(bases, 2)
        if set(a).isdisjoint(b):
            there, back = ground.sight_lines[a, b], ground.sight_lines[b, a]
            assert {frozenset(x.passed) for x in there} == {frozenset(x.passed) for x in back}
            hidden += len(there) < len(ground.open_lines[a, b])
    assert hidden > 20
