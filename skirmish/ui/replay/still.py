"""A framed picture of one moment of a battle."""

from pygame import Surface

from skirmish.draw.palette import Palette
from skirmish.draw.scene import Scene
from skirmish.model.state import State
from skirmish.ui.framed import Framed
from skirmish.ui.menus.pictures import tableau

_MARGIN = 2  # cells of ground round the figures, at most


class Still(Framed):
    def __init__(self, state: State) -> None:
        self.state = state

    def paint(self, size: tuple[int, int], colours: Palette) -> Surface:
        scene = Scene(self.state.scenario, colours, consult_rules=False)
        return tableau(scene, self.state, size, _MARGIN)
