"""A framed picture of one moment of a battle."""

from pygame import Surface

from skirmish.draw import film
from skirmish.draw.palette import Palette
from skirmish.model.state import State
from skirmish.ui.framed import Framed


class Still(Framed):
    def __init__(self, state: State) -> None:
        self.state = state

    def paint(self, size: tuple[int, int], colours: Palette) -> Surface:
        return film.still(self.state, size, colours)
