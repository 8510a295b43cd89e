"""Bases, gaps, bands and lines."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.rules.acts import Strike
from tests.rules.sparring import PIKE, SPEAR, SWORD, armed, strike, the
from tests.staging import battle_on, state_on

# It strikes in every band, so that only the board can refuse it.
ROD = {"weapons": {"rod": {"bands": {"SR": "ideal", "MR": "free", "LR": "free", "XR": "free"}}}}


def with_rod(picture, grid="square", size="medium", **others):
    figures = {"A": armed("rod", size=size), "d": {}} | others
    return battle_on(picture, grid=grid, rules="crt", extra=ROD, **figures)


def band_of(battle):
    if battle.why_not(Strike("d")) is Refusal.OUT_OF_RANGE:
        return None
    return the(e.Struck, strike(battle)).band


@pytest.mark.parametrize(
    ("grid", "size", "cells"),
    [
        ("square", "small", {(1, 1)}),
        ("square", "medium", {(1, 1)}),
        ("square", "large", {(1, 1), (2, 1), (1, 2), (2, 2)}),
        ("square", "huge", {(x, y) for x in (1, 2, 3) for y in (1, 2, 3)}),
        ("hex", "small", {(1, 1)}),
        ("hex", "medium", {(1, 1)}),
        ("hex", "large", {(1, 1), (2, 1), (2, 2)}),
        ("hex", "huge", {(1, 1), (0, 1), (2, 1), (1, 0), (2, 0), (1, 2), (2, 2)}),
    ],
)
def test_a_base_covers_its_cells(grid, size, cells):
    state = state_on("...... .A...d ...... ......", grid=grid, A={"size": size}, d={})
    assert set(state.figures["A"].cells) == cells


def test_a_rider_stands_on_its_mounts_base():
    state = state_on("A..d ....", A={"mount": "large"}, d={})
    assert set(state.figures["A"].cells) == {(0, 0), (1, 0), (0, 1), (1, 1)}


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(
    ("size", "bands"),
    [
        ("small", "SR LR XR"),
        ("medium", "SR MR LR XR XR"),
        ("large", "SR MR MR LR LR XR XR XR XR"),
        ("huge", "SR MR MR MR LR LR LR XR XR XR XR XR XR"),
    ],
)
def test_the_band_is_the_gap_in_the_attackers_base_lengths(grid, size, bands):
    overhang = {"large": 1, "huge": 2 if grid == "square" else 1}.get(size, 0)
    for gap, band in enumerate([*bands.split(), None]):
        row = f".A{'.' * (overhang + gap)}d"
        blank = "." * len(row)
        assert band_of(with_rod(f"{blank} {row} {blank} {blank}", grid, size)) == band, gap


def test_the_two_sides_of_one_fight_see_different_bands():
    figures = {"A": armed("rod", size="large"), "d": armed("rod", size="small")}
    battle = battle_on("A...d .....", dice=[1], rules="crt", extra=ROD, **figures)
    assert the(e.Struck, strike(battle)).band == "MR"
    assert the(e.Struck, strike(battle, "A")).band == "XR"


def test_a_diagonal_counts_one():
    assert band_of(with_rod("A.. ... ..d")) == "MR"


@pytest.mark.parametrize(("weapon", "band"), [("dagger", "SR"), ("axe", "MR"), ("spear", "MR")])
def test_a_small_figure_in_contact_uses_the_better_of_sr_and_mr(weapon, band):
    assert band_of(battle_on("Ad", rules="crt", A=armed(weapon, size="small"), d={})) == band


@pytest.mark.parametrize(
    ("picture", "clear"),
    [
        (".A#d", False),
        ("A# .d", False),  # a corner, even in contact
        ("A.. .#. ..d", False),
        ("A#. ... ..d", False),
        ("A.# ... ..d", True),
        ("### A.d ###", True),
        (".A:d", True),
        (".A_d", True),
        ("A+d", True),
    ],
)
def test_a_wall_blocks_any_line_that_touches_it(picture, clear):
    assert with_rod(picture).why_not(Strike("d")) is (None if clear else Refusal.NO_LINE)


def test_only_one_enemy_can_strike_into_a_doorway():
    picture, guards = "#A# bcd", {"b": SWORD, "c": SWORD, "d": SWORD}
    battle = battle_on(picture, A=SWORD, **guards)
    assert [battle.why_not(Strike(name)) for name in "bcd"] == ["no-line", None, "no-line"]


@pytest.mark.parametrize("between", ["B", "e"])
def test_a_figure_blocks_a_line_through_its_cell(between):
    assert with_rod(f".A{between}d", **{between: {}}).why_not(Strike("d")) is Refusal.NO_LINE


@pytest.mark.parametrize(
    ("grid", "one_side", "both_sides"),
    [("square", "AB. ... ..d", "AB. C.. ..d"), ("hex", ".A. B.. .d.", ".A. BC. .d.")],
)
def test_a_line_along_an_edge_or_corner_is_blocked_only_from_both_sides(grid, one_side, both_sides):
    assert with_rod(one_side, grid, B={}).why_not(Strike("d")) is None
    assert with_rod(both_sides, grid, B={}, C={}).why_not(Strike("d")) is Refusal.NO_LINE


def test_figures_never_block_the_line_between_two_in_contact():
    assert with_rod("AB Cd", B={}, C={}).why_not(Strike("d")) is None


@pytest.mark.parametrize("weapon", [SPEAR, PIKE, armed("halberd")])
def test_a_second_rank_weapon_strikes_past_a_friend_but_not_past_an_enemy(weapon):
    assert battle_on("AB.d", A=weapon, B={}, d={}).why_not(Strike("d")) is None
    assert battle_on("Ae.d", A=weapon, e={}, d={}).why_not(Strike("d")) is Refusal.NO_LINE


def test_other_long_weapons_cannot_strike_past_a_friend():
    assert battle_on("AB.d", A=armed("staff"), B={}, d={}).why_not(Strike("d")) is Refusal.NO_LINE


def test_a_big_base_needs_a_clear_line_from_any_one_of_its_nearest_cells():
    assert with_rod("A.#. .... ...d", size="large").why_not(Strike("d")) is None
    assert with_rod("A.#. ..#. ..#d", size="large").why_not(Strike("d")) is Refusal.NO_LINE
