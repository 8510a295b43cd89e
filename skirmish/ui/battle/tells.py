"""What the opponent has revealed so far, beside a question that is a guess."""

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.engine.tells import Tells
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_left, take_right, take_top
from skirmish.ui.widgets import explain
from skirmish.words.tells import tell_rows

TELLS = "tells"  # a control id
_WIDTH, _WIDEST_NAME = 330, 90
_ABOUT = (
    "What this enemy has shown in face-down blows: the figure's last few choices, oldest first, "
    "and the count for its whole side. A dodge, or a blow taken, guards none."
)


def draw_tells(canvas: Canvas, area: Rect, tells: Tells | None) -> None:
    """Takes its room off the right of `area`, which must be two lines high."""
    if tells is None or not tells.of_side:
        return
    box = take_right(area, canvas.px(_WIDTH), canvas.px(8))
    shapes.plate(canvas.surface, box, palette.WELL, radius=canvas.px(5))
    explain(canvas, box, _ABOUT, id=TELLS)
    room, rows = box.inflate(-canvas.px(14), 0), tell_rows(tells)
    bold, height = canvas.style(SMALL, palette.BRIGHT_BRASS, bold=True), room.height // len(rows)
    width = min(max(text.width(name, bold) for name, _ in rows), canvas.px(_WIDEST_NAME))
    for name, shown in rows:
        row = take_top(room, height)
        text.write(canvas.surface, name, take_left(row, width, canvas.px(6)), bold, may_cut=True)
        text.write(canvas.surface, shown, row, canvas.style(SMALL))
