"""The game's colours: walnut, leather, brass and parchment, then the sides and the overlays.

Colour never carries a meaning alone. Each side has a shape, and the sides and the overlays each
stand on their own steps of brightness, so that they stay apart in greyscale.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Shape = Literal["circle", "square", "diamond", "hexagon"]
SHAPES: tuple[Shape, ...] = ("circle", "square", "diamond", "hexagon")

# Surfaces, darkest first.
SHADOW: Colour = (14, 10, 8)
WELL: Colour = (27, 22, 19)
PANEL: Colour = (40, 33, 28)
TABLE: Colour = (62, 41, 27)
RAISED: Colour = (63, 52, 43)
HOVER: Colour = (86, 71, 57)
EDGE: Colour = (104, 85, 63)
BRASS: Colour = (222, 176, 88)
BRIGHT_BRASS: Colour = (244, 204, 122)
PARCHMENT: Colour = (238, 226, 198)
DARK_PARCHMENT: Colour = (220, 204, 168)

# Text on the dark surfaces.
TEXT: Colour = (241, 231, 210)
MUTED: Colour = (184, 168, 144)
DISABLED: Colour = (130, 117, 100)
GOOD: Colour = (150, 208, 128)
BAD: Colour = (244, 128, 108)
FOCUS: Colour = (255, 250, 235)

# Text on parchment and brass.
INK: Colour = (44, 32, 22)
RED_INK: Colour = (132, 40, 28)


class SideStyle(NamedTuple):
    """How one side is shown. `colour` is for bases and marks, which have a light rim or lie on
    the board. It may be too dark for a panel, where names, lines and bars take `text`.
    """

    colour: Colour
    text: Colour
    shape: Shape

    @property
    def number(self) -> int:
        """From 0 to 3: which shape of base its miniatures stand on."""
        return SHAPES.index(self.shape)


class Palette(NamedTuple):
    """The colours that carry meaning on the board."""

    sides: tuple[SideStyle, ...]
    move: Colour
    """Cells that the figure can reach."""
    stop: Colour
    """Cells where an enemy would stop it."""
    target: Colour
    """Enemies that it can strike, and the lines of engagement."""
    band: Colour
    """Its rings of strike range."""
    ideal: Colour
    """The ring of its weapon's ideal band."""
    path: Colour
    """The path under the pointer, and the selection."""
    zone: Colour
    """Objectives and deployment areas."""


STANDARD = Palette(
    sides=(
        SideStyle((200, 44, 38), (246, 132, 118), "circle"),
        SideStyle((72, 138, 226), (140, 188, 246), "square"),
        SideStyle((0, 82, 52), (120, 218, 160), "diamond"),
        SideStyle((255, 226, 60), (255, 232, 110), "hexagon"),
    ),
    move=(120, 196, 250),
    stop=(228, 122, 40),
    target=(206, 36, 40),
    band=(124, 96, 196),
    ideal=(255, 216, 96),
    path=(255, 252, 240),
    zone=(20, 72, 64),
)

# Hues that differ along the blue-yellow axis, which red-green colour blindness leaves intact.
COLOUR_BLIND = Palette(
    sides=(
        SideStyle((216, 86, 0), (255, 164, 84), "circle"),
        SideStyle((10, 76, 184), (128, 184, 255), "square"),
        SideStyle((110, 206, 240), (170, 226, 236), "diamond"),
        SideStyle((255, 242, 100), (250, 240, 140), "hexagon"),
    ),
    move=(120, 196, 250),
    stop=(236, 124, 0),
    target=(170, 30, 110),
    band=(60, 116, 220),
    ideal=(244, 228, 66),
    path=(255, 255, 255),
    zone=(30, 50, 84),
)

_NAMED_PLACES = {"red": 0, "blue": 1, "green": 2, "gold": 3, "yellow": 3}


def palette_for(colour_blind: bool) -> Palette:
    return COLOUR_BLIND if colour_blind else STANDARD


def side_styles(names: Sequence[str], palette: Palette = STANDARD) -> dict[str, SideStyle]:
    """A different style for each of up to four sides. A side named for a colour wears it."""
    places: dict[str, int] = {}
    for name in names:
        place = _NAMED_PLACES.get(name.lower())
        if place is not None and place not in places.values():
            places[name] = place
    free = (place for place in range(len(palette.sides)) if place not in places.values())
    for name in names:
        if name not in places:
            places[name] = next(free)
    return {name: palette.sides[places[name]] for name in names}


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def brightness(colour: Colour) -> float:
    """The grey, from 0 to 255, that a colour becomes (the weights are ITU-R BT.601's)."""
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue
