"""A panel's last picture, shown again while only the board moves."""

from collections.abc import Callable

from pygame import Rect, Surface

from skirmish.draw.copies import blank
from skirmish.ui.canvas import Canvas, Control, Scroll


class PanelCache:
    """Copying a panel costs a tenth of drawing it, which keeps scrolling and animation smooth."""

    def __init__(self) -> None:
        self._shown: tuple[object, ...] = ()
        self._picture = Surface((0, 0))
        self._controls: list[Control] = []
        self._scrolls: list[Scroll] = []

    def draw(
        self, canvas: Canvas, rect: Rect, paint: Callable[[], object], shows: object, reuse: bool
    ) -> None:
        """`paint` must cover `rect`. `shows` is the cache key: it changes when the picture does."""
        pointer = canvas.pointer if canvas.pointer and rect.collidepoint(canvas.pointer) else None
        shown = (shows, rect.copy(), pointer, canvas.focus, canvas.settings)
        if reuse and shown == self._shown:
            canvas.surface.blit(self._picture, rect)
            canvas.controls += self._controls
            canvas.scrolls += self._scrolls
            return
        controls, scrolls = len(canvas.controls), len(canvas.scrolls)
        paint()
        self._controls, self._scrolls = canvas.controls[controls:], canvas.scrolls[scrolls:]
        if self._picture.size != rect.size:
            self._picture = blank(rect.size, canvas.surface)
        self._picture.blit(canvas.surface, area=rect)
        self._shown = shown
