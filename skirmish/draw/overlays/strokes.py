"""Lines, arrows and labels that stay legible on any ground."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from skirmish.draw import shapes, text
from skirmish.draw.camera import Camera
from skirmish.draw.palette import SHADOW, Colour
from skirmish.model.art import Point

_LONGEST_LABEL = 40
_MOST_DASHES = 60


def pen_for(camera: Camera) -> int:
    return max(round(camera.cell / 30), 1)


def lettering(camera: Camera) -> int:
    """The size of text on the board, which grows more slowly than the board does."""
    return round(max(6 + camera.cell / 7, camera.cell / 4.6, 10))


def put(surface: Surface, picture: Surface, centre: Point) -> None:
    surface.blit(picture, (centre[0] - picture.width // 2, centre[1] - picture.height // 2))


def polygon(surface: Surface, colour: Colour, corners: Sequence[Point | Vector2]) -> None:
    """Filled, with smooth edges."""
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, colour, True, corners)


def line(
    surface: Surface, colour: Colour, start: Point | Vector2, end: Point | Vector2, width: float
) -> None:
    first, last = Vector2(start), Vector2(end)
    if width < 2:
        pygame.draw.aaline(surface, colour, first, last)
    elif first != last:
        aside = (last - first).normalize().rotate(90) * (width - 1) / 2
        polygon(surface, colour, [first + aside, last + aside, last - aside, first - aside])


def arrow(
    surface: Surface, colour: Colour, points: Sequence[Point], width: float, dashed: bool = False
) -> None:
    """Through the points, with its tip on the last. A dark rim sets it off from the ground."""
    *bends, tip = map(Vector2, points)
    if not bends or bends[-1] == tip:
        return
    ahead = (tip - bends[-1]).normalize()
    neck = tip - ahead * width * 2.6
    pieces = list(pairwise([*bends, neck]))
    if dashed:
        pieces = [dash for start, end in pieces for dash in _dashes(start, end, width * 3)]
    for paint, rim in ((SHADOW, 1.2), (colour, 0)):
        for start, end in pieces:
            line(surface, paint, start, end, width + 2 * rim)
        for bend in () if dashed else bends:
            pygame.draw.circle(surface, paint, bend, width / 2 + rim)
        barb, back = ahead.rotate(90) * (width * 1.6 + 2 * rim), neck - ahead * rim
        polygon(surface, paint, [tip + ahead * 2 * rim, back + barb, back - barb])


def tether(surface: Surface, colour: Colour, start: Point, end: Point, width: float) -> None:
    """A line that ends in a crossbar. Unlike an arrow, it suggests nothing that travels."""
    if start == end:
        return
    aside = (Vector2(end) - start).normalize().rotate(90) * (width * 1.5 + 2)
    for paint, rim in ((SHADOW, 2), (colour, 0)):
        line(surface, paint, start, end, width + rim)
        line(surface, paint, end + aside, end - aside, width + rim)


@lru_cache(maxsize=8)
def haloed(picture: Surface, colour: Colour, width: int) -> Surface:
    """The picture with a line round its outline. It keeps its centre."""
    shape, margin = pygame.mask.from_surface(picture), width + 1
    sheet = Surface(picture.get_rect().inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
    for paint, reach in (((*SHADOW, 70), margin), ((*colour, 200), width)):
        flat = shape.to_surface(setcolor=paint, unsetcolor=(0, 0, 0, 0))
        steps = (Vector2(reach, 0).rotate(turn) for turn in range(0, 360, 30))
        sheet.fblits([(flat, (round(margin + x), round(margin + y))) for x, y in steps])
    sheet.blit(picture, (margin, margin))
    return sheet


def shortened(start: Point, end: Point, first: float, last: float) -> tuple[Point, Point]:
    """A line with that much taken off each end, but never more than half of it in all."""
    origin, span = Vector2(start), Vector2(end) - Vector2(start)
    length = max(span.length(), 2 * (first + last), 1)
    begin, finish = origin + span * first / length, origin + span * (1 - last / length)
    return (begin.x, begin.y), (finish.x, finish.y)


def _dashes(start: Vector2, end: Vector2, length: float) -> list[tuple[Vector2, Vector2]]:
    count = min(max(round(start.distance_to(end) / length / 1.7), 1), _MOST_DASHES)
    step = (end - start) / count
    return [(start + step * (index + 0.4), start + step * (index + 1)) for index in range(count)]


@lru_cache(maxsize=512)
def label(words: str, size: int, ink: Colour, fill: Colour, edge: Colour | None = None) -> Surface:
    """A few words on a small plate. The picture is shared."""
    letters = text.render(words[:_LONGEST_LABEL], text.Style(size, ink, bold=True))
    plate = Surface((letters.width + size * 2 // 3, round(size * 1.35)), pygame.SRCALPHA)
    shapes.plate(plate, plate.get_rect(), fill, edge or SHADOW, size // 3)
    put(plate, letters, plate.get_rect().center)
    return plate
