import pygame
import pytest
from pygame import Surface

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.marks import draw_under
from skirmish.draw.scene import Scene, picture
from tests.staging import state_on

SNOW, SIZE = (236, 240, 246), (640, 200)


def fitted(state):
    scene, surface = Scene(state.scenario), Surface(SIZE)
    camera = Camera(scene.layout)
    camera.fit(SIZE)
    surface.fill(SNOW)
    return scene, surface, camera


def on_snow(state, marks):
    _, surface, camera = fitted(state)
    draw_under(surface, camera, state, marks, palette.STANDARD)
    return surface, camera


def test_rings_stop_at_void_and_put_no_dot_on_a_wall():
    state = state_on("w.#.S.____", S="swordsman", w="swordsman")
    surface, camera = on_snow(state, Marks(rings=state.figures["S"]))
    beyond = pygame.Rect(camera.centre((6, 0))[0], 0, *SIZE).clip(surface.get_rect())
    assert pygame.mask.from_threshold(surface.subsurface(beyond), SNOW, (1, 1, 1)).count() == (
        beyond.width * beyond.height
    )
    assert surface.get_at(camera.centre((2, 0)))[:3] == SNOW


def test_a_cell_to_move_to_shows_on_snow():
    state = state_on("S....w", S="swordsman", w="swordsman")
    surface, camera = on_snow(state, Marks(moves=frozenset([(2, 0)])))
    tinted = surface.get_at(camera.centre((2, 0)))[:3]
    assert palette.brightness(SNOW) - palette.brightness(tinted) > 30


@pytest.mark.parametrize(
    ("rows", "above"), [("S.... ..... ....w", True), ("..S.. ..... ....w", False)]
)
def test_a_zones_name_keeps_out_from_under_the_figures(rows, above):
    setup = {
        "extra": {"zones": {"gate": {"cells": [[2, 1]]}}},
        "sides": {"red": {"objectives": [{"kind": "hold", "zone": "gate"}]}},
    }
    state = state_on(rows, S="swordsman", w="swordsman", **setup)
    scene, surface, camera = fitted(state)
    scene.draw(surface, state, camera)
    x, y = camera.centre((2, 1))
    just_below = pygame.Rect(0, 0, 20, 6).move_to(midbottom=(x, y + camera.cell / 2 + 11))
    flag = pygame.mask.from_threshold(surface.subsurface(just_below), scene.colours.zone, (1, 1, 1))
    assert bool(flag.count()) != above


def test_night_leaves_no_dark_box_round_a_board_of_hexes():
    state = state_on("S...... ......w", grid="hex", extra={"darkness": True}, S={}, w={})
    corner = picture(state, (600, 600)).get_at((0, 0))[:3]
    assert palette.brightness(corner) < palette.brightness(palette.TABLE)


def test_a_rings_label_keeps_out_from_under_a_flag():
    state = state_on("....... ....... ...S... ....... w......", S="swordsman", w="swordsman")
    marks = Marks(rings=state.figures["S"], ideal_only=True)
    plain, camera = on_snow(state, marks)
    flag = pygame.Rect(0, 0, camera.cell, camera.cell).move_to(center=camera.centre((3, 0)))
    _, flagged, _ = fitted(state)
    draw_under(flagged, camera, state, marks, palette.STANDARD, [flag])

    def gold(surface):
        return pygame.mask.from_threshold(surface, palette.STANDARD.ideal, (1, 1, 1)).count()

    assert gold(flagged.subsurface(flag)) < gold(plain.subsurface(flag)) - 50
    assert gold(flagged) == pytest.approx(gold(plain), abs=20)
