"""What a figure wears: its number, score, health, badges and height.

All of it lies within the figure's own cells and clear of its face, so no crowd can mix it up.
"""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from skirmish.draw import palette, props, shapes, svg, text
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Colour
from skirmish.draw.shelf import shelved
from skirmish.model.figure import Figure

_MOST_BADGES, _CELL_PER_BADGE = 3, 26  # a small figure wears only the most pressing
_SMALLEST_BADGED_CELL, _SMALLEST_SCORED_CELL = 22, 30  # any smaller, and they hide the figure
_SPANS = {1: 1, 3: 1.55, 4: 1.85, 7: 2.4}  # in cells, by how many a base covers
_LARGEST_SPAN = 2.75
_LONGEST_NUMBER = 3  # digits
_SHELF_BYTES = 3 * 2**20


class Wearing(NamedTuple):
    """How much a figure shows."""

    score: bool = False
    health: bool = False  # even if it is unhurt
    badges: tuple[str, ...] = ()
    height: int = 0  # of the ground, whose own marks of it the figure hides


def health_colour(figure: Figure) -> Colour:
    return palette.BAD if figure.hurt else palette.GOOD


def health_bar(surface: Surface, rect: Rect, health: int, most: int, colour: Colour) -> None:
    """A pip for each point where they fit, else one bar."""
    shapes.plate(surface, rect, palette.SHADOW, radius=rect.height // 3)
    room = rect.inflate(-2, -2)
    pip = (room.width + 1) / most
    if pip < 3.5:
        pygame.draw.rect(surface, colour, (*room.topleft, room.width * health / most, room.height))
        return
    for point in range(most):
        left, right = round(point * pip), round((point + 1) * pip) - 1
        paint = colour if point < health else palette.RAISED
        pygame.draw.rect(surface, paint, (room.left + left, room.top, right - left, room.height))


def footing(covered: int, cell: int) -> Rect:
    """Where the health bar goes, from the middle of a base that covers so many cells."""
    span = _span(covered, cell)
    bar = Rect(0, 0, round(span * 0.64), max(round(cell * 0.11), 4))
    return bar.move_to(midbottom=(0, span // 2 - cell // 32))


def number_of(figure: Figure) -> str:
    """The 3 of `Orc 3`. Empty for a figure with a name of its own."""
    kind, _, last = figure.name.rpartition(" ")
    return last if kind and last.isdecimal() and len(last) <= _LONGEST_NUMBER else ""


def tag(figure: Figure, wearing: Wearing, cell: int) -> Surface | None:
    """To be centred on its cells. None if it has nothing to show."""
    covered, most = len(figure.cells), figure.character.health
    room = min(max(_span(covered, cell) // _CELL_PER_BADGE, 1), _MOST_BADGES)
    at_stake = "hunted" in wearing.badges or "escorted" in wearing.badges
    room += at_stake and cell >= _SMALLEST_SCORED_CELL
    legible = cell >= _SMALLEST_SCORED_CELL
    shown = (
        (figure.health, most, health_colour(figure))
        if wearing.health or figure.health < most
        else None,
        figure.standing.score if wearing.score and legible else None,
        number_of(figure) if legible else "",
        wearing.badges[:room] if cell >= _SMALLEST_BADGED_CELL or at_stake else (),
        wearing.height if cell >= _SMALLEST_BADGED_CELL else 0,
    )
    return None if shown == (None, None, "", (), 0) else _tag(*shown, covered, cell)


def _span(covered: int, cell: int) -> int:
    return round(cell * _SPANS.get(covered, _LARGEST_SPAN))


@shelved(_SHELF_BYTES)
def _tag(
    health: tuple[int, int, Colour] | None,
    score: int | None,
    number: str,
    badges: tuple[str, ...],
    height: int,
    covered: int,
    cell: int,
) -> Surface:
    span = _span(covered, cell)
    sheet = Surface((span, span), pygame.SRCALPHA)
    bar = footing(covered, cell).move(span // 2, span // 2)
    if health:
        health_bar(sheet, bar, *health)
    growth = (span / cell) ** 0.4  # a big base has room for bigger marks
    size = round(max(5 + cell / 8, cell / 5.5, 10) * growth)
    floor = span  # for the badges
    if score is not None:
        chip = strokes.label(str(score), size, palette.INK, palette.PARCHMENT)
        floor = sheet.blit(chip, chip.get_rect(bottomright=(span, bar.top + 1))).top
    if number:
        digits = painted_number(number, size + 1)
        box = digits.get_rect(center=(span * 0.16, span * 0.36))
        sheet.blit(digits, box.clamp(sheet.get_rect()))
    for level in range(height):
        peak = _peak(round(cell * 0.23 * growth))
        sheet.blit(peak, peak.get_rect(bottomleft=(0, bar.top + 1 - level * peak.height * 0.6)))
    size = round((4 + cell / 4.4) * growth)
    for place, name in enumerate(badges):
        top = round(span * 0.08) + place * (size * 9 // 10)
        if not place or top + size * 0.8 <= floor:
            sheet.blit(props.badge(name, size), (span - size, top))
    return sheet


@lru_cache(maxsize=8)
def _peak(size: int) -> Surface:
    shape = '<path d="M0 -40L42 36H-42Z" fill="#fff8e6" stroke-width="14"/>'
    return svg.picture(shape, (size, size), size / 100)


@lru_cache(maxsize=128)
def painted_number(number: str, size: int) -> Surface:
    """White digits with a dark rim and no plate, so that they are never taken for a score."""
    light, dark = (
        text.render(number, text.Style(size, ink, bold=True))
        for ink in (palette.FOCUS, palette.SHADOW)
    )
    rim = max(size // 9, 1)
    sheet = Surface(light.get_rect().inflate(2 * rim, 2 * rim).size, pygame.SRCALPHA)
    steps = range(2 * rim + 1)
    sheet.fblits([(dark, (x, y)) for x in steps for y in steps])
    sheet.blit(light, (rim, rim))
    return sheet.subsurface(sheet.get_bounding_rect())
