"""Pictures put together from the parts in the SVG files under `assets`.

A part is a top-level group with an id. It names its paints as `var(--steel)`, which is shaded
from the top left where it fills a shape, or as one even tone: `--steel-flat`, `-dark` or `-light`.
"""

import io
import re
from collections.abc import Mapping
from functools import cache
from math import ceil

import numpy as np
import pygame

from skirmish.draw.palette import Colour, mix
from skirmish.resources import data_dir

Point = tuple[float, float]

INK = "#231a16"
PAINTS: dict[str, Colour] = {
    "bone": (232, 222, 196),
    "drake": (38, 132, 84),
    "gold": (222, 174, 72),
    "iron": (112, 118, 128),
    "leather": (170, 118, 66),
    "linen": (222, 208, 174),
    "mail": (158, 166, 176),
    "steel": (190, 200, 212),
    "wood": (156, 112, 64),
}
_SUN: Colour = (255, 248, 226)
_SHADE: Colour = (26, 18, 34)
_PART = re.compile(r'^  <g id="([\w-]+)">(.*?)^  </g>', re.MULTILINE | re.DOTALL)
_PAINT = re.compile(r'(fill|stroke)="var\(--([a-z]+)(?:-(dark|light|flat))?\)"')


@cache
def parts(file: str) -> dict[str, str]:
    """The markup of each part in a file, such as `miniatures/gear`."""
    return dict(_PART.findall((data_dir("assets") / f"{file}.svg").read_text(encoding="utf-8")))


def placed(markup: str, at: Point = (0, 0), turn: float = 0, scale: float | Point = 1) -> str:
    """Scaled, then turned clockwise by degrees, then moved."""
    across, down = scale if isinstance(scale, tuple) else (scale, scale)
    moves = f"translate({at[0]:.2f} {at[1]:.2f}) rotate({turn:.1f}) scale({across:.3f} {down:.3f})"
    return f'<g transform="{moves}">{markup}</g>'


def picture(
    markup: str, size: Point, scale: float, paints: Mapping[str, Colour] | None = None
) -> pygame.Surface:
    """A picture `size` pixels big with the origin at its centre, and `scale` pixels to a unit."""
    colours = {**PAINTS, **(paints or {})}
    gradients: dict[str, str] = {}

    def paint(match: re.Match[str]) -> str:
        use, name, tone = match.groups()
        if use == "fill" and not tone:
            if name not in gradients:
                gradients[name] = _gradient(name, colours[name])
            return f'fill="url(#{name})"'
        return f'{use}="{_toned(colours[name], tone)}"'

    body = _PAINT.sub(paint, markup)
    width, height = (max(1, ceil(side)) for side in size)
    document = (
        f'<svg width="{width}" height="{height}"><defs>{"".join(gradients.values())}</defs>'
        f'<g stroke="{INK}" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round" '
        f'transform="translate({width / 2} {height / 2}) scale({scale:.5f})">{body}</g></svg>'
    )
    drawn = pygame.image.load(io.BytesIO(document.encode()), "picture.svg")
    # In SDL_image's own order of channels, every blit would take pygame's slow path.
    return drawn.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def used_part(drawn: pygame.Surface) -> pygame.Rect:
    """The box round all that is not clear, found far sooner than by `get_bounding_rect`."""
    alpha = pygame.surfarray.pixels_alpha(drawn)
    columns, rows = np.flatnonzero(alpha.any(axis=1)), np.flatnonzero(alpha.any(axis=0))
    if not len(rows):
        return pygame.Rect()
    return pygame.Rect(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)


def _toned(colour: Colour, tone: str | None) -> str:
    if tone in ("dark", "light"):
        colour = mix(colour, _SHADE, 0.42) if tone == "dark" else mix(colour, _SUN, 0.38)
    return "#" + bytes(colour).hex()


def _gradient(name: str, colour: Colour) -> str:
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{_toned(colour, tone)}"/>'
        for offset, tone in ((0, "light"), (0.36, None), (0.55, None), (1, "dark"))
    )
    return (
        f'<linearGradient id="{name}" x1="25%" y1="0%" x2="75%" y2="100%">{stops}</linearGradient>'
    )
