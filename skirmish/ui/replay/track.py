"""The timeline to drag, marked with rounds and casualties."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.draw.palette import SideStyle
from skirmish.ui.canvas import Canvas, Control, Point
from skirmish.ui.layout import take_bottom, take_top
from skirmish.ui.replay.playhead import Playhead

ID = "timeline"
HEIGHT = 44
_MARK, _BAR, _LABEL, _KNOB = 13, 10, 16, 8


class Track:
    def __init__(self, playhead: Playhead) -> None:
        self._timeline, self._seek = playhead.timeline, playhead.seek
        self._bar = Rect()

    def across(self, moment: int) -> int:
        """Where a moment lies in the window."""
        return self._bar.left + round(self._bar.width * moment / max(self._timeline.length, 1))

    def draw(
        self, canvas: Canvas, rect: Rect, moment: int, styles: Mapping[str, SideStyle]
    ) -> None:
        def step(by: int) -> None:
            self._seek(moment + by, with_dice=True)

        canvas.add(Control(ID, rect, drag=self._drag, adjust=step))
        room = rect.inflate(-2 * canvas.px(_KNOB), 0)
        marks = take_top(room, canvas.px(_MARK + 2))
        self._bar = take_top(room, canvas.px(_BAR)).move(0, canvas.px(2))
        self._draw_rounds(canvas, take_bottom(room, canvas.px(_LABEL)), self.across(moment))
        self._draw_casualties(canvas, marks, styles)
        knob = Rect(0, 0, canvas.px(_KNOB), self._bar.height + canvas.px(6))
        knob.center = self.across(moment), self._bar.centery
        shapes.plate(canvas.surface, knob, palette.BRIGHT_BRASS, palette.INK, canvas.px(3))

    def _drag(self, pointer: Point) -> None:
        share = (pointer[0] - self._bar.left) / max(self._bar.width, 1)
        self._seek(round(share * self._timeline.length))

    def _draw_rounds(self, canvas: Canvas, row: Rect, now: int) -> None:
        """Their numbers go in a `row` under the bar, where the knob never hides one."""
        bar, style = self._bar, canvas.style(12, palette.MUTED)
        shapes.plate(canvas.surface, bar, palette.WELL, palette.EDGE, canvas.px(3), canvas.px(1))
        played = bar.move_to(width=now - bar.left)
        canvas.surface.fill(palette.mix(palette.WELL, palette.BRASS, 0.4), played)
        starts = [*map(self.across, self._timeline.round_starts), bar.right]
        free = bar.left
        for number, (left, right) in enumerate(pairwise(starts), 1):
            if left < free:  # rounds too short to label are not marked either
                continue
            roomy = number == 1 and text.width("Round 1", style) + canvas.px(12) < right - left
            label = "Round 1" if roomy else str(number)
            box = Rect(left + canvas.px(4), row.top, text.width(label, style), row.height)
            canvas.surface.fill(palette.MUTED, (left, bar.top, canvas.px(1), row.bottom - bar.top))
            if row.contains(box):
                free = text.write(canvas.surface, label, box, style).right + canvas.px(3)

    def _draw_casualties(self, canvas: Canvas, row: Rect, styles: Mapping[str, SideStyle]) -> None:
        size, figures = canvas.px(_MARK), self._timeline.end.figures
        for moment, name in self._timeline.casualties:
            box = Rect(0, 0, size, size).move_to(center=(self.across(moment), row.centery))
            shapes.side_mark(canvas.surface, styles[figures[name].side], box.center, size)
            tip = f"{name} falls in round {self._timeline.round_at(moment)}."
            jump = partial(self._seek, moment, with_dice=True)
            canvas.add(Control(("fall", name), box, jump, tip=tip, focusable=False))
