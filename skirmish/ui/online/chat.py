"""What the players say to each other. It is only ever drawn as plain text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.palette import Colour
from skirmish.online.messages import MAX_CHAT
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.layout import take_bottom, take_right, take_top
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.typing_line import TypingLine
from skirmish.ui.widgets import GAP, ROW, button, prose

CHAT_LINE = "chat line"  # the field's id
_MOST_SHOWN = 200


class ChatRemark(NamedTuple):
    who: str
    ink: Colour
    words: str


class ChatBox:
    """The remarks so far, above a line to type in. Without `say` there is no such line."""

    def __init__(self, say: Callable[[str], object] | None) -> None:
        self._say, self._line = say, TypingLine(limit=MAX_CHAT, gap=" ")
        self.scroll = Scroll()

    def draw(self, canvas: Canvas, room: Rect, remarks: Sequence[ChatRemark]) -> None:
        if self._say:
            row = take_bottom(room, canvas.px(ROW), canvas.px(GAP))
            send = take_right(row, canvas.px(70), canvas.px(6))
            self._line.draw(canvas, row, CHAT_LINE, self._send)
            button(canvas, send, "Send", self._send, id="send", size=SMALL)
        remarks, scroll = remarks[-_MOST_SHOWN:], self.scroll
        if scroll.offset >= scroll.content - scroll.view.height:  # unless the player reads back
            width = room.width - canvas.px(BAR_WIDTH)
            scroll.offset = scroll.content = sum(height_of(canvas, x, width) for x in remarks)
        with scrolling(canvas, room, scroll) as area:
            for remark in remarks:
                draw_remark(canvas, area, remark)
            if not remarks:
                prose(canvas, area, "Nothing has been said.", canvas.style(SMALL, palette.MUTED))

    def _send(self) -> None:
        if self._say and (words := self._line.value.strip()):
            self._say(words)
            self._line, self.scroll = TypingLine(limit=MAX_CHAT, gap=" "), Scroll()


def height_of(canvas: Canvas, remark: ChatRemark, width: int) -> int:
    return canvas.px(18) + text.height(remark.words, width, canvas.style(14)) + canvas.px(4)


def draw_remark(canvas: Canvas, area: Rect, remark: ChatRemark) -> None:
    """The name has a line and a colour of its own, so no remark can pass for another player's."""
    style = canvas.style(SMALL, remark.ink, bold=True)
    text.write(canvas.surface, remark.who, take_top(area, canvas.px(18)), style, may_cut=True)
    prose(canvas, area, remark.words, canvas.style(14), gap=4)
