"""The last picture of the board, shown again while nothing on it changes."""

from collections.abc import Callable
from copy import copy
from math import dist

from pygame import Rect, Surface, Vector2

from skirmish.draw.camera import Camera
from skirmish.draw.copies import blank

_MARGIN_SHARE = 0.16  # of the view's height, on every side
_LEAN = 0.8  # how much of the margin shifts from behind a moving view to ahead of it
_WORTH_FRAMES = 4

Paint = Callable[[Surface, Camera], bool]


class BoardBuffer:
    """Most frames are then one copy, however many figures and marks are in view.

    `shows` is the cache key. `paint` returns whether its picture is complete enough to keep.
    """

    def __init__(self) -> None:
        self._picture = Surface((0, 0))
        self._covers = Rect()  # in the zoomed world
        self._shows: object = None
        self._last = (0, 0)  # where the view was in the last frame
        self._stance: object = None

    def hold(
        self, window: Surface, camera: Camera, poses: object, shows: object, paint: Paint
    ) -> None:
        """No copy is kept while the camera or the poses change from frame to frame."""
        stance, self._last = (copy(camera), poses), camera.origin
        resting, self._stance = stance == self._stance, stance
        if self._shows == (shows, stance):
            window.blit(self._picture)
            return
        self._shows = None
        if paint(window, camera) and resting:
            self._make_room(window.size, window)
            self._picture.blit(window)
            self._shows = (shows, stance)

    def keeps_up(self, camera: Camera) -> bool:
        """Whether the view moves so slowly that one picture would serve for several frames."""
        pace = dist(camera.origin, self._last)
        return pace * _WORTH_FRAMES <= camera.size[1] * _MARGIN_SHARE * (1 + _LEAN)

    def slide(self, window: Surface, camera: Camera, shows: object, paint: Paint) -> None:
        """For a view that scrolls, over a picture that is larger than the view."""
        view = Rect(camera.origin, camera.size)
        if (shows, camera.zoom) != self._shows or not self._covers.contains(view):
            margin = round(view.height * _MARGIN_SHARE)
            self._covers, wide = view.inflate(2 * margin, 2 * margin), copy(camera)
            heading = Vector2(view.topleft) - self._last
            if pace := max(map(abs, heading)):
                self._covers.move_ip(heading / pace * margin * _LEAN)
            wide.size, wide.scroll = self._covers.size, self._covers.topleft
            self._make_room(wide.size, window)
            complete = paint(self._picture.subsurface((0, 0), wide.size), wide)
            self._shows = (shows, camera.zoom) if complete else None
        self._last = view.topleft
        window.blit(self._picture, area=view.move(-self._covers.left, -self._covers.top))

    def _make_room(self, size: tuple[int, int], like: Surface) -> None:
        if not self._picture.get_rect().contains((0, 0), size):
            self._picture = blank(size, like)
