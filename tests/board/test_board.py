import copy
import pickle

import pytest

from skirmish.board import Board, Size, SquareGrid, Terrain
from skirmish.board.board import MAX_TERRAINS
from skirmish.board.paths import routes
from tests.board.test_paths import GROUND, board

OPEN, WALL = GROUND["."], GROUND["#"]


def test_changed_terrain_reuses_an_equal_entry_or_adds_one_at_the_end():
    before = board(".# ..")
    walled = before.with_terrain([(0, 1)], Terrain("wall", None, blocks_lines=True))
    assert walled == board(".# #.")
    flooded = before.with_terrain([(1, 0), (1, 1)], GROUND["~"])
    assert flooded.terrains == (OPEN, WALL, GROUND["~"])
    assert list(flooded.cells) == [0, 2, 0, 2]


def test_walks_and_lines_follow_a_change_and_the_old_board_is_untouched():
    def crossing(ground):
        walks = (2, 0) in routes(ground, (0, 0), Size.MEDIUM, 5).cost
        return walks, bool(ground.open_lines[((0, 0),), ((2, 0),)])

    before = board("...")
    assert crossing(before) == (True, True)
    shut = before.with_terrain([(1, 0)], WALL)
    assert crossing(shut) == (False, False)
    assert crossing(shut.with_terrain([(1, 0)], OPEN)) == (True, True)
    assert crossing(before) == (True, True) and before == board("...")


def test_a_change_off_the_board_or_to_one_terrain_too_many_is_refused():
    with pytest.raises(ValueError, match="off the board"):
        board(".. ..").with_terrain([(2, 0)], WALL)
    full = Board.of(SquareGrid(), [[Terrain(str(n)) for n in range(MAX_TERRAINS)]])
    with pytest.raises(ValueError, match="kinds of terrain"):
        full.with_terrain([(0, 0)], WALL)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_leaves_the_caches_behind(clone):
    ground = board("..#. ....")
    bitboard = ground.bitboards[(0, 0), Size.MEDIUM, 3]
    key, unused = (((0, 0),), (1, 2)), len(pickle.dumps((ground, bitboard)))
    seen = bitboard.sights[key].places
    ground.kept(Board.lattice)
    assert len(pickle.dumps((ground, bitboard))) == unused
    twin, its_bitboard = clone((ground, bitboard))
    assert twin == ground and not vars(twin) and not its_bitboard.sights
    assert its_bitboard.sights[key].places == seen
