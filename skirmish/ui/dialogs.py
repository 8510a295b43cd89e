"""Questions and messages that stop the screen beneath until they are answered."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.ui.canvas import HEADING, Callback, Canvas, Scroll
from skirmish.ui.layout import centred, inset, take_bottom, take_right, take_top
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.typing_line import TypingLine
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button, panel, prose

_WIDTH = 560
_PADDING = 22
_TWO_LINES = 48


def dialog_box(canvas: Canvas, title: str, width: int, height: int) -> Rect:
    """A titled panel in the middle of the window, with room of that many pixels inside."""
    border, bar, gap = 2 * canvas.px(_PADDING), canvas.px(28), canvas.px(12)
    box = centred(inset(canvas.rect, canvas.px(24)), width + border, height + border + bar + gap)
    room = panel(canvas, box, margin=_PADDING)
    style = canvas.style(HEADING, palette.BRIGHT_BRASS, bold=True)
    text.write(canvas.surface, title, take_top(room, bar, gap), style, may_cut=True)
    return room


class Dialog(Screen):
    """A message with a row of answers. The first is the default; Escape gives none of them."""

    overlay = True
    extra_height = 0

    def __init__(
        self, app: ScreenHost, title: str, message: str, answers: Mapping[str, Callback | None]
    ) -> None:
        super().__init__(app)
        self.title, self.message, self._answers = title, message, answers
        self._scroll = Scroll()
        self.controls.focus = ("answer", 0)

    def draw(self, canvas: Canvas) -> None:
        style, width = canvas.style(), canvas.px(_WIDTH)
        words = text.height(self.message, width - canvas.px(BAR_WIDTH), style) + canvas.px(1)
        under = canvas.px(self.extra_height) + canvas.px(18) + canvas.px(ROW)
        room = dialog_box(canvas, self.title, width, words + under)
        row = take_bottom(room, canvas.px(ROW), canvas.px(18))
        self.draw_extra(canvas, take_bottom(room, canvas.px(self.extra_height)))
        with scrolling(canvas, room, self._scroll) as area:
            prose(canvas, area, self.message, style, gap=0)
        for place, (label, action) in enumerate(self._answers.items()):
            needed = text.width(label, canvas.style(bold=True)) + canvas.px(32)
            rect = take_right(row, max(needed, canvas.px(104)), canvas.px(GAP))
            look: ButtonLook = "plain" if place else "primary"
            button(
                canvas, rect, label, partial(self.answer, action), id=("answer", place), look=look
            )

    def draw_extra(self, canvas: Canvas, rect: Rect) -> None:
        """Fills the `extra_height` between the message and the answers."""

    def answer(self, action: Callback | None) -> None:
        self.app.pop()
        if action:
            action()


class TextDialog(Dialog):
    """Asks for a line of text."""

    extra_height = ROW + GAP

    def __init__(
        self, app: ScreenHost, title: str, message: str, accept: Callable[[str], object], value: str
    ) -> None:
        self._line = TypingLine(value)
        self._accept = lambda: accept(self._line.value.strip())
        super().__init__(app, title, message, {"OK": self._accept, "Cancel": None})
        self.controls.focus = "text"

    def draw_extra(self, canvas: Canvas, rect: Rect) -> None:
        line = take_bottom(rect, canvas.px(ROW))
        self._line.draw(canvas, line, "text", partial(self.answer, self._accept))


class ListDialog(Screen):
    """A column of choices, such as a battle's menu. It closes before the chosen one runs."""

    overlay = True

    def __init__(
        self,
        app: ScreenHost,
        title: str,
        choices: Iterable[tuple[str, Callback | None]],
        detail: Callable[[int], str] | None = None,
    ) -> None:
        """`detail` gives a second line for the choice at a place. It is asked once that shows."""
        super().__init__(app)
        self.title, self._choices, self._detail = title, list(choices), detail
        if all(action for _, action in self._choices):
            self._choices.append(("Close", None))
        self._scroll = Scroll()
        self.controls.focus = ("choice", 0)

    def draw(self, canvas: Canvas) -> None:
        row, gap = canvas.px(_TWO_LINES if self._detail else ROW), canvas.px(6)
        room = dialog_box(canvas, self.title, canvas.px(340), len(self._choices) * (row + gap))
        room.width += canvas.px(BAR_WIDTH)  # the scroll bar lies in the panel's margin
        with scrolling(canvas, room, self._scroll) as area:
            for place, (label, action) in enumerate(self._choices):
                rect, press = take_top(area, row, gap), partial(self._choose, action)
                shows = action and rect.colliderect(room)
                detail = self._detail(place) if self._detail and shows else ""
                button(
                    canvas, rect, label, press, id=("choice", place), detail=detail, may_cut=True
                )

    def _choose(self, action: Callback | None) -> None:
        self.app.pop()
        if action:
            action()
