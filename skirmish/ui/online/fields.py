"""Rows of text that the forms for hosting and joining share."""

from pygame import Rect

from skirmish.draw import text
from skirmish.online.messages import MAX_NAME
from skirmish.ui.canvas import Callback, Canvas, ControlId
from skirmish.ui.layout import take_left, take_right
from skirmish.ui.online.notebook import read_notes
from skirmish.ui.typing_line import TypingLine
from skirmish.ui.widgets import GAP, button

LONGEST_PASTE = 2000  # a link may come with the message round it


def name_line() -> TypingLine:
    return TypingLine(read_notes().name, MAX_NAME)


def draw_name(canvas: Canvas, row: Rect, line: TypingLine, accept: Callback) -> None:
    """Laid out as the rows of `forms` are."""
    room = row.inflate(-canvas.px(GAP), -canvas.px(4))
    box = take_right(room, canvas.px(190), canvas.px(GAP))
    take_left(room, canvas.px(4))
    text.write(canvas.surface, "Your name", room, canvas.style())
    line.draw(canvas, box, "name", accept)


def draw_pasted(
    canvas: Canvas, row: Rect, line: TypingLine, id: ControlId, accept: Callback
) -> None:
    """With a button, for a player who has only a mouse."""
    corner = take_right(row, canvas.px(84), canvas.px(GAP))
    line.draw(canvas, row, id, accept)
    button(canvas, corner, "Paste", line.paste_over, id=(id, "paste"), size=14)
