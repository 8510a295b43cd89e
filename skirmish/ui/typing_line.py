"""A line of text that the player types."""

import re
import sys

import pygame

from skirmish.draw import palette, shapes, text
from skirmish.draw.runs import JOINERS
from skirmish.ui.canvas import Callback, Canvas, Control, ControlId
from skirmish.ui.forms import well
from skirmish.ui.keyboard import key_of


class TypingLine:
    """The text and its caret. Text given at the start is selected, so typing replaces it.

    A pasted line break or tab becomes `gap`. With none, a wrapped link is joined up.
    """

    def __init__(self, value: str = "", limit: int = 200, gap: str = "") -> None:
        self.value = value
        self._limit, self._gap = limit, gap
        self._caret = len(value)
        self._selected = bool(value)
        self._composing = ""  # what an input method is still working on
        self._echo = ""

    def draw(self, canvas: Canvas, rect: pygame.Rect, id: ControlId, accept: Callback) -> Control:
        """Draws the line. Enter calls `accept`."""
        control = canvas.add(Control(id, rect, typed=lambda event: self._take(event, accept)))
        well(canvas, rect)
        room, style = rect.inflate(-canvas.px(20), -canvas.px(12)), canvas.style()
        if canvas.focus != control.id:
            self._composing = ""
        caret = self._caret + len(self._composing)
        line = self.value[: self._caret] + self._composing + self.value[self._caret :]
        start, end = 0, len(line)
        while start < caret and text.width(line[start:caret], style) > room.width:
            start += 1
        while end > caret and text.width(line[start:end], style) > room.width:
            end -= 1
        shown = line[start:end]
        x = room.left + text.caret_at(shown, caret - start, style)
        control.caret = pygame.Rect(x, room.top, canvas.px(2), room.height)
        if canvas.focus == control.id:
            if self._selected:
                selection = room.move_to(width=text.width(shown, style))
                shapes.plate(canvas.surface, selection, palette.EDGE)
            if self._composing:
                since = room.left + text.caret_at(shown, max(self._caret - start, 0), style)
                underline = pygame.Rect(since, room.bottom, x - since, canvas.px(2))
                underline.normalize()
                shapes.plate(canvas.surface, underline, palette.BRIGHT_BRASS)
            shapes.plate(canvas.surface, control.caret, palette.BRIGHT_BRASS)
        text.write(canvas.surface, shown, room, style, may_cut=True)
        return control

    def paste_over(self) -> None:
        """Puts the clipboard's text in place of all that is there."""
        self._replace(0, len(self.value), _clipboard())

    def _take(self, event: pygame.Event, accept: Callback) -> bool:
        key = key_of(event)
        carets = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": self._limit}
        # On a layout without Latin letters, X11 sends the letter of a Ctrl shortcut as text too.
        echo, self._echo = self._echo, ""
        if key.startswith("ctrl+") and "alt+" not in key and event.key <= sys.maxunicode:
            self._echo = chr(event.key)
        if event.type == pygame.TEXTINPUT and event.text.lower() == echo:
            return True
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text
            if event.text:  # it takes the place of a selection, as a letter would
                self._replace(self._caret, self._caret, "")
        elif event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._replace(self._caret, self._caret, event.text)
        elif self._composing:
            return True  # Enter, Esc and the arrows are the input method's, until it is done
        elif key == "ctrl+v":
            self._replace(self._caret, self._caret, _clipboard())
        elif key == "ctrl+a":
            self._caret, self._selected = len(self.value), True
        elif key == "backspace":
            self._replace(max(self._caret - 1, 0), self._caret, "")
        elif key == "delete":
            self._replace(self._caret, self._caret + 1, "")
        elif key in carets:
            self._caret, self._selected = min(max(carets[key], 0), len(self.value)), False
        elif key == "return":
            accept()
        else:
            # A letter arrives again as text, and must not act as a shortcut meanwhile.
            return key == "space" or len(key.removeprefix("shift+")) == 1
        return True

    def _replace(self, start: int, end: int, letters: str) -> None:
        if self._selected:
            start, end, self._selected = 0, len(self.value), False
        room = max(self._limit - len(self.value) + end - start, 0)
        letters = re.sub(r"[^\S ]+", self._gap, letters)
        letters = "".join(each for each in letters if each.isprintable() or each in JOINERS)[:room]
        self.value = self.value[:start] + letters + self.value[end:]
        self._caret = start + len(letters)


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error:
        return ""
