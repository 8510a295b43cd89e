"""The hook by which a guided lesson speaks over a battle."""

from collections.abc import Callable

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.engine.view import View
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import inset
from skirmish.ui.widgets import panel

Coach = Callable[[View], str]
"""Given the player's view at each question, returns what to say there, or nothing."""

_WIDTH, _MARGIN = 620, 10


def draw_coaching(canvas: Canvas, board: Rect, words: str, at_top: bool) -> None:
    room, style = inset(board, canvas.px(8)), canvas.style(14, palette.INK)
    width, border = min(room.width, canvas.px(_WIDTH)), 2 * canvas.px(_MARGIN)
    card = Rect(0, 0, width, min(text.height(words, width - border, style) + border, room.height))
    card.midtop = (room.centerx, room.top if at_top else room.bottom - card.height)
    text.paragraph(canvas.surface, words, panel(canvas, card, palette.PARCHMENT, _MARGIN), style)
