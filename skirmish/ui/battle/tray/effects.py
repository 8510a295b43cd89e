"""The tray for a blow that is made of effects: its dice, and a line for each thing that follows."""

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.model.dice import Purpose
from skirmish.model.events import Rolled
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import columns, take_bottom, take_top

_MOST_ROLLS = 4
_LINE = 20


def draw_dice(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    """The latest few, each with what it needed or whom it was for."""
    rolls = [event for event in blow.events if isinstance(event, Rolled)][-_MOST_ROLLS:]
    row = take_top(area.move(0, canvas.px(12)), canvas.px(78))
    for roll, box in zip(rolls, columns(row, _MOST_ROLLS, canvas.px(8)), strict=False):
        caption = f"needs {roll.needs}" if roll.purpose is Purpose.ACT else roll.figure or ""
        label, style = take_bottom(box, canvas.px(18), 4), canvas.style(SMALL, palette.MUTED)
        text.write(canvas.surface, caption, label, style, "centre", may_cut=True)
        blow.dice(canvas, box, roll)


def draw_outcome(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    lines = [line for event in blow.events if (line := words.effect(event))]
    for line in lines[-(area.height // canvas.px(_LINE)) :]:
        row = take_top(area, canvas.px(_LINE))
        text.write(canvas.surface, line, row, canvas.style(14), may_cut=True)
