"""The review's charts: luck over the battle, and bars with a tick for what was to be expected."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, pairwise
from math import ceil

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Colour, SideStyle
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.blows import ReviewedBlow
from skirmish.ui.canvas import SMALL, Canvas, Point
from skirmish.ui.layout import centred, columns, take_bottom, take_left, take_right, take_top

Series = Sequence[tuple[int, float]]  # a moment, and the value from then on

_FIGURE, _BADGE = 66, 20
_GRID_LINES = 3  # at most, on each side of zero


def luck(
    canvas: Canvas,
    area: Rect,
    timeline: Timeline,
    series: Mapping[str, Series],
    points: Sequence[ReviewedBlow],
    styles: Mapping[str, SideStyle],
) -> None:
    """A line for each side, which ends in the side's shape. Turning points hang from the top."""
    plot = area.copy()
    badges = take_top(plot, canvas.px(_BADGE), canvas.px(10))
    rounds = take_bottom(plot, canvas.px(20), canvas.px(10))
    scale = take_left(plot, canvas.px(34), canvas.px(6))
    take_right(plot, canvas.px(14))
    highest = max(1, *(abs(value) for line in series.values() for _, value in line))
    step = _round_step(highest / _GRID_LINES)
    reach = ceil(highest / step) * step

    def across(moment: int) -> int:
        return plot.left + plot.width * moment // max(timeline.length, 1)

    def down(value: float) -> int:
        return round(plot.centery - value / reach * plot.height / 2)

    _draw_rounds(canvas, plot, rounds, [*map(across, timeline.round_starts)])
    for value in range(-reach, reach + 1, step):
        rule = Rect(plot.left, down(value), plot.width, canvas.px(1))
        canvas.surface.fill(palette.RAISED if value else palette.MUTED, rule)
        label = centred(scale, scale.width, canvas.px(18)).move_to(centery=rule.top)
        style = canvas.style(SMALL, palette.MUTED)
        text.write(canvas.surface, words.signed(value), label, style, "right")
    _draw_points(canvas, plot, badges, [across(blow.moment + 1) for blow in points])
    for side, line in series.items():
        _draw_line(canvas, [*line, (timeline.length, line[-1][1])], across, down, styles[side])


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 ... that is large enough."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _draw_rounds(canvas: Canvas, plot: Rect, labels: Rect, starts: Sequence[int]) -> None:
    style = canvas.style(SMALL, palette.MUTED)
    written = text.write(canvas.surface, "Round", labels, style).right
    canvas.surface.fill(palette.WELL, plot)
    shade = palette.mix(palette.WELL, palette.PANEL, 0.5)
    for number, (left, right) in enumerate(pairwise([*starts, plot.right]), 1):
        if number % 2 == 0:
            canvas.surface.fill(shade, (left, plot.top, right - left, plot.height))
        box = labels.move_to(width=text.width(str(number), style) + canvas.px(6))
        box.centerx = (left + right) // 2
        if box.left > written and labels.contains(box):
            text.write(canvas.surface, str(number), box, style, "centre")
            written = box.right


def _draw_points(canvas: Canvas, plot: Rect, badges: Rect, places: Sequence[int]) -> None:
    """Badges that would overlap move aside, and a stalk leads to the true place."""
    size, free = canvas.px(_BADGE + 2), badges.left
    for number, x in enumerate(places, 1):
        last_possible = badges.right - size * (len(places) - number) - size // 2
        centre = min(max(x, free), last_possible), badges.centery
        free = centre[0] + size
        strokes.line(canvas.surface, palette.EDGE, centre, (x, plot.top), canvas.px(1))
        canvas.surface.fill(palette.EDGE, (x, plot.top, canvas.px(1), plot.height))
        numbered(canvas, centre, number)


def _draw_line(
    canvas: Canvas,
    line: Series,
    across: Callable[[int], int],
    down: Callable[[float], int],
    style: SideStyle,
) -> None:
    """In steps, since luck changes only at a blow or a deal."""
    pen = canvas.px(2.5)
    for (start, value), (end, following) in pairwise(line):
        corner = across(end), down(value)
        for to in ((across(start), down(value)), (across(end), down(following))):
            stroke = Rect(corner, (0, 0)).union(Rect(to, (0, 0)))
            canvas.surface.fill(style.text, stroke.inflate(pen, pen))
    shapes.side_mark(canvas.surface, style, (across(line[-1][0]), down(line[-1][1])), canvas.px(16))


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
