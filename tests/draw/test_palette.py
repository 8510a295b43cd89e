from itertools import pairwise
from math import dist

import pytest

from skirmish.draw import palette
from skirmish.draw.palette import COLOUR_BLIND, STANDARD, brightness, side_styles

BOTH = pytest.mark.parametrize(
    "colours", [STANDARD, COLOUR_BLIND], ids=["standard", "colour-blind"]
)


def smallest_step(colours):
    return min(b - a for a, b in pairwise(sorted(map(brightness, colours))))


def contrast(first, second):
    """The contrast ratio of WCAG 2."""

    def luminance(colour):
        red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@BOTH
def test_sides_differ_in_greyscale_and_in_shape(colours):
    assert smallest_step(side.colour for side in colours.sides) >= 35
    assert len({side.shape for side in colours.sides}) == 4


@BOTH
def test_no_side_is_lost_against_grass(colours):
    grass = (122, 156, 78)
    assert min(dist(side.colour, grass) for side in colours.sides) >= 130


@BOTH
def test_overlays_differ_in_greyscale(colours):
    assert smallest_step(colours[1:]) >= 20


@BOTH
def test_text_is_legible_on_its_ground(colours):
    light = [palette.TEXT, palette.MUTED, palette.BRASS, palette.GOOD, palette.BAD]
    for ink in light + [side.text for side in colours.sides]:
        assert contrast(ink, palette.RAISED) >= 4.5
    for ink in (palette.INK, palette.RED_INK):
        assert contrast(ink, palette.DARK_PARCHMENT) >= 4.5


def test_a_side_named_for_a_colour_wears_it():
    styles = side_styles(["orcs", "Red", "gold", "yellow"])
    assert [style.number for style in styles.values()] == [1, 0, 3, 2]
