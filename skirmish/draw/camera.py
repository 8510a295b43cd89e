"""Which part of the board shows, and how large."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import ceil, copysign, dist
from typing import TypeVar

from pygame import Rect

from skirmish.board import Cell
from skirmish.draw.geometry import CELL, Layout
from skirmish.model.art import Point

K = TypeVar("K")

SMALLEST_CELL, LARGEST_CELL = 8, 256  # in pixels
# In cells: room round a fitted board, for the heads and weapons that stand out over its edge.
_BORDER = 0.35
_ROOM_ROUND_FIGURES = 2
_NEAR_ENOUGH = 2  # pixels


@dataclass
class Camera:
    """Points are measured from the top left of a view of `size` pixels."""

    layout: Layout
    size: tuple[int, int] = (1, 1)
    zoom: float = 1.0
    scroll: Point = (0, 0)

    @property
    def cell(self) -> int:
        """The pixels between neighbouring cells."""
        return max(round(CELL * self.zoom), 1)

    @property
    def origin(self) -> tuple[int, int]:
        """The scroll in whole pixels, so that figures keep still on the ground."""
        return round(self.scroll[0]), round(self.scroll[1])

    def project(self, world: Point) -> Point:
        (x, y), (left, top) = world, self.scroll
        return x * self.zoom - round(left), y * self.zoom - round(top)

    def project_all(self, places: Mapping[K, Point]) -> dict[K, Point]:
        (left, top), zoom = self.origin, self.zoom
        return {key: (x * zoom - left, y * zoom - top) for key, (x, y) in places.items()}

    def world(self, point: Point) -> Point:
        return (point[0] + self.scroll[0]) / self.zoom, (point[1] + self.scroll[1]) / self.zoom

    def centre(self, cell: Cell) -> Point:
        return self.project(self.layout.centre(cell))

    def cell_at(self, point: Point) -> Cell:
        """It may be off the board."""
        return self.layout.cell_at(self.world(point))

    def in_view(self, margin: float = 1) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the view in the world, widened by `margin` cells."""
        (left, top), (right, bottom) = self.world((0, 0)), self.world(self.size)
        extra = margin * CELL
        return left - extra, top - extra, right + extra, bottom + extra

    @property
    def middle(self) -> Point:
        """The point of the world in the middle of the view."""
        return self.world((self.size[0] / 2, self.size[1] / 2))

    def board_in_view(self) -> Rect:
        """The part of the view that the board covers; all of it, if the board is out of sight."""
        board = Rect(self.project((0, 0)), [side * self.zoom for side in self.layout.size])
        view = Rect((0, 0), self.size)
        return board.clip(view) or view

    def fit(
        self,
        size: tuple[int, int],
        cells: Collection[Cell] = (),
        least: float = 0,
        most: float = LARGEST_CELL,
    ) -> None:
        """Shows the whole board or the ground round `cells`, within limits of pixels a cell."""
        self.size = size
        left, top, right, bottom = self._box(cells, _ROOM_ROUND_FIGURES)
        zoom = min(size[0] / (right - left), size[1] / (bottom - top))
        pixels = min(max(zoom * CELL, least), most)
        self.zoom = (int(pixels) or pixels) / CELL
        self.look_at(((left + right) / 2, (top + bottom) / 2))
        x, y = map(self._within_board, self.scroll, size, self.layout.size)
        self.scroll = x, y

    def glide_to(self, aim: "Camera", share: float) -> bool:
        """Goes a share of the way to another camera's view, and says whether it has arrived."""
        (x, y), (to_x, to_y), growth = self.middle, aim.middle, aim.cell - self.cell
        if abs(growth) <= 1 and dist((x, y), (to_x, to_y)) * self.zoom < _NEAR_ENOUGH:
            self.zoom, self.scroll = aim.zoom, aim.scroll
            return True
        if growth:
            self.zoom = (self.cell + copysign(ceil(abs(growth) * share), growth)) / CELL
        self.look_at((x + (to_x - x) * share, y + (to_y - y) * share))
        return False

    def look_at(self, world: Point) -> None:
        width, height = self.size
        self.scroll = (world[0] * self.zoom - width / 2, world[1] * self.zoom - height / 2)

    def pan(self, across: float, down: float) -> None:
        """Moves the view by some pixels. Its middle never leaves the board."""
        x, y = self.world((self.size[0] / 2 + across, self.size[1] / 2 + down))
        width, height = self.layout.size
        self.look_at((min(max(x, 0), width), min(max(y, 0), height)))

    def bring_in(self, cells: Collection[Cell], room: float) -> None:
        """Pans just far enough to show them with `room` cells to spare, or else their middle.

        It does not leave the board to make that room.
        """
        left, top, right, bottom = (edge * self.zoom for edge in self._box(cells, room + 0.5))
        wanted = Rect(left, top, right - left, bottom - top)
        view = Rect(self.origin, self.size)
        shown = wanted.clamp(view)
        self.pan(wanted.left - shown.left, wanted.top - shown.top)

    def zoom_by(self, factor: float, about: Point) -> None:
        """Keeps still what lies under `about`."""
        x, y = self.world(about)
        self.zoom = min(max(round(self.cell * factor), SMALLEST_CELL), LARGEST_CELL) / CELL
        self.scroll = (x * self.zoom - about[0], y * self.zoom - about[1])
        self.pan(0, 0)

    def _within_board(self, scroll: float, view: int, board: float) -> float:
        """Along one axis: centred if the board fits, and else showing as little table as may be."""
        spare, border = board * self.zoom - view, _BORDER * self.cell
        return spare / 2 if spare <= -2 * border else min(max(scroll, -border), spare + border)

    def _box(self, cells: Iterable[Cell], spare: float) -> tuple[float, float, float, float]:
        (width, height), border = self.layout.size, _BORDER * CELL
        centres = [self.layout.centre(cell) for cell in cells]
        if not centres:
            return -border, -border, width + border, height + border
        xs, ys = zip(*centres, strict=True)
        room = spare * CELL
        return (
            max(min(xs) - room, -border),
            max(min(ys) - room, -border),
            min(max(xs) + room, width + border),
            min(max(ys) + room, height + border),
        )
