"""A melee stays readable: each mark is plainly its own figure's, and blows and falls show."""

from math import dist

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from skirmish.board import Board, SquareGrid, Terrain
from skirmish.draw import palette, props, tiles
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL, Layout
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.attention import Attention
from skirmish.draw.overlays.chances import Stake, chance_plate
from skirmish.draw.overlays.relations import Relations
from skirmish.draw.overlays.tags import Wearing, number_of, tag
from skirmish.draw.playback import Playback
from skirmish.draw.scene import Scene
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.body import Part
from skirmish.model.weapons import Motion
from tests.staging import state_on


def felled(state, name):
    return apply(state, e.Fell(name))


def drawn(state, **marks):
    scene, surface = Scene(state.scenario), Surface((400, 400))
    camera = Camera(scene.layout, surface.size)
    scene.draw(surface, state, camera, Marks(**marks))
    return surface


def difference(first, second):
    """The box round all that differs."""
    unlike = pygame.mask.from_threshold(first, (0, 0, 0), (1, 1, 1), second)
    unlike.invert()
    return unlike.to_surface(unsetcolor=(0, 0, 0, 0)).get_bounding_rect()


def cell_box(column, row):
    return Rect(column * CELL, row * CELL, CELL, CELL)


def test_the_marks_of_the_acting_and_the_hunted_stay_off_the_figures_above_and_below():
    kit = dict.fromkeys("aSb", "swordsman")
    plain = state_on(".a. .S. .b.", **kit)
    slay = {"blue": {"objectives": [{"kind": "slay", "figure": "S"}]}}
    hunted = state_on(".a. .S. .b.", **kit, sides=slay)
    assert cell_box(1, 1).contains(difference(drawn(plain), drawn(hunted)))
    acting = difference(drawn(plain), drawn(plain, selected="S", asked=True))
    assert acting.contains(cell_box(1, 1))
    assert cell_box(1, 1).inflate(CELL / 2, CELL / 2).contains(acting)


@pytest.mark.parametrize("cell", [30, 39, 64, 150])
def test_a_full_tag_keeps_to_its_cell_and_leaves_the_face_clear(cell):
    figure = replace(state_on("S.w", S="swordsman", w="orc").figures["w"], name="Orc 8")
    label = tag(figure, Wearing(True, True, ("hunted", "at-bay", "bleeding")), cell)
    assert label.size == (cell, cell)
    assert not label.subsurface(cell * 0.38, 0, cell * 0.24, cell * 0.35).get_bounding_rect()


@pytest.mark.parametrize(
    ("name", "number"), [("Orc 3", "3"), ("Red orc 12", "12"), ("Grum", ""), ("7", "")]
)
def test_a_numbered_figure_wears_its_number(name, number):
    figure = replace(state_on("S.w", S="swordsman", w="orc").figures["w"], name=name)
    assert number_of(figure) == number
    assert (tag(figure, Wearing(), 40) is not None) == bool(number)


def test_in_a_crowd_a_figure_shows_its_score_and_its_plight_only_when_pointed_at():
    state = state_on("S..w", S="spearman", w="swordsman")
    relations = Relations(state, Layout.of(state.board, None), True)

    def wearing(standing, **marks):
        attention = Attention.of(Marks(**marks), standing)
        return attention.wearing(state, state.figures["w"], relations, stake=None)

    assert wearing(30) == Wearing()
    assert wearing(8) == Wearing(score=True)
    assert wearing(2) == wearing(30, pointed="w") == Wearing(True, True, ("at-bay",))


