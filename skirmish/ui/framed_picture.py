"""A picture in a thin frame, painted again only for a new size or palette."""

from abc import ABC, abstractmethod

from pygame import Rect, Surface

from skirmish.draw import palette, shapes
from skirmish.draw.palette import Palette
from skirmish.ui.canvas import Canvas


class FramedPicture(ABC):
    _painted: tuple[object, Surface] | None = None

    @abstractmethod
    def paint(self, size: tuple[int, int], colours: Palette) -> Surface:
        """Returns a picture of `size`, or a narrower or shorter one if the board cannot fill it."""

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if not rect:
            return
        wanted = rect.size, canvas.palette
        if self._painted is None or self._painted[0] != wanted:
            self._painted = wanted, self.paint(*wanted)
        place = self._painted[1].get_rect(center=rect.center)
        canvas.surface.blit(self._painted[1], place)
        frame(canvas, place)


def frame(canvas: Canvas, rect: Rect) -> None:
    thickness = canvas.px(2)
    outer = rect.inflate(2 * thickness, 2 * thickness)
    shapes.plate(canvas.surface, outer, None, palette.EDGE, thickness, thickness)
