"""What floats above a screen: the focus ring, tooltips and toasts."""

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.ui import keys
from skirmish.ui.canvas import SMALL, Canvas, Control
from skirmish.ui.layout import inset
from skirmish.ui.widgets import GAP, RADIUS, panel, prose

_TIP_WIDTH = 340
_TOAST_WIDTH = 560
_TOAST_SECONDS = 2.5
_LETTERS_A_SECOND = 25
_MOST_TOASTS = 3
_MOST_LETTERS = 900


def focus_ring(canvas: Canvas, control: Control) -> None:
    ring = control.rect.inflate(2 * canvas.px(2), 2 * canvas.px(2))
    if control.scroll:
        canvas.surface.set_clip(control.scroll.view.inflate(2 * canvas.px(2), 2 * canvas.px(2)))
    shapes.plate(canvas.surface, ring, None, palette.FOCUS, canvas.px(RADIUS + 2), canvas.px(2))
    canvas.surface.set_clip(None)


def tooltip(canvas: Canvas, control: Control) -> None:
    """A control's tip or refusal, under it if there is room and else above."""
    passages = [(control.refusal, canvas.style(14, palette.RED_INK))]
    passages.append((control.tip[:_MOST_LETTERS], canvas.style(14, palette.INK)))
    if control.topic and control.tip:
        key = keys.caption(keys.RULEBOOK.key(canvas.settings))
        link = f"{key} or right click: the rule"
        passages.append((link, canvas.style(SMALL - 1, palette.RED_INK, italic=True)))
    passages = [(words, style) for words, style in passages if words]
    if not passages:
        return
    box = _box_for(canvas, passages, _TIP_WIDTH)
    uncovered = control.tip_clear_of or control.seen
    box.midtop = (control.seen.centerx, uncovered.bottom + canvas.px(6))
    if box.bottom > canvas.rect.bottom:
        box.bottom = uncovered.top - canvas.px(6)
    _card(canvas, box.clamp(inset(canvas.rect, canvas.px(4))), passages)


class Toasts:
    """Short messages that go away by themselves."""

    def __init__(self) -> None:
        self.seconds_left: dict[str, float] = {}

    def add(self, message: str) -> None:
        message = message[:_MOST_LETTERS]
        self.seconds_left.pop(message, None)
        self.seconds_left[message] = _TOAST_SECONDS + len(message) / _LETTERS_A_SECOND
        if len(self.seconds_left) > _MOST_TOASTS:
            del self.seconds_left[next(iter(self.seconds_left))]

    def update(self, seconds: float) -> bool:
        """Lets time pass, and says whether any went away."""
        before = self.seconds_left
        self.seconds_left = {
            each: left - seconds for each, left in before.items() if left > seconds
        }
        return len(self.seconds_left) != len(before)

    def draw(self, canvas: Canvas) -> None:
        top = canvas.px(64)
        for message in self.seconds_left:
            passages = [(message, canvas.style(colour=palette.INK))]
            box = _box_for(canvas, passages, _TOAST_WIDTH)
            box.midtop = (canvas.rect.centerx, top)
            _card(canvas, box, passages)
            top = box.bottom + canvas.px(GAP)


def _box_for(canvas: Canvas, passages: list[tuple[str, text.Style]], widest: int) -> Rect:
    room = canvas.px(widest)
    lines = [(line, style) for words, style in passages for line in text.wrap(words, room, style)]
    width = max((text.width(line, style) for line, style in lines), default=0)
    height = sum(text.height(words, width, style) + canvas.px(2) for words, style in passages)
    return Rect(0, 0, width + 2 * canvas.px(10), height + 2 * canvas.px(10))


def _card(canvas: Canvas, box: Rect, passages: list[tuple[str, text.Style]]) -> None:
    room = panel(canvas, box, palette.PARCHMENT, margin=10)
    for words, style in passages:
        prose(canvas, room, words, style, gap=2)
