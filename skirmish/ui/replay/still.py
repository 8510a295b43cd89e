"""A framed picture of one moment of a battle."""

from pygame import Rect, Surface

from skirmish.draw import film
from skirmish.model.state import State
from skirmish.ui.canvas import Canvas
from skirmish.ui.menus.pictures import frame


class Still:
    """Painted again only for a new size or palette."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._painted: tuple[object, Surface] | None = None

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if not rect:
            return
        wanted = rect.size, canvas.palette
        if self._painted is None or self._painted[0] != wanted:
            self._painted = wanted, film.still(self.state, *wanted)
        place = self._painted[1].get_rect(center=rect.center)
        canvas.surface.blit(self._painted[1], place)
        frame(canvas, place)
