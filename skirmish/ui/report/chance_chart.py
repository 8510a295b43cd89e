"""The chart of each team's chance of winning, with a lane under it for each thing that moved it."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, groupby, pairwise

import pygame
from pygame import Rect
from pygame.math import clamp

from skirmish.draw import palette, shapes, text
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import SideStyle
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.swings import Mover, Swing, movers_of
from skirmish.model.references import TeamName
from skirmish.ui.canvas import SMALL, Canvas, Control
from skirmish.ui.layout import centred, take_bottom, take_left, take_right, take_top
from skirmish.ui.report import charts

ID = "chart"
_SCALE, _BADGES, _MARK = 54, 20, 16
_SNAP = 4  # the pointer picks the greatest swing within this of it
_KEY_STOPS = 40  # the arrows visit so many of the greatest swings
_REACH = 0.15  # a greater change has a bar no taller, or it would flatten all the others


class ChanceChart:
    """The teams' bands are stacked in the order of `styles`. The lanes follow the lowest."""

    def __init__(self, timeline: Timeline, watch: Callable[[int], object]) -> None:
        self._timeline, self._watch = timeline, watch
        self._swings: Sequence[Swing] = ()
        self._places: list[int] = []  # across the window, of each swing
        self._picked: int | None = None  # the keys go on from where the pointer was
        self.pointed: Swing | None = None
        """The swing under the pointer, or else the one that the keys have picked."""

    def draw(
        self,
        canvas: Canvas,
        area: Rect,
        swings: Sequence[Swing],
        styles: Mapping[TeamName, SideStyle],
        numbered: Sequence[int],
    ) -> None:
        """`numbered` gives the moments of the costly decisions."""
        plot = area.copy()
        scale = take_left(plot, canvas.px(_SCALE), canvas.px(6))
        take_right(plot, canvas.px(_MARK // 2))
        badges = take_top(plot, canvas.px(_BADGES), canvas.px(4))
        rounds = take_bottom(plot, canvas.px(18), canvas.px(2))
        whole, movers = plot.copy(), movers_of(swings)
        lanes = {m: take_bottom(plot, whole.height // 7, canvas.px(4)) for m in reversed(movers)}
        self._swings, self._places = swings, self._lay_out(swings, plot)

        starts = [self._across(moment - 1, plot) for moment in self._timeline.round_starts]
        charts.rounds(canvas, [plot, *lanes.values()], rounds, starts)
        _label(canvas, scale, rounds.centery, "Round")
        self._draw_bands(canvas, plot, styles)
        for x in starts[1:] if len(starts) < plot.width // canvas.px(8) else ():
            canvas.surface.fill(palette.WELL, (x, plot.top, 1, plot.height))
        for x in range(plot.left, plot.right, canvas.px(8)):
            canvas.surface.fill(palette.MUTED, (x, plot.centery, canvas.px(3), canvas.px(1)))
        edge = canvas.px(7)
        for y, label in ((plot.top, "100%"), (plot.centery, "50%"), (plot.bottom - edge, "0%")):
            _label(canvas, scale, y, label)
        for mover, lane in lanes.items():
            _label(canvas, scale, lane.centery, mover.capitalize())
            self._draw_lane(canvas, lane, mover, styles)
        charts.badges(canvas, plot, badges, [self._across(moment, plot) for moment in numbered])
        self._draw_cursor(canvas, whole)

    def _across(self, moment: int, plot: Rect) -> int:
        return plot.left + plot.width * moment // max(len(self._timeline.record.actions), 1)

    def _lay_out(self, swings: Sequence[Swing], plot: Rect) -> list[int]:
        """The swings of one action share its width."""
        places = []
        for moment, run in groupby(swings, lambda swing: swing.moment):
            left, right = (self._across(each, plot) for each in (moment, moment + 1))
            count = len(list(run))
            places += [left + (right - left) * (index + 1) // count for index in range(count)]
        return [plot.left, *places[1:]] if places else []

    def _draw_bands(self, canvas: Canvas, plot: Rect, styles: Mapping[TeamName, SideStyle]) -> None:
        shown = dict(zip(self._places, self._swings, strict=True))  # the last in each pixel
        if len(shown) == 1 and len(self._timeline.record.actions) < 2:
            shown[plot.right] = self._swings[-1]
        if len(shown) < 2:
            return
        shares = [accumulate([s.after[team] for team in styles], initial=0) for s in shown.values()]
        edges = [
            [
                (x, plot.bottom - round(share * plot.height))
                for x, share in zip(shown, edge, strict=True)
            ]
            for edge in zip(*shares, strict=True)
        ]
        bands = list(zip(pairwise(edges), styles.values(), strict=True))
        for (lower, upper), style in bands:
            fill = palette.mix(palette.WELL, style.colour, 0.62)
            pygame.draw.polygon(canvas.surface, fill, [*lower, *reversed(upper)])
        for edge in edges[1:-1]:
            for start, end in pairwise(edge):
                strokes.line(canvas.surface, palette.TEXT, start, end, canvas.px(2))
        size = canvas.px(_MARK)
        for (lower, upper), style in bands:
            centre = plot.left + size, (lower[0][1] + upper[0][1]) / 2
            mark = Rect(0, 0, size, size).move_to(center=centre).clamp(plot)
            shapes.side_mark(canvas.surface, style, mark.center, size)

    def _draw_lane(
        self, canvas: Canvas, lane: Rect, mover: Mover, styles: Mapping[TeamName, SideStyle]
    ) -> None:
        """A bar rises where the lowest team gained, and falls where it lost."""
        team = next(iter(styles))
        canvas.surface.fill(palette.EDGE, (lane.left, lane.centery, lane.width, 1))
        for x, swing in zip(self._places, self._swings, strict=True):
            if swing.mover is not mover:
                continue
            if height := round(clamp(swing.gain(team) / _REACH, -1, 1) * lane.height / 2):
                gainer = team if height > 0 else max(swing.after, key=swing.gain)
                top, pen = lane.centery - max(height, 0), canvas.px(2)
                canvas.surface.fill(styles[gainer].text, (x - pen, top, pen, abs(height)))

    def _draw_cursor(self, canvas: Canvas, rect: Rect) -> None:
        control = canvas.add(Control(ID, rect, self._open, self._step, label="Chance of winning"))
        if canvas.pointer and canvas.hovered(control) and self._swings:
            self._picked = self._nearest(canvas.pointer[0], canvas.px(_SNAP))
        has_the_keys = canvas.pointer is None and canvas.focus == ID
        index = self._picked if has_the_keys or canvas.hovered(control) else None
        self.pointed = None if index is None else self._swings[index]
        if index is not None:
            line = Rect(self._places[index] - 1, rect.top, canvas.px(1), rect.height)
            canvas.surface.fill(palette.FOCUS, line)

    def _nearest(self, x: int, snap: int) -> int:
        places = self._places
        near = range(bisect_left(places, x - snap), bisect_left(places, x + snap + 1))
        closest = min(range(len(places)), key=lambda index: abs(places[index] - x))
        return max(near, key=lambda index: self._swings[index].size, default=closest)

    def _step(self, by: int) -> None:
        swings = self._swings
        stops = sorted(range(len(swings)), key=lambda index: -swings[index].size)[:_KEY_STOPS]
        now = -1 if self._picked is None else self._picked
        ahead = [stop for stop in stops if (stop - now) * by > 0]
        self._picked = min(ahead, key=lambda stop: stop * by, default=self._picked)

    def _open(self) -> None:
        self._watch(self.pointed.moment if self.pointed else 0)


def _label(canvas: Canvas, scale: Rect, y: int, label: str) -> None:
    box = centred(scale, scale.width, canvas.px(18)).move_to(centery=y)
    text.write(canvas.surface, label, box, canvas.style(SMALL, palette.MUTED), "right")
