"""An area that scrolls by wheel, bar, Page Up and Page Down, and follows the focus."""

from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Rect

from skirmish.draw import palette, shapes
from skirmish.ui.canvas import Canvas, Control, Point, Scroll
from skirmish.ui.layout import centred, take_right

_ENDLESS = 10_000_000
BAR_WIDTH = 14


@contextmanager
def scrolling(canvas: Canvas, rect: Rect, scroll: Scroll) -> Iterator[Rect]:
    """Yields an endlessly tall area. Take rows off its top: what you take is what scrolls."""
    view = rect.copy()
    bar = take_right(view, canvas.px(BAR_WIDTH))
    scroll.view = rect.copy()
    scroll.move(0)
    top = view.top - scroll.offset
    area = Rect(view.left, top, view.width, _ENDLESS)
    clip = canvas.surface.get_clip()
    canvas.surface.set_clip(view.clip(clip))
    canvas.scrolls.append(scroll)
    canvas.within = scroll
    try:
        yield area
    finally:
        canvas.within = None
        canvas.surface.set_clip(clip)
    scroll.content = area.top - top
    if scroll.content > view.height:
        _bar(canvas, bar, scroll)


def _bar(canvas: Canvas, rect: Rect, scroll: Scroll) -> None:
    hidden = scroll.content - rect.height
    length = max(rect.height * rect.height // scroll.content, canvas.px(28))
    travel = max(rect.height - length, 1)

    def drag(pointer: Point) -> None:
        wanted = hidden * (pointer[1] - rect.top - length // 2) // travel
        scroll.move(wanted - scroll.offset)

    id = ("scroll bar", len(canvas.scrolls) - 1)
    control = canvas.add(Control(id, rect, drag=drag, focusable=False))
    track = centred(rect, canvas.px(6), rect.height).move_to(right=rect.right)
    thumb = Rect(
        track.left, track.top + travel * min(scroll.offset, hidden) // hidden, track.w, length
    )
    colour = palette.BRASS if canvas.hovered(control) else palette.EDGE
    shapes.plate(canvas.surface, thumb, colour, radius=track.width)
