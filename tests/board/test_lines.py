from fractions import Fraction
from itertools import product
from math import dist, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.board import HexGrid, SquareGrid
from skirmish.board.lines import line_between, line_to
from tests.board.test_grids import grids

cells = st.tuples(st.integers(0, 8), st.integers(0, 8))


@settings(max_examples=300)
@given(grids, cells, cells)
def test_a_line_is_the_same_from_either_end(grid, a, b):
    there, back = line_between(grid, a, b), line_between(grid, b, a)
    assert set(there.crossed) == set(back.crossed)
    assert set(there.grazed) == set(back.grazed)
    assert set(map(frozenset, there.gates)) == set(map(frozenset, back.gates))


def centre(grid, cell):
    q, r = grid.axial(cell)
    return (q, r) if isinstance(grid, SquareGrid) else (q + r / 2, r * sqrt(3) / 2)


@given(grids, cells, cells)
def test_a_line_crosses_the_cells_that_points_along_it_fall_in(grid, a, b):
    (ax, ay), (bx, by) = centre(grid, a), centre(grid, b)
    walked, here = set(), a
    for step in range(1, 1009):
        along = float(Fraction(step, 1009))
        point = (ax + (bx - ax) * along, ay + (by - ay) * along)
        near = sorted((dist(point, centre(grid, c)), c) for c in (here, *grid.neighbours(here)))
        here = near[0][1]
        if near[1][0] - near[0][0] > 1e-9:
            walked.add(here)
    assert set(line_between(grid, a, b).crossed) == walked - {a, b}


@pytest.mark.parametrize("grid", [SquareGrid(), HexGrid()], ids=str)
def test_a_line_passes_every_cell_between_its_ends_that_has_corners_on_it_or_on_both_sides(grid):
    offsets = list(product(range(-7, 8), repeat=2))
    for end in offsets:
        (across, down), length, passed = grid.lattice_point(end), grid.length(end), set()
        for q, r in offsets:
            if all(0 < grid.length(way) <= length for way in ((q, r), (end[0] - q, end[1] - r))):
                x, y = grid.lattice_point((q, r))
                sides = [across * (y + dy) - down * (x + dx) for dx, dy in grid.CORNERS]
                if min(sides) <= 0 <= max(sides):
                    passed.add((q, r))
        assert length > 7 or set(line_to(grid, end).passed) == passed


def test_a_diagonal_slips_between_two_squares():
    line = line_between(SquareGrid(), (0, 0), (1, 1))
    assert line.crossed == ()
    assert [set(gate) for gate in line.gates] == [{(0, 1), (1, 0)}]


def test_a_line_along_a_hex_edge_slips_between_two_hexes():
    line = line_between(HexGrid(), (1, 0), (1, 2))
    assert line.crossed == ()
    assert [set(gate) for gate in line.gates] == [{(0, 1), (1, 1)}]


def test_a_line_through_a_hex_corner_grazes_one_hex_and_makes_no_gate():
    grid = HexGrid()
    line = line_between(grid, (0, 0), grid.cell((4, 1)))
    assert len(line.grazed) == 2
    assert line.gates == ()
