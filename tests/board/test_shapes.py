"""Shapes that are cached by offset and shifted, against the rules worked out cell by cell."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.board import Board, Size
from skirmish.board.board import MAX_SIGHT
from skirmish.board.lines import line_between
from tests.board.test_grids import grids
from tests.board.test_paths import GROUND, board

sizes = st.sampled_from(Size)
gap_sets = st.sets(st.integers(-1, 12), max_size=3).map(tuple)


@st.composite
def scenes(draw):
    """A board, a footprint that may hang over its edge, and a source of more choices."""
    grid, rng = draw(grids), random.Random(draw(st.integers()))
    width, height = rng.choice([2, 9, 30, 45]), rng.choice([1, 12, 30])
    ground, odds = [GROUND["."], GROUND["#"]], [1, rng.choice([0, 0.02, 0.1, 0.4])]
    scene = Board.of(grid, [rng.choices(ground, odds, k=width) for _ in range(height)])
    return scene, grid.footprint(somewhere(scene, rng), draw(sizes)), rng


def somewhere(ground, rng):
    return rng.randrange(ground.width), rng.randrange(ground.height)


def slow_gap(ground, a, b):
    return min(ground.grid.distance(*ends) for ends in product(a, b)) - 1


def slow_lines(ground, a, b):
    grid, nearest = ground.grid, slow_gap(ground, a, b) + 1
    lines = [line_between(grid, *ends) for ends in product(a, b) if grid.distance(*ends) == nearest]
    return tuple(
        line for line in lines if not any(ground.terrain(at).blocks_lines for at in line.passed)
    )


def slow_ring(ground, origin, size, gaps):
    footprint = ground.grid.footprint
    near = [at for at in ground.all_cells() if ground.grid.distance(at, origin[0]) < 18]
    return {at for at in near if slow_gap(ground, origin, footprint(at, size)) in gaps}


@given(scenes(), sizes)
def test_gaps_and_open_lines_agree_with_every_pair_of_cells(scene, size):
    ground, origin, rng = scene
    for _ in range(5):
        other = ground.grid.footprint(somewhere(ground, rng), size)
        assert ground.gaps[origin, other] == slow_gap(ground, origin, other)
        assert ground.open_lines[origin, other] == slow_lines(ground, origin, other)


@settings(max_examples=60)
@given(scenes(), st.integers(0, 18))
def test_the_field_of_view_is_the_cells_with_an_open_line(scene, radius):
    ground, origin, _ = scene
    near = [at for at in ground.all_cells() if slow_gap(ground, origin, (at,)) < radius]
    assert ground.visible_from(origin, radius) == {
        at for at in near if ground.open_lines[origin, (at,)]
    }


@settings(max_examples=20)
@given(scenes())
def test_sight_is_the_same_from_either_end(scene):
    ground, (here, *_), rng = scene
    seen = ground.visible_from((here,), 12)
    for there in [somewhere(ground, rng) for _ in range(20)]:
        assert (there in seen) == (here in ground.visible_from((there,), 12))


def test_a_wall_is_seen_and_hides_every_line_that_touches_it():
    assert board(".#. ...").visible_from(((0, 0),), 2) == {(0, 0), (1, 0), (0, 1)}


@pytest.mark.parametrize("radius", [-1, MAX_SIGHT + 1])
def test_a_radius_out_of_bounds_is_refused(radius):
    with pytest.raises(ValueError, match="sight reaches"):
        board("..").visible_from(((0, 0),), radius)


@settings(max_examples=60)
@given(scenes(), sizes, gap_sets)
def test_rings_and_sights_agree_with_tracing_each_line(scene, size, gaps):
    """The bitboard may hold all, some or none of the ring."""
    ground, origin, rng = scene
    ring = slow_ring(ground, origin, size, gaps)
    assert ground.rings[origin, size, gaps] == ring
    bases = {at: ground.grid.footprint(at, size) for at in ring}
    lines = {at: ground.open_lines[origin, base] for at, base in bases.items()}
    seen = {at for at in ring if lines[at]}
    assert ground.places_in_view(origin, size, gaps) == seen

    bitboard = ground.bitboards[somewhere(ground, rng), size, 3]
    assert bitboard.ring(origin, gaps) == bitboard.bits(ring)
    sight = bitboard.sights[origin, gaps]
    assert sight.places == bitboard.bits(seen)
    others = {somewhere(ground, rng) for _ in range(20)} - set(origin)
    clear, doubtful = sight.past(dict.fromkeys({*others, *origin}))
    assert clear | doubtful == sight.places and not clear & doubtful
    for at in bitboard.places(clear):
        in_contact = slow_gap(ground, origin, bases[at]) <= 0
        assert in_contact or all(others.isdisjoint(line.passed) for line in lines[at])
    assert sight.past(dict.fromkeys(origin)) == (sight.places, 0)
