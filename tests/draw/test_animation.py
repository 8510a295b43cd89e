"""Shots, spells, speech and the rest, as they are played back."""

import pytest
from msgspec.structs import replace
from pygame import SRCALPHA, Surface, image

from skirmish.draw import props
from skirmish.draw.animation import beats, draw_flourishes
from skirmish.draw.camera import Camera
from skirmish.draw.film import Film
from skirmish.draw.magic import Aura, spell_aura, status_sign
from skirmish.draw.overlays.tags import Wearing, tag
from skirmish.draw.playback import Playback
from skirmish.draw.proofing import proofing
from skirmish.draw.scene import Scene, picture
from skirmish.draw.speech import draw_speech, reading_seconds
from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.lab.export import gif
from skirmish.model import events as e
from skirmish.model.apply import apply, apply_all
from skirmish.model.effects import Status
from skirmish.model.figure import Nerve
from skirmish.model.state import opening_state
from skirmish.resources import data_dir
from skirmish.ui.battle.cues import sound_of
from tests.rules.everything import everything
from tests.staging import battle_on, play, random_play, state_on


def view_of(state, size=(400, 200)):
    scene = Scene(state.scenario)
    camera = Camera(scene.layout)
    camera.fit(size)
    return scene, camera, Surface(size, SRCALPHA)


def shot(picture, dice, shooter="archer", **others):
    battle = battle_on(picture, dice, A=shooter, b="orc", **others)
    before = battle.state
    return list(beats(before, play(battle, "shoot b")))


@pytest.mark.parametrize(("grid", "seed"), [("square", 1), ("hex", 2)])
def test_a_battle_with_everything_is_drawn_heard_and_filmed(grid, seed):
    battle = Battle(everything(grid=grid, rounds=3), seed)
    list(random_play(battle, seed))
    playback, sounds = Playback(opening_state(battle.state.scenario)), set()
    scene, camera, view = view_of(playback.state, (200, 100))
    playback.on_event = lambda event, state: sounds.add(sound_of(playback.beat))
    playback.add(battle.events)
    while playback.busy:
        playback.update(0.45)
        scene.draw(view, playback.shown, camera, poses=playback.poses)
        playback.draw_floats(view, camera)
    assert playback.state == battle.state
    assert sounds - {None} <= {path.stem for path in (data_dir("assets") / "sounds").iterdir()}
    takes = list(gif._takes(Timeline(battle.record())))
    said = [event for event in battle.events if isinstance(event, e.Said)]
    assert [take.speech for take in takes if take.speech] == said
    arrivals = [
        take for take in takes if take.moment and isinstance(take.moment[0].event, e.Entered)
    ]
    film = Film(battle.state.scenario, battle.state.occupied)
    assert film.frame(arrivals[0]) != film.frame(arrivals[-1])


def test_an_arrow_flies_once_from_the_shooter_to_its_target():
    (beat,) = [beat for beat in shot("A......b", [20]) if beat.flight]

    def middle(share):
        _, camera, view = view_of(beat.state)
        draw_flourishes(view, camera, beat, beat.arrival * share)
        return view.get_bounding_rect().centerx

    assert middle(0.05) < 80 < middle(0.5) < 300 < middle(0.95)
    assert sound_of(beat) == "bow"


def test_a_stray_shot_flies_only_at_the_friend():
    played = shot("A.....bC", [1], C="swordsman")
    assert [beat.flight for beat in played if beat.flight] == [("A", "C")]


def test_a_javelin_stays_in_the_hand_until_it_flies_and_lies_only_once_it_lands():
    played = shot("A...b", [1], "javelineer")
    rolling = next(beat for beat in played if isinstance(beat.event, e.Rolled)).shown(0.5)
    flying = next(beat for beat in played if beat.flight)
    seen = [rolling, flying.shown(0.1), flying.shown(0.99)]
    assert [(bool(each.figures["A"].held), len(each.ground)) for each in seen] == [
        (True, 0),
        (False, 0),
        (False, 1),
    ]


