"""The marks of shots and spells."""

import pytest
from pygame import Surface

from skirmish.draw.camera import Camera
from skirmish.draw.overlays import LineOfFire, Marks, SightRange
from skirmish.draw.scene import Scene
from tests.staging import state_on


def marked_cells(state, marks):
    """Those whose ground, just inside the top, looks different with the marks."""
    scene = Scene(state.scenario)
    camera = Camera(scene.layout)
    camera.fit((520, 200))
    plain, marked = Surface(camera.size), Surface(camera.size)
    scene.draw(plain, state, camera)
    scene.draw(marked, state, camera, marks)
    spots = {cell: camera.centre(cell) for cell in state.board.all_cells()}
    spots = {cell: (round(x), round(y + camera.cell * 0.2)) for cell, (x, y) in spots.items()}
    return {cell for cell, at in spots.items() if plain.get_at(at) != marked.get_at(at)}


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_sight_stops_at_a_wall_and_at_the_end_of_the_range(grid):
    state = state_on("..#.A......b", grid=grid, A="archer", b="orc")
    marks = Marks(sight=SightRange(state.figures["A"].cells, 4, halved=True))
    assert marked_cells(state, marks) - {(4, 0)} == {(x, 0) for x in (3, 5, 6, 7, 8)}


def test_an_area_is_tinted_and_what_is_touched_is_left_in_plain_view():
    state = state_on("A......b", A="wizard", b="orc")
    marks = Marks(area=frozenset([(2, 0), (3, 0)]), touched=frozenset([(5, 0)]))
    assert marked_cells(state, marks) == {(2, 0), (3, 0)}


def test_a_figure_in_the_way_is_marked_for_a_shot_and_not_for_a_spell():
    state = state_on("A..B..c", A="archer", B="orc", c="orc")
    scene = Scene(state.scenario)
    camera = Camera(scene.layout)
    camera.fit((400, 80))

    def corner_of_the_cell(hindered):
        view = Surface(camera.size)
        scene.draw(view, state, camera, Marks(line=LineOfFire(state.figures["A"], "c", hindered)))
        x, y = camera.centre((3, 0))
        return view.get_at((round(x - camera.cell * 0.4), round(y + camera.cell * 0.4)))

    assert corner_of_the_cell(True) != corner_of_the_cell(False)
