"""The chance that a target wears. Each thing at stake has a plate of its own shape and colour."""

from enum import Enum, auto
from functools import lru_cache

from pygame import Surface

from skirmish.draw import palette, svg, text
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Colour, Palette

_CONTEST: Colour = (0, 112, 108)
_EFFECT: Colour = (104, 62, 160)


class Stake(Enum):
    """What a percentage is the chance of."""

    WOUND = auto()  # on a square plate
    CONTEST = auto()  # on a pointed one
    EFFECT = auto()  # on a round one: a net or a spell that lands, and does no damage

    def colour(self, colours: Palette) -> Colour:
        return {Stake.CONTEST: _CONTEST, Stake.EFFECT: _EFFECT}.get(self, colours.target)


@lru_cache(maxsize=256)
def chance_plate(
    words: str, stake: Stake, size: int, colours: Palette, distant: bool = False
) -> Surface:
    """It is hollow for a `distant` target, which takes a move first. The picture is shared."""
    letters = text.render(words, text.Style(size, palette.FOCUS, bold=True))
    letters = letters.subsurface(letters.get_bounding_rect())
    height = letters.height + 2 * round(size * 0.28)
    width = letters.width + 2 * round(size * (0.24 if stake is Stake.WOUND else 0.5))
    x, y = width / 2 - 0.5, height / 2 - 0.5
    if stake is Stake.CONTEST:
        flat = x - y * 0.9
        shape = f'<path d="M{-x} 0L{-flat} {-y}H{flat}L{x} 0L{flat} {y}H{-flat}Z"'
    else:
        corner = y if stake is Stake.EFFECT else 0
        shape = f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="{corner}"'
    colour = stake.colour(colours)
    paints = {"plate": colour, "edge": palette.FOCUS}
    if distant:
        paints = {"plate": palette.WELL, "edge": palette.mix(colour, palette.FOCUS, 0.3)}
    shape += ' fill="var(--plate-flat)" stroke="var(--edge)" stroke-width="1"/>'
    plate = svg.picture(shape, (width, height), 1, paints)
    strokes.put(plate, letters, plate.get_rect().center)
    return plate
