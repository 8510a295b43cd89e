"""The cells that an object covers."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from skirmish.files.tiled.faults import MemoryBudget
from skirmish.files.tiled.parsed import Lengths, MapObject, ParsedMap
from skirmish.model.art import Point
from skirmish.model.tiling import within

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

_STEPS_PER_CELL = 4  # along a polyline
_STEP_BYTES = 256


class Coverage:
    """Finds the cells that objects cover, with a limit on the total work for one map."""

    def __init__(self, parsed: ParsedMap) -> None:
        self._tiling = parsed.tiling
        self._area = parsed.area
        self._allowance = MemoryBudget("the map's shapes", "Use fewer or simpler ones.")

    def cells(self, thing: MapObject) -> tuple[Indices, Indices]:
        """The rows and columns of the board's cells whose centres lie inside, in reading order.

        A polyline covers the cells that it runs through, and a shape too small to hold any
        centre covers the cell of its own.
        """
        thing = thing.on_ground
        if thing.shape == "polyline":
            return self._cells_at(self._along(thing))
        rows, columns = self._candidates(thing)
        inside = _holds(thing, *thing.in_shape(*self._tiling.centre(columns, rows)))
        return (rows[inside], columns[inside]) if inside.any() else self._cells_at([thing.centre])

    def _candidates(self, thing: MapObject) -> tuple[Indices, Indices]:
        (left, top), (width, height) = thing.corner, thing.size
        corners = [thing.on_map((x, y)) for x in (left, left + width) for y in (top, top + height)]
        xs, ys = zip(*corners, strict=True)
        across, down = self._tiling.span(min(xs), min(ys), max(xs), max(ys))
        across, down = within(across, self._area.width), within(down, self._area.height)
        self._allowance.spend(len(across) * len(down) * (len(thing.points) + 4))
        rows, columns = np.indices((len(down), len(across))).reshape(2, -1)
        return rows + down.start, columns + across.start

    def _along(self, thing: MapObject) -> list[Point]:
        corners = [thing.on_map(point) for point in thing.points]
        points = corners[:1]
        for start, end in pairwise(corners):
            cells = np.abs(np.subtract(end, start) / self._tiling.pitch).max()
            steps = int(cells * _STEPS_PER_CELL) + 2
            self._allowance.spend(steps * _STEP_BYTES)
            points += np.linspace(start, end, steps).tolist()
        return points

    def _cells_at(self, points: list[Point]) -> tuple[Indices, Indices]:
        found = {
            (row, column)
            for column, row in map(self._tiling.cell_at, points)
            if 0 <= column < self._area.width and 0 <= row < self._area.height
        }
        rows, columns = np.array(sorted(found), np.intp).reshape(-1, 2).T
        return rows, columns


def _holds(thing: MapObject, x: Lengths, y: Lengths) -> Mask:
    """Whether the shape contains each point, measured from its position before rotation."""
    if thing.shape == "polygon":
        return _in_polygon(thing.points, x, y)
    across, down = abs(thing.size[0]) / 2, abs(thing.size[1]) / 2
    x = x - thing.corner[0] - thing.size[0] / 2
    y = y - thing.corner[1] - thing.size[1] / 2
    inside: Mask = (-across <= x) & (x < across) & (-down <= y) & (y < down)
    if thing.shape == "ellipse":
        inside &= np.hypot(x * down, y * across) <= across * down
    elif thing.shape == "capsule":
        radius = min(across, down)
        beyond_x = np.maximum(np.abs(x) - (across - radius), 0)
        beyond_y = np.maximum(np.abs(y) - (down - radius), 0)
        inside &= np.hypot(beyond_x, beyond_y) <= radius
    return inside


def _in_polygon(points: tuple[Point, ...], x: Lengths, y: Lengths) -> Mask:
    """A point is inside if a ray to its right crosses an odd number of edges."""
    inside = np.zeros(x.shape, np.bool_)
    for (x1, y1), (x2, y2) in pairwise((*points, points[0])):
        if y1 != y2:
            to_the_left = ((y - y1) * (x2 - x1) - (x - x1) * (y2 - y1)) * np.sign(y2 - y1) > 0
            inside ^= ((y1 > y) != (y2 > y)) & to_the_left
    return inside
