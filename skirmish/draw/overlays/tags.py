"""The tag at a figure's feet: its score, its health and its badges."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from skirmish.draw import palette, props, shapes
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Colour
from skirmish.model.figure import Figure

_MOST_BADGES, _CELL_PER_BADGE = 3, 20  # a small figure wears only the most pressing
_SMALLEST_BADGED_CELL, _SMALLEST_SCORED_CELL = 22, 30  # any smaller, and they hide the figure


def health_colour(figure: Figure) -> Colour:
    return palette.BAD if figure.hurt else palette.GOOD


def health_bar(surface: Surface, rect: Rect, health: int, most: int, colour: Colour) -> None:
    """A pip for each point where they fit, else one bar."""
    shapes.plate(surface, rect, palette.SHADOW, radius=rect.height // 3)
    room = rect.inflate(-2, -2)
    pip = (room.width + 1) / most
    if pip < 3:
        pygame.draw.rect(surface, colour, (*room.topleft, room.width * health / most, room.height))
        return
    for point in range(most):
        left, right = round(point * pip), round((point + 1) * pip) - 1
        paint = colour if point < health else palette.RAISED
        pygame.draw.rect(surface, paint, (room.left + left, room.top, right - left, room.height))


def tag(figure: Figure, scored: bool, badges: list[str], cell: int) -> Surface:
    """To be centred on its cells."""
    score = figure.standing.score if scored else None
    span = cell * {1: 1, 3: 1.75, 4: 2}.get(len(figure.cells), 2.8)
    room = min(int(span // _CELL_PER_BADGE), _MOST_BADGES)
    shown = tuple(name for name in badges if name != "hurt")[:room]  # the bar turns red for that
    colour = health_colour(figure)
    return _tag(figure.health, figure.character.health, colour, score, shown, cell, round(span))


@lru_cache(maxsize=512)
def _tag(
    health: int,
    most: int,
    colour: Colour,
    score: int | None,
    badges: tuple[str, ...],
    cell: int,
    span: int,
) -> Surface:
    sheet = Surface((span + cell // 8, span + cell // 8), pygame.SRCALPHA)
    box = sheet.get_rect()
    bar = Rect(0, 0, round(span * 0.72), max(round(cell * 0.11), 4))
    bar.midbottom = (box.centerx, box.bottom - cell // 16)
    health_bar(sheet, bar, health, most, colour)
    if cell >= _SMALLEST_BADGED_CELL:
        if score is not None and cell >= _SMALLEST_SCORED_CELL:
            size = round(max(5 + cell / 8, cell / 5.5, 10))
            chip = strokes.label(str(score), size, palette.INK, palette.PARCHMENT)
            sheet.blit(chip, chip.get_rect(bottomleft=(cell // 16, bar.top)))
        size = round(5 + cell / 4.6)
        for place, name in enumerate(badges):
            top = cell // 16 + place * (size * 5 // 6)
            sheet.blit(props.badge(name, size), (box.right - size, top))
    return sheet
