"""Dice: pips on a d6, and numbers on the rest."""

from functools import lru_cache

import pygame

from skirmish.draw.palette import BRIGHT_BRASS, FOCUS, INK, Colour, brightness
from skirmish.draw.props.numerals import numeral, stamp
from skirmish.draw.svg import parts, picture, placed

_IVORY: Colour = (240, 230, 206)
_DIM_ALPHA = 110
_RING = 'stroke="var(--ring)" stroke-width="15"'
_PIP = '<circle r="7.6" fill="var(--pip-flat)" stroke="none"/>'
_DIAGONAL, _OTHER_DIAGONAL, _MIDDLE = ((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((0, 0),)
_PIPS = {
    1: _MIDDLE,
    2: _DIAGONAL,
    3: _DIAGONAL + _MIDDLE,
    4: _DIAGONAL + _OTHER_DIAGONAL,
    5: _DIAGONAL + _OTHER_DIAGONAL + _MIDDLE,
    6: (*_DIAGONAL, *_OTHER_DIAGONAL, (-1, 0), (1, 0)),
}
# For each shape, in hundredths of the die: how far down its number sits, and its type size.
_NUMBERS = {4: (10, 42), 6: (-1, 56), 8: (2, 42), 10: (-2, 40), 12: (0, 42), 20: (4, 36)}


@lru_cache(maxsize=512)
def die(
    sides: int,
    face: int,
    size: int,
    *,
    lit: bool = False,
    dim: bool = False,
    colour: Colour | None = None,
) -> pygame.Surface:
    """`lit` rings the die that counts, and `dim` fades one that does not.

    A die of an unusual number of sides gets the next larger shape.
    """
    shape = next((known for known in _NUMBERS if known >= sides), max(_NUMBERS))
    colour = colour or _IVORY
    ink = INK if brightness(colour) > 140 else FOCUS
    markup = parts("props/dice")[f"d{shape}"]
    if lit:
        outline = markup.strip().splitlines()[0]
        markup = outline.replace('stroke-width="2.6"', _RING) + markup
    has_pips = shape == 6 and face in _PIPS
    for x, y in _PIPS[face] if has_pips else ():
        markup += placed(_PIP, (x * 20 - 0.5, y * 20 - 1.5), scale=1.3 if face == 1 else 1)
    scale = size / 108
    result = picture(markup, (size, size), scale, {"die": colour, "pip": ink, "ring": BRIGHT_BRASS})
    if not has_pips:
        down, type_size = _NUMBERS[shape]
        stamp(result, numeral(face, type_size * scale, ink, 38 * scale), (0, down * scale))
    if dim:
        result.fill((255, 255, 255, _DIM_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
    return result
