"""Numbers printed on cards, dice and wounds."""

import pygame

from skirmish.draw import text
from skirmish.draw.palette import Colour
from skirmish.draw.svg import Point


def numeral(number: int, size: float, colour: Colour, widest: float) -> pygame.Surface:
    """Cropped to its ink, so that it centres truly, and squeezed if it is too wide."""
    letters = text.render(str(number), text.Style(max(round(size), 4), colour, bold=True))
    letters = letters.subsurface(letters.get_bounding_rect())
    if letters.width <= widest:
        return letters
    return pygame.transform.smoothscale(letters, (max(round(widest), 1), letters.height))


def stamp(surface: pygame.Surface, mark: pygame.Surface, offset: Point) -> None:
    """Centre a mark at an offset from the surface's centre."""
    x, y = surface.width - mark.width, surface.height - mark.height
    surface.blit(mark, (round(x / 2 + offset[0]), round(y / 2 + offset[1])))
