"""Smooth-edged plates, marks and arrows. pygame's own rounded corners and polygons are jagged."""

import math
from functools import lru_cache
from typing import Literal

import pygame

from skirmish.draw.palette import SHADOW, Colour, Shape, SideStyle, mix

Direction = Literal["left", "right", "up", "down"]
Point = tuple[float, float]

_OVERSAMPLE = 4
_SMALL_PLATE = 8000  # pixels
# For each shape: its corners, the angle of the first, and a size that evens out their areas.
_POLYGONS: dict[Shape, tuple[int, float, float]] = {
    "circle": (32, 0, 0.86),
    "square": (4, 45, 1.08),
    "hexagon": (6, 0, 1.0),
    "diamond": (4, 0, 1.0),
}
_TURNS: dict[Direction, int] = {"right": 0, "up": 90, "left": 180, "down": 270}


def plate(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour | None,
    edge: Colour | None = None,
    radius: int = 0,
    thickness: int = 1,
) -> None:
    """A rounded rectangle, with a border if `edge` is given and hollow if `fill` is None."""
    if rect.width <= 0 or rect.height <= 0:
        return
    if rect.width * rect.height <= _SMALL_PLATE:
        surface.blit(_small_plate(rect.size, fill, edge, radius, thickness), rect)
    else:
        _draw_plate(surface, rect, fill, edge, radius, thickness)


@lru_cache(maxsize=128)
def _small_plate(
    size: tuple[int, int], fill: Colour | None, edge: Colour | None, radius: int, thickness: int
) -> pygame.Surface:
    """One blit takes a sixth as long as the eleven pieces."""
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    _draw_plate(sheet, sheet.get_rect(), fill, edge, radius, thickness)
    return sheet


def _draw_plate(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour | None,
    edge: Colour | None,
    radius: int,
    thickness: int,
) -> None:
    radius = min(max(radius, thickness), rect.width // 2, rect.height // 2)
    across, down = rect.inflate(0, -2 * radius), rect.inflate(-2 * radius, 0)
    if fill is not None:
        pygame.draw.rect(surface, fill, across)
        for y in (rect.top, across.bottom):
            pygame.draw.rect(surface, fill, (down.left, y, down.width, radius))
    if edge is not None:
        for x in (across.left, across.right - thickness):
            pygame.draw.rect(surface, edge, (x, across.top, thickness, across.height))
        for y in (down.top, down.bottom - thickness):
            pygame.draw.rect(surface, edge, (down.left, y, down.width, thickness))
    disc = _disc(radius, fill, edge, thickness)
    for x, from_x in ((rect.left, 0), (rect.right - radius, radius)):
        for y, from_y in ((rect.top, 0), (rect.bottom - radius, radius)):
            surface.blit(disc, (x, y), (from_x, from_y, radius, radius))


def outline(shape: Shape, centre: Point, radius: float) -> list[Point]:
    """The corners of a side's shape."""
    corners, first, size = _POLYGONS[shape]
    x, y = centre
    angles = (math.radians(first + 360 * corner / corners) for corner in range(corners))
    return [(x + radius * size * math.cos(a), y + radius * size * math.sin(a)) for a in angles]


def side_mark(surface: pygame.Surface, side: SideStyle, centre: Point, size: int) -> None:
    """A side's shape in its colour, `size` pixels across."""
    picture = _mark(side, size)
    surface.blit(picture, picture.get_rect(center=centre))


def arrow(
    surface: pygame.Surface, direction: Direction, centre: Point, size: int, colour: Colour
) -> None:
    """A small solid arrowhead."""
    picture = _arrow(direction, size, colour)
    surface.blit(picture, picture.get_rect(center=centre))


def _large_sheet(size: int, colour: Colour) -> pygame.Surface:
    # Clear pixels take the shape's colour, or shrinking would blend a dark fringe into it.
    sheet = pygame.Surface((size * _OVERSAMPLE, size * _OVERSAMPLE), pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    return sheet


@lru_cache(maxsize=512)
def _disc(radius: int, fill: Colour | None, edge: Colour | None, thickness: int) -> pygame.Surface:
    rim = edge or fill or SHADOW
    sheet = _large_sheet(2 * radius, rim)
    centre = sheet.get_rect().center
    pygame.draw.circle(sheet, rim, centre, radius * _OVERSAMPLE)
    pygame.draw.circle(sheet, fill or (*rim, 0), centre, (radius - thickness) * _OVERSAMPLE)
    return pygame.transform.smoothscale(sheet, (2 * radius, 2 * radius))


@lru_cache(maxsize=256)
def _mark(side: SideStyle, size: int) -> pygame.Surface:
    rim = mix(side.colour, (255, 255, 255), 0.55)
    sheet = _large_sheet(size, rim)
    centre, radius = sheet.get_rect().center, sheet.get_width() / 2
    pygame.draw.polygon(sheet, rim, outline(side.shape, centre, radius))
    pygame.draw.polygon(sheet, side.colour, outline(side.shape, centre, radius * 0.8))
    return pygame.transform.smoothscale(sheet, (size, size))


@lru_cache(maxsize=128)
def _arrow(direction: Direction, size: int, colour: Colour) -> pygame.Surface:
    sheet = _large_sheet(size, colour)
    side = sheet.get_width()
    pygame.draw.polygon(
        sheet, colour, [(side * 0.2, 0), (side * 0.9, side / 2), (side * 0.2, side)]
    )
    turned = pygame.transform.rotate(sheet, _TURNS[direction])
    return pygame.transform.smoothscale(turned, (size, size))
