"""The combat results table, with the column that slides."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from skirmish.draw import palette, shapes, text
from skirmish.draw.overlays.strokes import put
from skirmish.model.ruleset import Column, Severity, Table, ratio
from skirmish.ui.canvas import Canvas

KEY = "S is a slight wound (1), W a wound (2), X a serious wound (4), and K a kill."
_MOST_COLUMNS = 9
_ROWS = 7  # the heading and six faces
_INKS = {
    Severity.NONE: palette.DISABLED,
    Severity.LONG_SHOT: palette.MUTED,
    Severity.SLIGHT: palette.TEXT,
    Severity.WOUND: palette.BRIGHT_BRASS,
    Severity.SERIOUS: (250, 160, 90),
    Severity.KILL: palette.BAD,
}


def draw_table(
    canvas: Canvas,
    rect: Rect,
    table: Table,
    start: Column,
    column: Column,
    slid: float = 1,
    row: int | None = None,
) -> None:
    """`slid`, from 0 to 1, is how far the highlight has moved from `start` to `column`."""
    count = min(len(table.columns), _MOST_COLUMNS)
    first = max(min((start + column - count + 1) // 2, column), column - count + 1)
    first = max(min(first, table.last - count + 1), table.first)
    width, height = rect.width * 2 // (2 * count + 1), rect.height // _ROWS
    canvas.surface.blit(_table_picture(table, first, count, width, height), rect)

    def frame(at: float) -> Rect:
        left = rect.left + width // 2 + min(max(at - first, 0), count - 1) * width
        return Rect(round(left), rect.top, width, height * _ROWS)

    radius, pen = canvas.px(3), canvas.px(2)
    if start != column and first <= start < first + count:
        shapes.plate(canvas.surface, frame(start), None, palette.EDGE, radius, canvas.px(1))
    lit = frame(start + (column - start) * slid)
    shapes.plate(canvas.surface, lit, None, palette.BRIGHT_BRASS, radius, pen)
    if row is not None and row >= 1:
        entry = Rect(lit.left, lit.top + row * height, width, height).inflate(2 * pen, 2 * pen)
        shapes.plate(canvas.surface, entry, palette.BRIGHT_BRASS, palette.FOCUS, radius)
        style = text.Style(height, palette.INK, bold=True)
        put(canvas.surface, text.render(_letter(table.harm(column, row)), style), entry.center)


def _letter(harm: Severity) -> str:
    return harm.replace("-", "–")


@lru_cache(maxsize=16)
def _table_picture(table: Table, first: Column, count: int, width: int, height: int) -> Surface:
    margin = width // 2
    picture = Surface((margin + count * width, height * _ROWS))
    picture.fill(palette.WELL)
    pygame.draw.rect(picture, palette.RAISED, (0, 0, picture.width, height))
    plain = text.Style(round(height * 0.74), palette.MUTED)
    for face in range(1, _ROWS):
        put(picture, text.render(str(face), plain), (margin / 2, (face + 0.5) * height))
    for place, column in enumerate(range(first, first + count)):
        x = margin + (place + 0.5) * width
        put(
            picture,
            text.render(ratio(column), plain._replace(colour=palette.TEXT)),
            (x, height / 2),
        )
        for face in range(1, _ROWS):
            harm = table.harm(column, face)
            style = plain._replace(colour=_INKS[harm], bold=True)
            put(picture, text.render(_letter(harm), style), (x, (face + 0.5) * height))
    return picture
