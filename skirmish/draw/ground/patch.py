"""The part of a map that is being painted, and how the map's pixels fall on it."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from skirmish.model.art import Point, Tile

Numbers = NDArray[np.integer]
Blit = tuple[Surface, tuple[int, int]]


@dataclass
class Patch:
    """A painted part of the map. `box` is in the map's pixels divided by `shrink`."""

    box: Rect
    shrink: int = 1
    milliseconds: int = 0
    moving: set[Tile] = field(default_factory=set)  # the animated tiles in it, once painted

    def place(self, x: float, y: float) -> tuple[int, int]:
        """Where a point of the map falls on the patch."""
        return nearest(x / self.shrink) - self.box.x, nearest(y / self.shrink) - self.box.y

    def places(self, xs: Numbers, ys: Numbers) -> tuple[Numbers, Numbers]:
        """The same for many whole points at once."""
        return xs // self.shrink - self.box.x, ys // self.shrink - self.box.y

    def shrunk(self, size: Point, *, interlocking: bool = False) -> tuple[int, int]:
        """Rounded up, so that tiles overlap rather than part. Slanting edges need a pixel more."""
        bleed = interlocking and self.shrink > 1
        return math.ceil(size[0] / self.shrink) + bleed, math.ceil(size[1] / self.shrink) + bleed

    def edges(self, offset: Point = (0, 0)) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, in the pixels of a layer with that offset."""
        left, top = self.box.x * self.shrink - offset[0], self.box.y * self.shrink - offset[1]
        return left, top, left + self.box.w * self.shrink, top + self.box.h * self.shrink


def nearest(length: float) -> int:
    """Halves always round up: `round` would move one tile and not the next."""
    return math.floor(length + 0.5)
