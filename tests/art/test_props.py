import wave

import pygame
import pytest

from skirmish.draw import props
from skirmish.model.body import Armour, Part
from skirmish.resources import data_dir


def distinct(pictures):
    return len({pygame.image.tobytes(picture, "RGBA") for picture in pictures})


@pytest.mark.parametrize("height", [30, 120])
def test_every_card_can_be_told_from_the_others(height):
    suits = ("spades", "hearts", "diamonds", "clubs")
    deck = [props.card(rank, suit, height) for rank in range(1, 11) for suit in suits]
    assert distinct([*deck, props.card_back(height)]) == 41


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_as_many_pips_as_its_face(face):
    middle = props.die(6, face, 108).subsurface((22, 20, 64, 64))
    dark = pygame.mask.from_threshold(middle, (44, 32, 22), (30, 30, 30))
    assert len(dark.connected_components(20)) == face


def test_every_face_of_every_die_differs():
    faces = [(sides, face) for sides in (4, 6, 8, 10, 12, 20) for face in range(1, sides + 1)]
    assert distinct(props.die(sides, face, 40) for sides, face in faces) == len(faces)


def test_badges_differ_by_their_signs_alone():
    signs = (
        pygame.mask.from_threshold(props.badge(name, 16), (255, 248, 230), (40, 40, 40))
        for name in props.BADGES
    )
    assert distinct(sign.to_surface() for sign in signs) == len(props.BADGES)


@pytest.mark.parametrize("part", Part)
def test_a_body_marks_the_part_that_is_named_and_no_other(part):
    plain = props.body(200)
    for marked in (
        props.body(200, lit=[part]),
        props.body(200, wounds={part: 3}),
        props.body(200, disabled=[part]),
        props.body(200, armour={part: Armour.PLATE}),
    ):
        centres = {other: props.part_centre(other, 200) for other in Part}
        assert [p for p, at in centres.items() if marked.get_at(at) != plain.get_at(at)] == [part]


def test_sounds_are_short():
    lengths = []
    for path in (data_dir("assets") / "sounds").glob("*.wav"):
        with wave.open(str(path)) as sound:
            lengths.append(sound.getnframes() / sound.getframerate())
    assert 0.03 < min(lengths) <= max(lengths) < 2
