"""One whole frame: the screen behind a dialog, the top screen, and what floats above it."""

from collections.abc import Callable, Sequence

import pygame

from skirmish.draw import proofing
from skirmish.ui import notices
from skirmish.ui.canvas import Canvas, Control
from skirmish.ui.screen import Screen, ScreenHost

_DIMMED = (96, 92, 90)
_BAND = 32  # pixels


class Painter:
    def __init__(self, app: ScreenHost, screens: Sequence[Screen], toasts: notices.Toasts) -> None:
        self._app, self._screens, self._toasts = app, screens, toasts
        self._backdrop: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._backdrop_size = (0, 0)

    def forget_backdrop(self) -> None:
        self._backdrop = []

    def paint(self, explained: Callable[[], Control | None]) -> bool:
        """Returns whether to paint again. `explained` gives the control whose tooltip shows."""
        app, screen = self._app, self._app.screen
        if screen.overlay:
            self._draw_backdrop()
        canvas = self._canvas()
        canvas.pointer = None if app.using_keys else app.pointer
        canvas.focus = screen.controls.focus
        screen.draw(canvas)
        screen.controls.take_from(canvas)
        if app.using_keys and (focused := screen.controls.focused):
            notices.focus_ring(canvas, focused)
        self._toasts.draw(canvas)
        if (control := explained()) and control.seen:
            notices.tooltip(canvas, control)
        # Content that shrank leaves its area scrolled too far.
        return any(each.offset > max(each.content - each.view.height, 0) for each in canvas.scrolls)

    def _canvas(self) -> Canvas:
        return Canvas(self._app.window.get_surface(), self._app.scale, self._app.settings)

    def _draw_backdrop(self) -> None:
        surface = self._app.window.get_surface()
        if not self._backdrop or self._backdrop_size != surface.size:
            surface.fill(0)
            for screen in [each for each in self._screens if not each.overlay][-1:]:
                screen.draw(self._canvas())
            surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            proofing.cover(surface, surface.get_rect())
            self._backdrop, self._backdrop_size = _in_bands(surface), surface.size
        surface.blits(self._backdrop)


def _in_bands(surface: pygame.Surface) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """A copy in pieces that fit where other pictures were freed. One piece needs new memory."""
    whole = surface.get_rect()
    bands = [whole.clip(0, top, whole.width, _BAND) for top in range(0, whole.height, _BAND)]
    return [(surface.subsurface(band).copy(), band) for band in bands if band]
