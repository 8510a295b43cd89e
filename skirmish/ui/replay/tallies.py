"""How each side stands, from what the events record. What it takes to win is left to the rules."""

from collections import Counter
from collections.abc import Mapping

from pygame import Rect

from skirmish import words
from skirmish.draw import shapes, text
from skirmish.draw.palette import SideStyle
from skirmish.model.figure import Fate
from skirmish.model.scenario import Goal, Side
from skirmish.model.state import State
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import columns, take_left
from skirmish.ui.widgets import GAP, explain

HEIGHT = 18


def draw_tallies(canvas: Canvas, row: Rect, state: State, styles: Mapping[str, SideStyle]) -> None:
    sides = state.scenario.sides
    for side, box in zip(sides, columns(row, len(sides), canvas.px(GAP)), strict=True):
        style, line = styles[side.name], _tally(state, side)
        explain(canvas, box, f"{words.side(side.name)}: {line}")
        mark = take_left(box, canvas.px(14), canvas.px(4))
        shapes.side_mark(canvas.surface, style, mark.center, canvas.px(12))
        text.write(canvas.surface, line, box, canvas.style(SMALL, style.text), may_cut=True)


def _tally(state: State, side: Side) -> str:
    """Such as "2 of 6 out · crossing held 1/3"."""
    fates = Counter(each.fate for each in state.figures.values() if each.side == side.name)
    parts = [f"{fates[Fate.OUT]} of {fates.total()} out"]
    for goal in side.objectives:
        if goal.kind is Goal.HOLD:
            held = state.holds.get(side.name, {}).get(goal.zone or "", 0)
            parts.append(f"{goal.zone} held {held}/{goal.rounds}")
        elif goal.kind is Goal.ESCAPE:
            parts.append(f"escaped {fates[Fate.ESCAPED]}/{goal.figures}")
    return " · ".join(dict.fromkeys(parts))
