"""The lines between figures: who engages or strikes whom, and who has declared what."""

from collections.abc import Collection, Container, Mapping
from math import ceil, sqrt
from typing import NamedTuple

from pygame import Surface, Vector2

from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.strokes import pen_for
from skirmish.draw.overlays.traces import footprint
from skirmish.draw.palette import Colour, SideStyle
from skirmish.model.art import Point
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.systems import initiative_of

_BASE = 0.38  # of a cell: lines stop this short of a figure's middle
_STRIDE = 0.4  # of a cell
_SPLAY = 15  # degrees


class Links(NamedTuple):
    """They lie on the ground. Only a figure that means to go somewhere gets an arrow."""

    surface: Surface
    camera: Camera
    state: State
    points: Mapping[FigureId, Point]  # on the surface
    styles: Mapping[str, SideStyle]

    def engagements(self, pairs: Collection[tuple[FigureId, FigureId]]) -> None:
        """In the colour of the first of each pair, which engages the second."""
        for name, foe in pairs:
            if name not in self.points or foe not in self.points:  # it has bled out
                continue
            ends = self.points[name], self.points[foe]
            tail, tip = strokes.shortened(*ends, self._radius(name), self._radius(foe) * 1.4)
            if (foe, name) in pairs:  # they share one line, with a bar at each end
                tail = (tail[0] + tip[0]) / 2, (tail[1] + tip[1]) / 2
            strokes.tether(self.surface, self._colour(name), tail, tip, pen_for(self.camera) + 1)

    def footprints(self, attacker: FigureId, defender: FigureId) -> None:
        """Along the way that a blow's lunge takes. Neighbours have no ground between them."""
        if attacker not in self.points or defender not in self.points:
            return
        start, end = Vector2(self.points[attacker]), Vector2(self.points[defender])
        cell, (length, facing) = self.camera.cell, (end - start).as_polar()
        first, last = self._radius(attacker) + cell / 4, length - self._radius(defender) - cell / 8
        for step in range(ceil((last - first) / (cell * _STRIDE))):
            side = 1 if step % 2 else -1
            at = Vector2(first + step * cell * _STRIDE, cell * 0.13 * side)
            x, y = start + at.rotate(facing)
            strokes.put(self.surface, footprint(facing + _SPLAY * side, cell), (x, y))

    def intents(self, bold: Container[FigureId], *, only_bold: bool) -> None:
        """A dashed arrow for what each figure has declared and has yet to do."""
        camera, state = self.camera, self.state
        if not initiative_of(state.scenario.rules).declares_intents:
            return
        short = camera.cell * _BASE
        for name in filter(self.points.__contains__, state.waiting):
            figure, colour, start = state.figures[name], self._colour(name), self.points[name]
            if (intent := figure.turn.intent) is None:
                continue
            stands_out = name in bold or intent.target in bold
            if only_bold and not stands_out:
                continue
            if intent.cell:
                base = state.board.grid.footprint(intent.cell, figure.base)
                ends = strokes.shortened(
                    start, camera.project(camera.layout.middle(base)), short, 0
                )
            elif intent.target and intent.target in self.points:
                ends = strokes.shortened(start, self.points[intent.target], short, short)
            else:
                continue
            pen = pen_for(camera) + 1 + stands_out
            strokes.arrow(self.surface, colour, ends, pen, dashed=True)

    def _radius(self, name: FigureId) -> float:
        return sqrt(len(self.state.figures[name].cells)) * self.camera.cell * _BASE

    def _colour(self, name: FigureId) -> Colour:
        return self.styles[self.state.figures[name].side].text
