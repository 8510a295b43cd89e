"""Who plays each side."""

from collections.abc import Callable

from pygame import Rect

from skirmish import words
from skirmish.draw import shapes, text
from skirmish.draw.palette import SideStyle
from skirmish.model.players import PLAYERS
from skirmish.ui import forms
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_left, take_right


def side_name(canvas: Canvas, row: Rect, name: str, style: SideStyle) -> Rect:
    """A side's mark and name. Returns the rest of the row."""
    row = row.copy()
    mark = take_left(row, canvas.px(18), canvas.px(8))
    shapes.side_mark(canvas.surface, style, mark.center, mark.width)
    lettering = canvas.style(colour=style.text, bold=True)
    written = text.write(canvas.surface, words.side(name), row, lettering, may_cut=True)
    take_left(row, written.width, canvas.px(8))
    return row


def draw_seat(
    canvas: Canvas,
    row: Rect,
    side: str,
    style: SideStyle,
    player: str,
    seat: Callable[[str], object],
) -> None:
    box = take_right(row, canvas.px(198))
    side_name(canvas, row, side, style)
    tip = "Two humans share the screen, and it keeps their secrets from each other."
    forms.choice(canvas, box, "", PLAYERS, player, seat, id=("player", side), tip=tip)
