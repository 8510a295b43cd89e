"""Playing cards and their suits."""

from functools import lru_cache

import pygame

from skirmish.draw.palette import Colour
from skirmish.draw.props.numerals import numeral, stamp
from skirmish.draw.svg import Point, parts, picture, placed

_CARDS = "props/cards"
_WIDTH = 0.7  # of the height
_RED: Colour = (188, 36, 34)
_BLACK: Colour = (34, 30, 38)
_FELT: Colour = (44, 84, 78)
_SMALLEST_WITH_PIPS = 84  # pixels high; a smaller card has one large number and one suit

_CORNERS = ((-11, -29), (11, -29), (-11, 29), (11, 29))
_SIX = (*_CORNERS, (-11, 0), (11, 0))
_EIGHT = (*_CORNERS, (-11, -9.7), (11, -9.7), (-11, 9.7), (11, 9.7))
_PIPS: dict[int, tuple[Point, ...]] = {
    1: ((0, 0),),
    2: ((0, -27), (0, 27)),
    3: ((0, -27), (0, 0), (0, 27)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -14.5)),
    8: (*_SIX, (0, -14.5), (0, 14.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -19.4), (0, 19.4)),
}


@lru_cache(maxsize=256)
def card(rank: int, suit: str, height: int) -> pygame.Surface:
    """Face up. `rank` is 1 to 10, and `suit` is spades, hearts, diamonds or clubs."""
    scale, ink, pip = height / 100, _ink(suit), parts(_CARDS)[suit]
    full = height >= _SMALLEST_WITH_PIPS
    if full:
        size = 1.9 if rank == 1 else 0.68
        marks = [placed(pip, at, 180 * (at[1] > 0), size) for at in _PIPS[rank]]
        marks += [placed(pip, (-25, -25), 0, 0.44), placed(pip, (25, 25), 180, 0.44)]
    else:
        marks = [placed(pip, (0, 22), 0, 1.8)]
    markup = parts(_CARDS)["face"] + "".join(marks)
    face = picture(markup, (round(height * _WIDTH), height), scale, {"pip": ink})
    if full:
        index = numeral(rank, 18 * scale, ink, 14 * scale)
        stamp(face, index, (-25 * scale, -39 * scale))
        stamp(face, pygame.transform.rotate(index, 180), (25 * scale, 39 * scale))
    else:
        stamp(face, numeral(rank, 52 * scale, ink, 54 * scale), (0, -22 * scale))
    return face


@lru_cache(maxsize=32)
def card_back(height: int) -> pygame.Surface:
    size = (round(height * _WIDTH), height)
    return picture(parts(_CARDS)["back"], size, height / 100, {"felt": _FELT})


@lru_cache(maxsize=128)
def suit(name: str, size: int, colour: Colour | None = None) -> pygame.Surface:
    """A suit's sign, in the ink of its cards unless a colour is given."""
    return picture(parts(_CARDS)[name], (size, size), size / 22, {"pip": colour or _ink(name)})


def _ink(suit: str) -> Colour:
    return _RED if suit in ("hearts", "diamonds") else _BLACK
