"""Sheets of parchment on the table, and writing on them in ink."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from skirmish.draw import palette, proofing, shapes, text
from skirmish.draw.palette import Colour
from skirmish.ui.canvas import BODY, SMALL, Canvas
from skirmish.ui.layout import inset, take_top
from skirmish.ui.widgets import GAP, prose

FADED_INK: Colour = (98, 76, 50)
RULE: Colour = (176, 150, 106)
_COARSE = 4  # the stains are painted this many times smaller, and stretched
_BROWNING = np.array([0.16, 0.24, 0.4])  # how much of each channel the darkest stain takes


def sheet(canvas: Canvas, rect: Rect, margin: int = 14, *, lit: bool = False) -> Rect:
    """Returns the room inside its margin."""
    surface, line = canvas.surface, canvas.px(3 if lit else 1)
    shapes.plate(surface, rect.move(0, canvas.px(3)), palette.SHADOW, radius=canvas.px(3))
    if rect.colliderect(surface.get_clip()):
        surface.blit(_skin(rect.size, canvas.px(_COARSE)), rect)
    shapes.plate(surface, rect, None, palette.RED_INK if lit else palette.EDGE, 0, line)
    proofing.cover(surface, rect.clip(surface.get_clip()))
    return inset(rect, canvas.px(margin))


def headline(
    canvas: Canvas, area: Rect, words: str, size: int = 22, colour: Colour = palette.INK
) -> None:
    """Takes a line in large letters off the top of `area`."""
    style = canvas.style(size, colour, bold=True)
    row = take_top(area, text.line_height(style), canvas.px(2))
    text.write(canvas.surface, words, row, style, may_cut=True)


def rubric(canvas: Canvas, area: Rect, title: str) -> None:
    """Takes a small ruled heading off the top of `area`."""
    row = take_top(area, canvas.px(22), canvas.px(2))
    style = canvas.style(SMALL - 1, palette.RED_INK, bold=True)
    start = text.write(canvas.surface, title.upper(), row, style).right + canvas.px(GAP)
    shapes.plate(canvas.surface, Rect(start, row.centery, row.right - start, canvas.px(1)), RULE)


def narrate(canvas: Canvas, area: Rect, story: str, size: int = BODY) -> None:
    """Takes its paragraphs off the top of `area`. A blank line parts them."""
    for passage in filter(str.strip, story.split("\n\n")):
        prose(canvas, area, " ".join(passage.split()), canvas.style(size, palette.INK))


def put_away() -> None:
    """Frees the sheets' pictures."""
    _skin.cache_clear()


@lru_cache(maxsize=8)
def _skin(size: tuple[int, int], coarse: int) -> Surface:
    """Mottled, and browner towards its edges."""
    width, height = (max(side // coarse, 2) for side in size)
    rng = np.random.default_rng(3)
    x, y = np.arange(width)[:, None], np.arange(height)[None, :]
    edges = sum(np.exp(-distance / 3.5) for distance in (x, width - 1 - x, y, height - 1 - y))
    bumps = rng.integers(0, 256, (width // 14 + 2, height // 14 + 2, 1), dtype=np.uint8)
    clouds = pygame.surfarray.make_surface(bumps.repeat(3, axis=2))
    mottle = pygame.surfarray.array_red(pygame.transform.smoothscale(clouds, (width, height))) / 255
    stain = edges * (0.3 + 0.4 * mottle) + 0.2 * mottle**2 + 0.05 * rng.random((width, height))
    colours = (1 - stain[..., None] * _BROWNING) * palette.PARCHMENT
    small = pygame.surfarray.make_surface(colours.clip(0, 255).astype(np.uint8)).convert()
    return pygame.transform.smoothscale(small, size)
