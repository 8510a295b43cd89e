"""A line of text that the player types."""

import pygame

from skirmish.draw import palette, shapes, text
from skirmish.ui import keys
from skirmish.ui.canvas import Action, Canvas, Control
from skirmish.ui.forms import well


class TypingLine:
    """The text and its caret. Text given at the start is selected, so typing replaces it."""

    def __init__(self, value: str = "", limit: int = 200) -> None:
        self.value = value
        self._limit = limit
        self._caret = len(value)
        self._selected = bool(value)

    def draw(self, canvas: Canvas, rect: pygame.Rect, name: str, accept: Action) -> Control:
        """Draws the line. Enter calls `accept`."""
        control = canvas.add(Control(name, rect, typed=lambda event: self._take(event, accept)))
        well(canvas, rect)
        room, style = rect.inflate(-canvas.px(20), -canvas.px(12)), canvas.style()
        start, end = 0, len(self.value)
        while start < self._caret and text.width(self.value[start : self._caret], style) > room.w:
            start += 1
        while end > self._caret and text.width(self.value[start:end], style) > room.width:
            end -= 1
        if canvas.focus == control.name:
            before = text.width(self.value[start : self._caret], style)
            if self._selected:
                shapes.plate(canvas.surface, room.move_to(width=before), palette.EDGE)
            caret = pygame.Rect(room.left + before, room.top, canvas.px(2), room.height)
            shapes.plate(canvas.surface, caret, palette.BRIGHT_BRASS)
        text.write(canvas.surface, self.value[start:end], room, style, may_cut=True)
        return control

    def _take(self, event: pygame.Event, accept: Action) -> bool:
        key = keys.key_of(event)
        carets = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": self._limit}
        if event.type == pygame.TEXTINPUT:
            self._replace(self._caret, self._caret, event.text)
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
        letters = "".join(filter(str.isprintable, letters))[:room]
        self.value = self.value[:start] + letters + self.value[end:]
        self._caret = start + len(letters)


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error:
        return ""
