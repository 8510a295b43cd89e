import pytest
from pygame import SRCALPHA, Rect, Surface, mask

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.captions import Caption, laid_out
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.signposts import signpost
from skirmish.draw.playback import Playback
from skirmish.draw.scene import Scene, picture
from skirmish.engine.battle import Battle
from skirmish.files.scenario import load_scenario
from skirmish.model.apply import apply_all
from skirmish.model.state import opening_state
from tests.staging import random_play, scenario_on, state_on


def badges(state, name):
    return Scene(state.scenario).badges(state, state.figures[name])


def test_badges_follow_the_rules_of_reach_and_flanks():
    assert badges(state_on("S..w", S="spearman", w="swordsman"), "w") == ["at-bay"]
    assert badges(state_on("Sw", S="spearman", w="swordsman"), "w") == ["inside"]
    crowd = state_on("A.w.B", A="swordsman", B="swordsman", w="swordsman")
    assert (badges(crowd, "w"), badges(crowd, "A")) == (["outnumbered"], [])


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_the_camera_finds_the_cell_that_it_drew_at_any_zoom(grid):
    scenario = scenario_on("A.... ..... ....b", grid, A="swordsman", b="swordsman")
    camera = Camera(Scene(scenario).layout)
    camera.fit((400, 300))
    for factor in (1, 0.3, 7):
        camera.zoom_by(factor, (120, 80))
        camera.pan(13, -7)
        cells = list(scenario.board.all_cells())
        assert [camera.cell_at(camera.centre(cell)) for cell in cells] == cells


def test_night_is_darker_than_day():
    def light(darkness):
        state = state_on("A......b", extra={"darkness": darkness}, A="swordsman", b="swordsman")
        return sum(picture(state, (256, 40)).get_at((128, 20))[:3])

    assert light(True) < 0.8 * light(False)


@pytest.mark.parametrize("preset", ["skirmish", "opposed", "classic"])
def test_playing_a_battle_back_tells_every_event_and_ends_on_its_state(preset):
    scenario = scenario_on("A...b", rules=preset, A="swordsman", b="spearman")
    battle, told = Battle(scenario, 3), []
    list(random_play(battle))
    playback = Playback(opening_state(scenario))
    playback.on_event = lambda event, state: told.append(event)
    playback.add(battle.events)
    for _ in range(4 * len(battle.events)):
        playback.update(0.2)
        assert playback.poses.keys() <= battle.state.figures.keys()
    assert tuple(told) == battle.events
    assert playback.state == apply_all(opening_state(scenario), told) == battle.state


@pytest.mark.parametrize("cell", [24, 60, 200])
def test_captions_never_overlap(cell):
    view = Rect(0, 0, 2000, 2000)
    captions = [
        (Caption("a", "left leg disabled", wound=n == 2, age=n / 9), (900 + n % 3 * cell, 1500))
        for n in range(8)
    ]
    boxes = [box for _, box in laid_out(captions, cell, view)]
    assert [len(box.collidelistall(boxes)) for box in boxes] == [1] * len(captions)


def test_a_signpost_points_to_an_objective_only_while_it_is_out_of_view():
    scenario = load_scenario("night-ambush")
    scene = Scene(scenario)

    def posted(cells):
        camera, view = Camera(scene.layout), Surface((600, 400), SRCALPHA)
        camera.fit(view.size, cells)
        scene.draw_signposts(view, camera)
        return view.get_bounding_rect()

    assert not posted(())
    assert posted([(1, 5)]).left > 400


def test_a_signpost_slides_clear_of_a_figure():
    flag, figure = Surface((60, 20)), Rect(500, 170, 60, 60)

    def covers(avoided):
        view = Surface((600, 400), SRCALPHA)
        signpost(view, flag, (2000, 200), avoided)
        assert view.get_bounding_rect().left > 400
        return bool(view.subsurface(figure).get_bounding_rect())

    assert (covers([]), covers([figure])) == (True, False)


def test_the_cells_of_a_move_do_not_tint_a_zones_name():
    state = opening_state(load_scenario("ford"))
    scene = Scene(state.scenario)
    camera = Camera(scene.layout)
    camera.fit((1200, 800))

    def letters(marks):
        view = Surface((1200, 800))
        scene.draw(view, state, camera, marks)
        return mask.from_threshold(view, palette.TEXT, (1, 1, 1)).count()

    everywhere = Marks(moves=frozenset(state.scenario.board.all_cells()))
    assert letters(everywhere) == letters(Marks()) > 0
