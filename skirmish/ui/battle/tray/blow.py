"""A blow as far as it has been played, and its dice as they tumble."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import pygame
from pygame import Rect

from skirmish.draw import props
from skirmish.draw.overlays.strokes import put
from skirmish.draw.palette import SideStyle
from skirmish.model import events as e
from skirmish.model.dice import Purpose, Reading
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import columns

E = TypeVar("E", bound=e.Event)
_Animated = e.Aimed | e.AimShown | e.Defended | e.Rolled | e.Opposed | e.Contested | e.TableRead

_SETTLES_AT = 0.65  # of a roll's time
_TUMBLES = 7
_KEEPS_ONE = (Reading.LOWEST, Reading.MIDDLE, Reading.HIGHEST)


@dataclass(frozen=True)
class BlowSoFar:
    state: State
    events: Sequence[e.Event]
    styles: Mapping[str, SideStyle]
    current: e.Event | None
    progress: float

    @property
    def shows(self) -> object:
        """A cache key. It changes with time only while something on the tray moves."""
        share = self.progress if isinstance(self.current, _Animated) else 1
        settled = isinstance(self.current, e.Rolled) and self.settled(self.current)
        return self.state, self.events, settled or share

    def last(self, kind: type[E]) -> E | None:
        return next((event for event in reversed(self.events) if isinstance(event, kind)), None)

    def roll(self, purpose: Purpose) -> e.Rolled | None:
        rolls = (event for event in self.events if isinstance(event, e.Rolled))
        return next((roll for roll in rolls if roll.purpose is purpose), None)

    def share(self, event: _Animated | None) -> float:
        """How much of an event has been played, from 0 to 1."""
        return 0 if event is None else self.progress if event is self.current else 1

    def settled(self, roll: e.Rolled) -> bool:
        return self.share(roll) >= _SETTLES_AT

    def look(self, name: FigureId) -> SideStyle:
        return self.styles[self.state.figures[name].side]

    def dice(
        self, canvas: Canvas, rect: Rect, roll: e.Rolled, nudge: e.Nudged | None = None
    ) -> None:
        """Draws a roll's dice in a row. If only one is kept, they are sorted and it is lit."""
        faces, kept = list(roll.faces), None
        if roll.dice.reading in _KEEPS_ONE and len(faces) > 1:
            faces.sort()
            kept = _KEEPS_ONE.index(roll.dice.reading) * (len(faces) - 1) // 2
            faces[kept] = nudge.to if nudge else faces[kept]
        for place, box in enumerate(columns(rect, len(faces))):
            lit = None if kept is None else place == kept
            self.die(canvas, box, roll, faces[place], lit)

    def die(
        self, canvas: Canvas, box: Rect, roll: e.Rolled, face: int, lit: bool | None = None
    ) -> None:
        size, sides = min(box.size), roll.dice.sides
        if self.settled(roll):
            picture = props.die(sides, face, size, lit=lit is True, dim=lit is False)
            put(canvas.surface, picture, box.center)
            return
        left = 1 - self.share(roll) / _SETTLES_AT
        passing = (face + box.left + 5 * math.ceil(left * _TUMBLES)) % sides + 1
        picture = pygame.transform.rotozoom(props.die(sides, passing, size), 400 * left**2, 1)
        bounce = abs(math.sin(left * 2 * math.pi)) * left * size / 2
        put(canvas.surface, picture, (box.centerx, box.centery - bounce))
