"""The screen that hides the battle while it passes from one player to the other."""

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.draw.palette import SideStyle
from skirmish.model.decisions import Decision
from skirmish.ui.canvas import TITLE, Callback, Canvas
from skirmish.ui.layout import centred, take_bottom, take_top
from skirmish.ui.widgets import button, panel, table

READY = "ready"  # the button's id


def draw_hand_over(canvas: Canvas, decision: Decision, look: SideStyle, ready: Callback) -> None:
    table(canvas)
    room = panel(canvas, centred(canvas.rect, canvas.px(460), canvas.px(270)), margin=24)
    shapes.side_mark(canvas.surface, look, take_top(room, canvas.px(52)).center, canvas.px(48))
    title, style = f"Over to {words.side(decision.side)}", canvas.style(TITLE, look.text, bold=True)
    text.write(canvas.surface, title, take_top(room, canvas.px(48)), style, "centre", may_cut=True)
    row = centred(take_bottom(room, canvas.px(44)), canvas.px(220), canvas.px(44))
    warning = "The aim is face down, so the others should look away until it is chosen."
    text.paragraph(canvas.surface, warning, room, canvas.style(colour=palette.MUTED), "centre")
    button(canvas, row, "I am ready", ready, id=READY, key="return", look="primary")
