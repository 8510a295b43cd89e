"""Walking: terrain, other figures, and enemies' reach."""

import pytest

from skirmish.model.decisions import Refusal
from skirmish.rules.acts import Move
from tests.rules.sparring import SPEAR, SWORD, destinations
from tests.staging import battle_on, play


def farthest(picture, **setup):
    return max(column for column, _ in destinations(battle_on(picture, **setup)))


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(("ground", "cells"), [(".", 6), (",", 3), ("+", 3), ("~", 2)])
def test_terrain_has_its_price(grid, ground, cells):
    assert farthest(f"A{ground * 8}#d", grid=grid, A={"move": 6}, d={}) == cells


@pytest.mark.parametrize("ground", ["#", ":", "_"])
def test_walls_chasms_and_void_cannot_be_crossed(ground):
    assert farthest(f"A..{ground}....d", A={}, d={}) == 2


def test_a_square_has_eight_neighbours_and_a_hex_six():
    picture = "...#d .A.#. ...#."
    assert len(destinations(battle_on(picture, A={"move": 1}, d={}))) == 8
    assert len(destinations(battle_on(picture, grid="hex", A={"move": 1}, d={}))) == 6


def test_nobody_squeezes_past_a_blocked_corner():
    assert destinations(battle_on("A##d ..##", A={"move": 1}, d={})) == {(0, 1)}


def test_a_move_of_one_cell_is_always_affordable():
    assert destinations(battle_on(".A~~#d", A={"move": 1}, d={})) == {(0, 0), (2, 0)}


def test_a_big_base_must_fit_at_every_step():
    assert farthest("A..#...#d .......#.", A={"size": "large"}, d={}) == 1


def test_a_big_base_pays_for_its_dearest_cell():
    assert farthest("A......#d ..,,,,,#.", A={"size": "large", "move": 6}, d={}) == 3


def test_figures_pass_through_friends_and_end_on_free_cells():
    assert destinations(battle_on("AB..#d", A={}, B={}, d={})) == {(2, 0), (3, 0)}


def test_figures_do_not_pass_through_enemies_even_prone_ones():
    assert farthest("A..d...", A={}, d={}, change={"d": {"prone": True}}) == 2


@pytest.mark.parametrize(("enemy", "stop"), [({}, 4), (SWORD, 3), (SPEAR, 2)])
def test_a_move_ends_where_an_enemy_would_engage_the_mover(enemy, stop):
    assert farthest("A....d", A=SPEAR, d=enemy) == stop


def test_a_prone_enemy_stops_nobody():
    assert farthest("A....d", A=SPEAR, d=SPEAR, change={"d": {"prone": True}}) == 4


def test_an_enemy_behind_a_wall_stops_nobody():
    assert farthest("A..... ###### ..d...", A={}, d=SWORD) == 5


def test_a_figure_may_walk_out_of_an_equal_fight():
    assert (0, 0) in destinations(battle_on("...A.d", A=SWORD, d=SWORD))


@pytest.mark.parametrize(("state", "why"), [("prone", Refusal.PRONE), ("tangled", Refusal.TANGLED)])
def test_prone_and_tangled_figures_cannot_move(state, why):
    assert battle_on("A....d", A={}, d={}, change={"A": {state: True}}).why_not(Move()) is why


def test_a_figure_moves_once_a_round():
    battle = battle_on("A......d", rules="crt", A={"weapons": ["sword", "dagger"]}, d={})
    play(battle, "move", "go 1,0")
    assert battle.decision.figure == "A"
    assert battle.why_not(Move()) is Refusal.ALREADY_MOVED
