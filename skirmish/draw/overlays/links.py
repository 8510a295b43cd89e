"""The lines between figures: who engages whom, and who has declared what."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pygame import Surface, Vector2

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.strokes import lettering, pen_for
from skirmish.draw.palette import Colour, SideStyle
from skirmish.model.art import Point
from skirmish.model.sheet import FigureId
from skirmish.model.state import State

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
        pen = pen_for(self.camera) + 1
        for name, foe in pairs:
            start, end = self.points[name], self.points[foe]
            if bold not in (name, foe) or start == end:
                strokes.line(self.surface, self._colour(name), start, end, pen / 2)
                continue
            # Each keeps to its own right, so that two who engage each other both show.
            aside = (Vector2(end) - start).normalize().rotate(90) * pen * 1.7
            ends = strokes.shortened(start, end, *[self.camera.cell * _BASE] * 2)
            lane = [(x + aside.x, y + aside.y) for x, y in ends]
            strokes.arrow(self.surface, self._colour(name), lane, pen)

    def intents(self, bold: FigureId | None) -> None:
        """A dashed arrow for what each figure has declared and has yet to do."""
        camera, state = self.camera, self.state
        if state.scenario.rules.initiative != "declared":
            return
        short = camera.cell * _BASE
        for name in state.waiting:
            figure, colour, start = state.figures[name], self._colour(name), self.points[name]
            if (intent := figure.turn.intent) is None:
                continue
            if intent.cell:
                base = state.scenario.board.grid.footprint(intent.cell, figure.base)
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
