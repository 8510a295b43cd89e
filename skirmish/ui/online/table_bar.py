"""The bar under a remote battle: who is thinking or away, the clocks, and the chat."""

import pygame
from pygame import Rect

from skirmish.draw import palette, text
from skirmish.online.client import LinkState, RemoteMatch
from skirmish.ui.battle import keys
from skirmish.ui.battle.display import SIDE, flat_panel
from skirmish.ui.canvas import SMALL, Canvas, Control
from skirmish.ui.controls import Controls
from skirmish.ui.forms import well
from skirmish.ui.keyboard import key_of
from skirmish.ui.layout import inset, take_bottom, take_left, take_right
from skirmish.ui.online.bookmark import ChatBookmark
from skirmish.ui.online.chat import CHAT_LINE, ChatBox, draw_remark, height_of
from skirmish.ui.online.presence import Presence, draw_presence, presences, remarks_in, styles_of
from skirmish.ui.screen import ScreenHost
from skirmish.ui.widgets import GAP, button, explain, panel

HEIGHT = 36
_WIDEST_CHAIR = 300
_FRESH_SECONDS = 8
_MOST_FRESH_LETTERS = 140


class TableBar:
    """While the chat is open it has the whole keyboard, so that no letter acts as a shortcut."""

    def __init__(self, app: ScreenHost, match: RemoteMatch, controls: Controls) -> None:
        self._app, self._match, self._controls = app, match, controls
        self._chat = ChatBox(match.say if match.side else None)
        self.chatting = False
        self._bookmark = ChatBookmark(match, match.side)
        self._heard = 0  # so that what was said in this player's absence is announced too
        self._fresh = 0.0  # seconds for which the last remark still shows over the board
        self._drawn: object = None

    def update(self, seconds: float) -> bool:
        """Says whether to draw again."""
        match = self._match
        self._fresh -= seconds
        if _count_said(match) > self._heard and _count_said(match) in self._bookmark.unread:
            self._fresh = _FRESH_SECONDS
            self._app.play_sound("speech")
        self._heard = _count_said(match)
        if self.chatting:
            self._bookmark.read_all()
            self._fresh = 0
        shows = self._lines(), match.link, match.finished, self._heard, self._fresh > 0
        before, self._drawn = self._drawn, shows
        return before != shows

    def toggle_chat(self) -> None:
        self.chatting, self._controls.focus = not self.chatting, None

    def handle(self, event: pygame.Event) -> bool:
        """Takes every key that the chat's line has not, while the chat is open."""
        key, scroll = key_of(event), self._chat.scroll
        if not self.chatting:
            if wanted := self._app.pressed(event, keys.CHAT):
                self.toggle_chat()
            return wanted
        if key == "escape":
            self.toggle_chat()
        elif key in ("up", "down", "page up", "page down"):
            scroll.move(scroll.view.height // 2 * (-1 if key.endswith("up") else 1))
        return bool(key)

    def draw(self, canvas: Canvas, rect: Rect, log_height: int) -> None:
        """The chat rises from its right end, over the log, so that it hides no figure."""
        flat_panel(canvas, rect)
        row, match = inset(rect, canvas.px(4)), self._match
        unread = len(self._bookmark.unread)
        label = "Close chat" if self.chatting else f"Chat ({unread})" if unread else "Chat"
        button(
            canvas,
            take_right(row, canvas.px(132), canvas.px(GAP)),
            label,
            self.toggle_chat,
            id="chat",
            key="escape" if self.chatting else keys.CHAT,
            look="chosen" if unread else "plain",
            size=SMALL,
        )
        self._draw_link(canvas, row)
        if match.table:
            lines, styles = self._lines(), styles_of(match.table, canvas.palette)
            width = min(row.width // len(lines) - canvas.px(4), canvas.px(_WIDEST_CHAIR))
            for line in lines:
                box = take_left(row, width, canvas.px(4))
                well(canvas, box)
                tip = " · ".join(filter(None, (line.name, line.doing, line.clock)))
                explain(canvas, box, tip, id=("chair", line.side))
                draw_presence(canvas, box.inflate(-2 * canvas.px(GAP), 0), line, styles[line.side])
        self._draw_chat(
            canvas, Rect(0, 0, canvas.px(SIDE), log_height).move_to(bottomright=rect.topright)
        )

    def _draw_link(self, canvas: Canvas, row: Rect) -> None:
        match = self._match
        if match.link is not LinkState.ONLINE:
            box = take_right(row, canvas.px(112), canvas.px(GAP))
            style = canvas.style(14, palette.BAD, bold=True)
            text.write(canvas.surface, "Reconnecting…", box, style, "right")
            explain(canvas, box, match.link_fault, id="link")
        elif match.side is None:
            box = take_right(row, canvas.px(70), canvas.px(GAP))
            text.write(canvas.surface, "Watching", box, canvas.style(14, palette.MUTED), "right")

    def _draw_chat(self, canvas: Canvas, box: Rect) -> None:
        if not (self.chatting or self._fresh > 0):
            return
        remarks, margin = remarks_in(self._match, canvas.palette), canvas.px(10)
        if self.chatting:
            canvas.add(Control("chat panel", box, drag=lambda _: None, focusable=False))
            # A new question takes the focus, and the next digit would then answer it.
            canvas.focus = self._controls.focus = CHAT_LINE
            self._chat.draw(canvas, panel(canvas, box, margin=10), remarks)
            return
        last = remarks[len(self._match.chat) - 1]  # any after it are the player's, and unsent
        words = last.words
        more = "…" * (len(words) > _MOST_FRESH_LETTERS)
        last = last._replace(words=words[:_MOST_FRESH_LETTERS] + more)
        box = take_bottom(box, height_of(canvas, last, box.width - 2 * margin) + 2 * margin)
        canvas.add(Control("remark", box, self.toggle_chat, focusable=False))
        draw_remark(canvas, panel(canvas, box, palette.RAISED, margin=10), last)

    def _lines(self) -> list[Presence]:
        match = self._match
        return presences(match.table, match.side, match) if match.table else []


def _count_said(match: RemoteMatch) -> int:
    """Not the length of the chat, which drops its oldest lines."""
    return match.chat[-1].index if match.chat else 0
