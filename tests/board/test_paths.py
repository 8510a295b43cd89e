import random
from itertools import pairwise

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

from skirmish.board import Board, Size, SquareGrid, Terrain
from skirmish.board.paths import Routes, routes
from tests.board.test_grids import grids

GROUND = {
    ".": Terrain("open"),
    ",": Terrain("rough", 2),
    "~": Terrain("water", 3),
    "#": Terrain("wall", None, blocks_lines=True),
}


def board(picture, grid=None):
    return Board.of(grid or SquareGrid(), [[GROUND[m] for m in row] for row in picture.split()])


def test_nobody_squeezes_past_a_blocked_corner():
    assert routes(board(".# .."), (0, 0), Size.MEDIUM, 5).path_to((1, 1)) == ((0, 1), (1, 1))
    assert list(routes(board(".# #."), (0, 0), Size.MEDIUM, 5).cost) == [(0, 0)]


def test_one_step_is_always_affordable_but_a_second_is_not():
    assert routes(board(".~."), (0, 0), Size.MEDIUM, 1).cost == {(0, 0): 0, (1, 0): 3}
    assert routes(board("..~"), (0, 0), Size.MEDIUM, 0).cost == {(0, 0): 0, (1, 0): 1}


def test_a_big_base_pays_for_its_dearest_cell_and_must_fit():
    assert routes(board("...# ..~."), (0, 0), Size.LARGE, 9).cost == {(0, 0): 0, (1, 0): 3}


def test_a_walk_ends_at_a_stop_or_where_it_is_halted_and_never_enters_a_barred_place():
    bitboard = board(".....").bitboards[(0, 0), Size.MEDIUM, 5]
    marked = bitboard.bits([(0, 0), (2, 0)])

    def farthest(**hindrances):
        return max(Routes(bitboard, (0, 0), 5, **hindrances).cost)

    assert farthest(stops=marked) == (2, 0)
    assert farthest(doubtful=marked, halts=lambda at: True) == (2, 0)
    assert farthest(doubtful=marked, halts=lambda at: False) == (4, 0)
    assert farthest(barred=marked) == (1, 0)


def test_the_ends_read_as_a_list_with_the_cheapest_first():
    ways = routes(board("..,. .... ~..."), (0, 0), Size.MEDIUM, 3)
    ends = ways.ends(taken=ways.bitboard.bits([(0, 0), (1, 1)]))
    listed = [at for at in ways.cost if at not in ((0, 0), (1, 1))]
    assert list(ends) == listed == sorted(listed, key=ways.cost.get)
    assert [ends[i] for i in range(len(ends))] == listed and ends[-1] == listed[-1]
    assert [at for at in ((1, 0), (1, 1), (0, 2), (-1, 0), (99, 0)) if at in ends] == [(1, 0)]


def steps_from(ground, here, size):
    """The rule for one step, cell by cell."""
    grid = ground.grid
    for there in grid.neighbours(here):
        (q, r), (to_q, to_r) = grid.axial(here), grid.axial(there)
        diagonal = isinstance(grid, SquareGrid) and q != to_q and r != to_r
        corners = [grid.cell((q, to_r)), grid.cell((to_q, r))] if diagonal else []
        if all(ground.cost(at, size) for at in (there, *corners)):
            yield there, ground.cost(there, size)


@settings(max_examples=40)
@given(grids, st.sampled_from(Size), st.integers(), st.integers(3, 15), st.integers(12, 19))
def test_costs_agree_with_dijkstra_and_paths_add_up_to_them(grid, size, seed, budget, near):
    """The starts lie on both sides of an edge between bitboards."""
    rng, side, start = random.Random(seed), 52, (near, 47 - near)
    rows = ("".join(rng.choices(".,~#", (30, 2, 1, 2), k=side)) for _ in range(side))
    ground = board(" ".join(rows), grid)
    assume(ground.cost(start, size))
    cells = [at for at in ground.all_cells() if grid.distance(at, start) <= budget]
    number, graph = {at: n for n, at in enumerate(cells)}, np.zeros((len(cells), len(cells)))
    for here in cells:
        steps = tuple(steps_from(ground, here, size))
        assert ground.exits[size][here] == steps
        for there, price in steps:
            if there in number:
                graph[number[here], number[there]] = price
    cheapest = dijkstra(graph, indices=number[start])
    ways = routes(ground, start, size, budget)
    assert ways.cost == {at: cheapest[n] for at, n in number.items() if cheapest[n] <= budget}
    for end, cost in ways.cost.items():
        path = [number[at] for at in (start, *ways.path_to(end))]
        prices = [graph[step] for step in pairwise(path)]
        assert all(prices) and sum(prices) == cost and path[-1] == number[end]