def test_a_spell_looks_like_what_it_does_whatever_it_is_called():
    auras = {
        name: spell_aura(replace(spell, name="mine")) for name, spell in everything().spells.items()
    }
    assert auras == {
        "bolt": Aura.HARM,
        "flame": Aura.FIRE,
        "mend": Aura.HEALING,
        "ward": Aura.WARD,
        "keen-edge": Aura.BOON,
        "snare": Aura.SNARE,
        "mist": Aura.MIST,
        "dread": Aura.DREAD,
        "haste": Aura.BOON,
    }


def test_a_users_status_wears_the_badge_of_what_it_does():
    blessed = Status("blessed", taken=-2)
    state = state_on("A.b", A="archer", b="orc")
    state = apply_all(
        state, [e.StatusGiven("A", blessed, 2, None), e.NerveChanged("A", Nerve.SHAKEN)]
    )
    figure = state.figures["A"]
    signs = [props.sign_of(name, figure) for name in Scene(state.scenario).badges(state, figure)]
    assert signs[0] == "shaken"
    assert "warded" in signs
    assert status_sign(Status("marked")) == "status"


def test_mist_and_prizes_show_on_the_board():
    state = state_on("A...b", A="archer", b="orc")
    states = [state, apply(state, e.MistRose(((2, 0),), 2))]
    states += [replace(state, prizes={"the idol": cell}) for cell in ((2, 0), (4, 0))]
    assert len({image.tobytes(picture(each), "RGB") for each in states}) == len(states)


def test_a_figure_wears_the_height_of_its_ground():
    figure = state_on("A.b", A="archer", b="orc").figures["A"]
    tags = [tag(figure, Wearing(height=height), 40) for height in range(4)]
    assert tags[0] is None
    assert len({each.get_bounding_rect().height for each in tags[1:]}) == 3


def test_one_that_plunges_is_not_seen_again():
    state = state_on("Ab..", A="swordsman", b="orc")
    playback = Playback(state)
    playback.add([e.Plunged("b", "A", (2, 0)), e.Wounded("b", "A", "torso", 9), e.Fell("b")])
    depths = []
    while playback.update(0.1) and playback.busy:
        depths.append(playback.poses["b"].sunk)
    assert depths == sorted(depths)
    assert depths[-1] > 0.8
    gone = apply(state, e.Left("b"))
    assert image.tobytes(picture(playback.state), "RGB") == image.tobytes(picture(gone), "RGB")


@pytest.mark.parametrize("speed", [1, 16])
def test_a_speech_lasts_as_long_at_any_speed(speed):
    playback, said = Playback(state_on("A.b", A="archer", b="orc")), e.Said("A", "Hold! " * 30)
    playback.add([said, e.Tripped("b")])
    playback.update(0, speed)
    playback.update(reading_seconds(said) - 0.1, speed)
    assert (playback.speech, playback.state.figures["b"].prone) == (said, False)
    playback.update(0.2, speed)
    assert playback.speech is None


def test_skipping_stops_at_each_speech():
    playback = Playback(state_on("A.b", A="archer", b="orc"))
    lines = [e.Said("A", "One"), e.Said(None, "Two")]
    playback.add([e.Tripped("b"), *lines])
    for said in (*lines, None):
        playback.skip()
        playback.rush()
        assert playback.speech == said
    assert not playback.busy


@pytest.mark.parametrize("speaker", ["A", "b", None])
@pytest.mark.parametrize("words", ["", "Go on, then. " * 38, "W" * 500, "a\n" * 250])
def test_a_speech_keeps_within_the_view_and_loses_no_line(speaker, words):
    state = state_on("A........ ......... ......... ........b", A="archer", b="orc")
    scene, camera, view = view_of(state, (700, 330))
    with proofing() as proof:
        box = draw_speech(view, camera, state, e.Said(speaker, words), scene.styles, hint="Go on")
    assert view.get_rect().contains(box)
    assert not proof.faults()
