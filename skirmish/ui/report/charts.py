"""Parts of the review's charts: rounds, badges, and bars with a tick for what was expected."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Colour
from skirmish.ui.canvas import SMALL, Canvas, Point
from skirmish.ui.layout import centred, columns, take_left, take_right

_FIGURE, _BADGE = 66, 20


def rounds(canvas: Canvas, plots: Sequence[Rect], labels: Rect, starts: Sequence[int]) -> None:
    """Shades every other round in each plot, and numbers those that there is room for."""
    style, written = canvas.style(SMALL, palette.MUTED), 0
    shade = palette.mix(palette.WELL, palette.PANEL, 0.5)
    for plot in plots:
        canvas.surface.fill(palette.WELL, plot)
    for number, (left, right) in enumerate(pairwise([*starts, labels.right]), 1):
        for plot in plots if number % 2 == 0 else ():
            canvas.surface.fill(shade, (left, plot.top, right - left, plot.height))
        box = labels.move_to(width=text.width(str(number), style) + canvas.px(6))
        box.centerx = (left + right) // 2
        if box.left > written and labels.contains(box):
            text.write(canvas.surface, str(number), box, style, "centre")
            written = box.right


def badges(canvas: Canvas, plot: Rect, row: Rect, places: Sequence[int]) -> None:
    """Numbered from 1. Those that would overlap move aside, and a stalk leads to the true place."""
    size, free = canvas.px(_BADGE + 2), row.left
    in_order = sorted((x, number) for number, x in enumerate(places, 1))
    for done, (x, number) in enumerate(in_order, 1):
        last_possible = row.right - size * (len(places) - done) - size // 2
        centre = min(max(x, free), last_possible), row.centery
        free = centre[0] + size
        strokes.line(canvas.surface, palette.BRASS, centre, (x, plot.top), canvas.px(1))
        canvas.surface.fill(palette.BRASS, (x, plot.top, canvas.px(1), plot.height))
        numbered(canvas, centre, number)


def numbered(canvas: Canvas, centre: Point, number: int) -> None:
    disc = Rect(centre, (0, 0)).inflate(canvas.px(_BADGE), canvas.px(_BADGE))
    shapes.plate(canvas.surface, disc, palette.BRASS, radius=disc.height)
    style = canvas.style(SMALL, palette.INK, bold=True)
    text.write(canvas.surface, str(number), disc, style, "centre")


def figures(canvas: Canvas, row: Rect, cells: Sequence[str], colour: Colour = palette.TEXT) -> None:
    """Takes a column for each off the right of `row`."""
    boxes = columns(take_right(row, canvas.px(_FIGURE) * len(cells)), len(cells))
    for box, cell in zip(boxes, cells, strict=True):
        text.write(canvas.surface, cell, box, canvas.style(SMALL, colour), "right")


def bar(canvas: Canvas, row: Rect, label: str, share: float, tick: float, colour: Colour) -> None:
    """`share` and `tick` are fractions of the bar's full length."""
    _span(canvas, row, label, (0, share), max(tick, 0), colour)


def signed_bar(canvas: Canvas, row: Rect, label: str, share: float, colour: Colour) -> None:
    """It grows either way from a tick in the middle. `share` is from -1 to 1."""
    end = (1 + share) / 2
    _span(canvas, row, label, (min(end, 0.5), max(end, 0.5)), 0.5, colour)


def _span(
    canvas: Canvas, row: Rect, label: str, ends: tuple[float, float], tick: float, colour: Colour
) -> None:
    name = take_left(row, min(canvas.px(130), row.width * 2 // 5), canvas.px(6))
    text.write(canvas.surface, label, name, canvas.style(14), may_cut=True)
    track, radius = centred(row, row.width, canvas.px(12)), canvas.px(3)
    shapes.plate(canvas.surface, track, palette.WELL, radius=radius)
    left, right = (track.left + round(track.width * end) for end in ends)
    if right > left:
        filled = track.move_to(left=left, width=right - left)
        shapes.plate(canvas.surface, filled, colour, radius=radius)
    mark = centred(row, canvas.px(3), canvas.px(20))
    mark.centerx = track.left + round(track.width * tick)
    canvas.surface.fill(palette.FOCUS, mark)
