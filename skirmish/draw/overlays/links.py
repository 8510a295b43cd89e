"""The lines between figures: who engages or strikes whom, and who has declared what."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pygame import Surface

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.strokes import lettering, pen_for
from skirmish.draw.palette import Colour, SideStyle
from skirmish.model.art import Point
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.systems import initiative_of

_MOST_FINE_LINES = 16  # past this they tell nothing, and only the bold ones are drawn
_BASE = 0.38  # of a cell: lines stop this short of a figure's middle


class Links(NamedTuple):
    """Those of one figure are bold and the rest fine, or a melee would be a thicket of arrows."""

    surface: Surface
    camera: Camera
    state: State
    points: Mapping[FigureId, Point]  # on the surface
    styles: Mapping[str, SideStyle]

    def engagements(
        self, pairs: Iterable[tuple[FigureId, FigureId]], bold: FigureId | None
    ) -> None:
        """In the colour of the first of each pair, which engages the second."""
        pen, pairs = pen_for(self.camera) + 1, dict.fromkeys(pairs)
        for name, foe in pairs:
            start, end = self.points[name], self.points[foe]
            if bold not in (name, foe) or start == end:
                if len(pairs) <= _MOST_FINE_LINES:
                    strokes.line(self.surface, self._colour(name), start, end, pen / 2)
                continue
            tail, tip = strokes.shortened(start, end, *[self.camera.cell * _BASE] * 2)
            if (foe, name) in pairs:  # they share one line, with a head at each end
                tail = (tail[0] + tip[0]) / 2, (tail[1] + tip[1]) / 2
            strokes.arrow(self.surface, self._colour(name), [tail, tip], pen)

    def blow(self, attacker: FigureId, defender: FigureId) -> None:
        if attacker in self.points and defender in self.points:
            spans = [len(self.state.figures[name].cells) ** 0.5 for name in (attacker, defender)]
            first, last = (span * self.camera.cell * _BASE for span in spans)
            ends = strokes.shortened(self.points[attacker], self.points[defender], first, last)
            strokes.arrow(self.surface, palette.FOCUS, ends, pen_for(self.camera) + 2)

    def intents(self, bold: FigureId | None) -> None:
        """A dashed arrow for what each figure has declared and has yet to do."""
        camera, state = self.camera, self.state
        if not initiative_of(state.scenario.rules).declares_intents:
            return
        short = camera.cell * _BASE
        for name in state.waiting:
            figure, colour, start = state.figures[name], self._colour(name), self.points[name]
            if (intent := figure.turn.intent) is None:
                continue
            if intent.cell:
                base = state.board.grid.footprint(intent.cell, figure.base)
                ends = strokes.shortened(
                    start, camera.project(camera.layout.middle(base)), short, 0
                )
            elif intent.target and intent.target in self.points:
                ends = strokes.shortened(start, self.points[intent.target], short, short)
            else:
                holds = strokes.label("holds", lettering(camera) - 1, colour, palette.PANEL)
                strokes.put(self.surface, holds, (start[0], start[1] + camera.cell * 0.66))
                continue
            pen = pen_for(camera) + 1 + (bold in (name, intent.target))
            strokes.arrow(self.surface, colour, ends, pen, dashed=True)

    def _colour(self, name: FigureId) -> Colour:
        return self.styles[self.state.figures[name].side].text
