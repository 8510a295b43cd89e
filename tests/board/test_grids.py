import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.board import Band, HexGrid, Size, SquareGrid, StaggeredGrid
from skirmish.board.bases import bands_at, gaps_in

HEXES = [HexGrid(axis, index) for axis in "xy" for index in ("odd", "even")]
DIAMONDS = [StaggeredGrid(axis, index) for axis in "xy" for index in ("odd", "even")]
GRIDS = [SquareGrid(), *HEXES, *DIAMONDS]

grids = st.sampled_from(GRIDS)
cells = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


@given(grids, cells)
def test_axial_coordinates_lead_back_to_the_cell(grid, cell):
    assert grid.cell(grid.axial(cell)) == cell


@given(grids, cells, cells)
def test_distance_counts_steps(grid, start, end):
    reached, steps = {start}, 0
    while end not in reached:
        reached |= {beside for cell in reached for beside in grid.neighbours(cell)}
        steps += 1
    assert grid.distance(start, end) == steps


@pytest.mark.parametrize(
    ("grid", "slanting"),
    [
        (HexGrid("y", "odd"), {(1, 1), (2, 1), (1, 3), (2, 3)}),
        (HexGrid("y", "even"), {(2, 1), (3, 1), (2, 3), (3, 3)}),
        (HexGrid("x", "odd"), {(1, 1), (1, 2), (3, 1), (3, 2)}),
        (HexGrid("x", "even"), {(1, 2), (1, 3), (3, 2), (3, 3)}),
    ],
)
def test_hex_neighbours_follow_the_stagger(grid, slanting):
    straight = {(1, 2), (3, 2)} if grid.axis == "y" else {(2, 1), (2, 3)}
    assert set(grid.neighbours((2, 2))) == straight | slanting


@pytest.mark.parametrize("grid", GRIDS)
def test_bases_cover_their_cells(grid):
    counts = [len(set(grid.footprint((3, 3), size))) for size in Size]
    assert counts == ([1, 1, 4, 9] if isinstance(grid, SquareGrid) else [1, 1, 3, 7])


@given(st.sampled_from(HEXES), cells)
def test_the_three_hexes_of_a_large_base_touch_each_other(grid, at):
    a, b, c = grid.footprint(at, Size.LARGE)
    assert grid.distance(a, b) == grid.distance(b, c) == grid.distance(a, c) == 1


@pytest.mark.parametrize(
    ("size", "gaps"),
    [
        (Size.SMALL, [(0,), (0,), (1,), (2,)]),
        (Size.MEDIUM, [(0,), (1,), (2,), (3, 4)]),
        (Size.LARGE, [(0,), (1, 2), (3, 4), (5, 6, 7, 8)]),
        (Size.HUGE, [(0,), (1, 2, 3), (4, 5, 6), (7, 8, 9, 10, 11, 12)]),
    ],
)
def test_bands_are_measured_in_base_lengths(size, gaps):
    assert [gaps_in(size, band) for band in Band] == gaps
    assert bands_at(size, gaps[-1][-1] + 1) == ()
