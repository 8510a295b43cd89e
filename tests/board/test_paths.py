from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

from skirmish.board import Board, Size, SquareGrid, Terrain
from skirmish.board.paths import routes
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


def test_a_watched_place_ends_the_walk_only_if_it_halts():
    corridor, watched = board("....."), {(0, 0), (2, 0)}
    assert max(routes(corridor, (0, 0), Size.MEDIUM, 5, watched=watched).cost) == (2, 0)
    assert max(routes(corridor, (0, 0), Size.MEDIUM, 5, (), watched, lambda _: 0).cost) == (4, 0)
    assert max(routes(corridor, (0, 0), Size.MEDIUM, 5, barred={(2, 0)}).cost) == (1, 0)


@given(grids, st.sampled_from(Size), st.text("......,~#", min_size=49, max_size=49))
def test_costs_agree_with_dijkstra_and_paths_add_up_to_them(grid, size, marks):
    ground = board(" ".join(marks[i : i + 7] for i in range(0, 49, 7)), grid)
    cells, graph = list(ground.all_cells()), dok_array((49, 49))
    for here in cells:
        for there, price in ground.exits[size][here]:
            graph[cells.index(here), cells.index(there)] = price
    cheapest = dijkstra(graph.tocsr(), indices=cells.index((2, 2)))
    ways = routes(ground, (2, 2), size, 6)
    assert ways.cost == {
        cell: cost for cell, cost in zip(cells, cheapest, strict=True) if cost <= 6
    }
    for end, cost in ways.cost.items():
        assert sum(ground.cost(at, size) for at in ways.path_to(end)) == cost
