"""A cached picture of the board, larger than the view, that makes scrolling cheap."""

from collections.abc import Callable
from copy import copy

from pygame import Rect, Surface, Vector2

from skirmish.draw.camera import Camera

_MARGIN_SHARE = 0.16  # of the view's height, on every side
_LEAN = 0.8  # how much of the margin shifts from behind a moving view to ahead of it


class ScrollBuffer:
    """Most frames of a scroll are then one copy, however many figures and marks are in view."""

    def __init__(self) -> None:
        self._picture = Surface((0, 0))
        self._covers = Rect()  # in the zoomed world
        self._shows: object = None
        self._last = (0, 0)  # where the view was when it last slid

    def slide(
        self,
        window: Surface,
        camera: Camera,
        shows: object,
        paint: Callable[[Surface, Camera], bool],
    ) -> None:
        """Copies the view to `window`, and repaints the buffer first if it must.

        `shows` is the cache key. `paint` returns whether its picture is complete enough to keep.
        """
        view = Rect(camera.origin, camera.size)
        if (shows, camera.zoom) != self._shows or not self._covers.contains(view):
            margin = round(view.height * _MARGIN_SHARE)
            self._covers, wide = view.inflate(2 * margin, 2 * margin), copy(camera)
            heading = Vector2(view.topleft) - self._last
            if pace := max(map(abs, heading)):
                self._covers.move_ip(heading / pace * margin * _LEAN)
            wide.size, wide.scroll = self._covers.size, self._covers.topleft
            if self._picture.size != wide.size:
                self._picture = Surface(wide.size, 0, window)
            self._shows = (shows, camera.zoom) if paint(self._picture, wide) else None
        self._last = view.topleft
        window.blit(self._picture, area=view.move(-self._covers.left, -self._covers.top))