def test_lines_of_engagement_wait_for_the_pointer():
    state = state_on("S..w", S="spearman", w="swordsman")
    plain, between = drawn(state), (CELL * 2 + 16, CELL // 2)
    assert drawn(state, selected="w", asked=True).get_at(between) == plain.get_at(between)
    assert drawn(state, pointed="w").get_at(between) != plain.get_at(between)


def test_chances_differ_by_shape_alone():
    plates = [chance_plate("50%", stake, 11, palette.STANDARD) for stake in Stake]
    outlines = [pygame.mask.from_surface(plate).outline() for plate in plates]
    assert len(set(map(tuple, outlines))) == len(Stake)


@pytest.mark.parametrize(("profile", "stand_off"), [("swordsman", 1), ("pikeman", 1.8)])
def test_a_lunge_brings_the_weapon_to_the_foe_and_comes_back(profile, stand_off):
    playback = Playback(state_on("S..w", S=profile, w="orc"))
    blow = e.Struck("S", "w", "sword", Motion.THRUST, None, next(iter(e.Occasion)))
    playback.add([blow, e.Landed("S", "w", Part.TORSO)])
    poses = []
    while playback.busy:
        playback.update(0.02)
        poses.append(playback.poses["S"])
    gaps = [dist(pose.at, cell_box(3, 0).center) / CELL for pose in poses]
    assert (gaps[0], min(gaps), gaps[-1]) == pytest.approx((3, stand_off, 3), abs=0.1)
    assert poses[gaps.index(min(gaps))].swipe


def test_the_fallen_lie_where_they_fell_and_those_who_left_do_not():
    state = state_on(".... S.w. ...x", S="swordsman", w="orc", x="orc")
    body = difference(drawn(felled(state, "w")), drawn(apply(state, e.Left("w"))))
    assert cell_box(2, 1).contains(body)
    assert body.width > body.height > CELL / 4


def test_one_that_bleeds_out_after_the_battle_lies_with_the_fallen():
    state = state_on(".... S.w. ...x", S="swordsman", w="orc", x="orc")
    scene, surface = Scene(state.scenario), Surface((400, 400))
    scene.draw(surface, apply(state, e.Bled("w", 20, 0)), Camera(scene.layout, surface.size))
    around = cell_box(2, 1)
    assert not difference(*(x.subsurface(around) for x in (surface, drawn(felled(state, "w")))))


@pytest.mark.parametrize("rules", ["skirmish", "classic"])
@pytest.mark.parametrize("pointed", ["S", "w"])
def test_nothing_is_tied_to_one_that_has_bled_out(rules, pointed):
    state = state_on(".... S.w. ....", rules=rules, S="swordsman", w="swordsman")
    between = cell_box(1, 1).inflate(-CELL // 2, -CELL // 2)

    def is_tied(state):
        pictures = drawn(state), drawn(state, pointed=pointed)
        return bool(difference(*(picture.subsurface(between) for picture in pictures)))

    assert is_tied(state) and not is_tied(apply(state, e.Bled("w", 20, 0)))


def test_ground_that_only_blocks_lines_is_mist_and_no_wall():
    def light(terrain):
        picture = tiles.cell_picture(Board.of(SquareGrid(), [[terrain]]), (0, 0))
        return palette.brightness(pygame.transform.average_color(picture)[:3])

    smoke, wall = Terrain("smoke", 1, blocks_lines=True), Terrain("wall", None, blocks_lines=True)
    assert light(smoke) > light(wall) + 50


def test_a_figure_with_a_weapon_lodged_in_it_wears_a_badge():
    state = state_on("A.b", A="swordsman", b="swordsman")
    victim = replace(state.figures["b"], lodged=(state.figures["A"].held,))
    scene = Scene(state.scenario)
    assert scene.badges(state, victim) == ["lodged"]
    assert "lodged" in props.BADGES


def test_a_frame_short_of_time_leaves_only_what_is_out_of_sight_for_later(monkeypatch):
    state, sight = state_on("A....b", A={}, b={}), pygame.Rect(0, 0, 130, 400)
    scene, surface, whole = Scene(state.scenario), Surface((400, 400)), drawn(state)
    camera = Camera(scene.layout, surface.size)
    monkeypatch.setattr("skirmish.draw.troop.HURRY_SECONDS", -1)
    monkeypatch.setattr("skirmish.draw.ground.chunks.HURRY_SECONDS", -1)
    monkeypatch.setattr("skirmish.draw.ground.chunks.PATIENCE_SECONDS", 60)
    scene.draw(surface, state, camera, hurry=sight)
    lacking = difference(surface, whole)
    assert scene.busy and lacking and not lacking.colliderect(sight)
    surface.fill(0)
    scene.draw(surface, state, camera, hurry=surface.get_rect())
    assert not scene.busy and not difference(surface, whole)
