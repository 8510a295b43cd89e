import gc
import random
import weakref

import pytest

from skirmish.board import Board, HexGrid, Size, SquareGrid, Terrain
from skirmish.board.lattice import CLIMB
from skirmish.bots.fields import FAR, DistanceField, Ways, ways_for

OPEN, ROUGH, WALL = Terrain("open"), Terrain("rough", 2), Terrain("wall", None, blocks_lines=True)
GRIDS = [SquareGrid(), *(HexGrid(axis, index) for axis in "xy" for index in ("odd", "even"))]


def slow_distances(board, size, goal):
    """By the board's own exits, relaxed until nothing changes."""
    places = [at for at in board.all_cells() if board.cost(at, size) is not None]
    known = {at: 0 if goal in board.grid.footprint(at, size) else FAR for at in places}
    while True:
        before = dict(known)
        for at in places:
            for there, _ in board.exits[size][at]:
                climb = CLIMB * (board.terrain(there).height > board.terrain(at).height)
                known[at] = min(known[at], known[there] + board.cost(at, size) + climb)
        if known == before:
            return known


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize("size", [Size.MEDIUM, Size.LARGE, Size.HUGE])
@pytest.mark.parametrize("wide_edge", [1, 1000], ids=["numpy", "loop"])
def test_a_field_agrees_with_the_boards_exits(grid, size, wide_edge, monkeypatch):
    monkeypatch.setattr("skirmish.bots.fields._WIDE_EDGE", wide_edge)
    rng = random.Random(3)
    walls = 6 if size is Size.MEDIUM else 0.7
    rows = [rng.choices([OPEN, ROUGH, WALL], [12, 3, walls], k=12) for _ in range(9)]
    rows[4][5] = OPEN
    board = Board.of(grid, rows)
    expected = slow_distances(board, size, (5, 4))
    field = Ways(board, size).to_zone(((5, 4),))
    assert {at: field(at) for at in rng.sample(list(expected), len(expected))} == expected
    assert any(0 < distance < FAR for distance in expected.values())


@pytest.mark.parametrize("grid", GRIDS[:2], ids=str)
@pytest.mark.parametrize("wide_edge", [1, 1000], ids=["numpy", "loop"])
def test_a_field_pays_for_climbs_and_goes_round_cliffs(grid, wide_edge, monkeypatch):
    monkeypatch.setattr("skirmish.bots.fields._WIDE_EDGE", wide_edge)
    rng, levels = random.Random(5), [Terrain("open", height=height) for height in range(3)]
    rows = [rng.choices([*levels, ROUGH], [6, 5, 2, 2], k=10) for _ in range(8)]
    rows[4][5] = levels[1]
    board = Board.of(grid, rows)
    expected = slow_distances(board, Size.MEDIUM, (5, 4))
    field = Ways(board, Size.MEDIUM).to_zone(((5, 4),))
    assert {at: field(at) for at in expected} == expected


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize("size", [Size.MEDIUM, Size.LARGE])
def test_the_way_to_a_figure_is_the_same_by_bitboard_as_cell_by_cell(grid, size):
    rng, mire = random.Random(4), Terrain("mire", 12)
    rows = [rng.choices([OPEN, ROUGH, mire, WALL], [24, 4, 1, 3], k=40) for _ in range(9)]
    board, places = Board.of(grid, rows), [(column, 4) for column in range(40)] + [(3, 0), (-1, 2)]
    flooded, by_cell = Ways(board, size), Ways(board, size)
    by_cell.is_big = True
    for cell in (3, 3), (20, 5), (39, 8):
        fields = [ways._figure_field((cell,), (0, 2)) for ways in (flooded, by_cell)]
        assert isinstance(fields[1], DistanceField)
        assert not isinstance(fields[0], DistanceField)
        assert list(map(fields[0], places)) == list(map(fields[1], places))


def test_a_field_goes_through_a_shut_door():
    door = Terrain("door", None, blocks_lines=True, door=True)
    board = Board.of(SquareGrid(), [[OPEN, door, OPEN]])
    assert ways_for(board, Size.MEDIUM).to_zone(((0, 0),))((2, 0)) == 2


def test_far_targets_on_a_big_board_share_a_field_and_near_ones_do_not():
    ways = Ways(Board.of(SquareGrid(), [[OPEN] * 100] * 100), Size.MEDIUM)
    assert ways.to_figure(((90, 90),), (0,), (1, 1)) is ways.to_figure(((91, 93),), (0,), (1, 1))
    assert ways.to_figure(((90, 90),), (0,), (80, 80))((80, 80)) == 9


def test_ways_belong_to_their_board_and_go_when_it_goes():
    boards = [Board.of(SquareGrid(), [[OPEN] * width]) for width in range(3, 23)]
    ways = [weakref.ref(ways_for(board, Size.SMALL)) for board in boards]
    assert ways_for(boards[0], Size.MEDIUM) is ways[0]()
    assert ways[0]().to_zone(((0, 0),))((2, 0)) == 2
    shut = boards[0].with_terrain([(1, 0)], WALL)
    assert ways_for(shut, Size.MEDIUM).to_zone(((0, 0),))((2, 0)) == FAR
    del boards
    gc.collect()
    assert not any(way() for way in ways)
