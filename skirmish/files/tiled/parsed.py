"""A map once it has been read: what it holds, free of the form that it was saved in.

Cells count from the top left of the used area, and so do pixels.
"""

import math
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from skirmish.board import Cell
from skirmish.files.tiled.cells import CellBox
from skirmish.files.tiled.images import MapImage
from skirmish.files.tiled.layers import LayerHeader
from skirmish.files.tiled.properties import Properties
from skirmish.files.tiled.tilesets import Tileset
from skirmish.model.art import Colour, Frame, Order, Point
from skirmish.model.tiling import Tiling

Lengths = NDArray[np.float64]


class TileKind(Struct, frozen=True):
    """One tile of a tileset. Its frames' images are indices into `ParsedMap.pictures`."""

    tileset: Tileset
    place: str
    word: str  # by which a legend knows this very tile
    kind: str
    properties: Properties
    collides: bool  # it has a collision shape
    frames: tuple[Frame, ...]  # none if its image is missing
    size: tuple[int, int]


class MapObject(Struct, frozen=True):
    """An object lies in a box with that `size`, and is turned about its `position`.

    That position is in the picture's pixels. A shape on an isometric map lies on the ground, and is
    measured along the grid: `on_map` and `in_shape` lead from the one to the other.
    """

    id: int
    name: str
    kind: str
    properties: Properties
    shape: str
    position: Point
    corner: Point  # the top left of its box, from its position, before it is turned
    size: Point
    degrees: float
    points: tuple[Point, ...]  # of a polygon or polyline, from its position
    gid: int
    visible: bool
    opacity: float
    slant: float = 0  # for such a shape, a cell's width over its height
    foot: "MapObject | None" = None  # among diamonds, the ground that a tile object stands on

    @property
    def centre(self) -> Point:
        return self.on_map((self.corner[0] + self.size[0] / 2, self.corner[1] + self.size[1] / 2))

    @property
    def on_ground(self) -> "MapObject":
        """What it takes up of the board. Seen from a corner, a tree hides more than it fills."""
        return self.foot or self

    def on_map(self, point: Point) -> Point:
        """Where a point lies that is measured from the object's position before it is turned."""
        if self.slant:
            point = (point[0] - point[1]) * self.slant / 2, (point[0] + point[1]) / 2
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        x, y = point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
        # Rounded, so that a quarter turn cannot leave a point a hair short of a cell's edge.
        return round(self.position[0] + x, 6), round(self.position[1] + y, 6)

    def in_shape(self, x: Lengths, y: Lengths) -> tuple[Lengths, Lengths]:
        """The reverse of `on_map`, for many points at once."""
        x, y = x - self.position[0], y - self.position[1]
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        x, y = x * cos + y * sin, y * cos - x * sin
        if self.slant:
            x, y = y + x / self.slant, y - x / self.slant
        return x.round(6), y.round(6)


@dataclass(frozen=True)
class ParsedTileLayer:
    """A tile layer. The gid of a cell is `gids[cells[row, column]]`, and 0 when it is empty."""

    heading: LayerHeader
    gids: list[int]
    cells: NDArray[np.integer]

    def first_cell(self, gid: int) -> Cell:
        row, column = np.argwhere(self.cells == self.gids.index(gid))[0].tolist()
        return column, row


@dataclass(frozen=True)
class ParsedImageLayer:
    """An image layer."""

    heading: LayerHeader
    names_image: bool
    picture: int | None  # None if it names none, or that is missing
    corner: Point
    repeat_x: bool
    repeat_y: bool


@dataclass(frozen=True)
class ParsedObjectLayer:
    """An object layer. Its objects' positions include its offset."""

    heading: LayerHeader
    objects: list[MapObject]  # in file order
    top_down: bool  # drawn from top to bottom, and not in that order


@dataclass(frozen=True)
class ParsedMap:
    area: CellBox
    infinite: bool
    tiling: Tiling
    cell_size: tuple[int, int]
    hex_side: int
    order: Order
    background: Colour | None
    properties: Properties
    layers: list[
        ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer
    ]  # bottom first, hidden ones too
    tiles: dict[int, TileKind]  # those in use, by gid without flip bits
    pictures: list[MapImage]

    @property
    def tile_layers(self) -> list[ParsedTileLayer]:
        return [layer for layer in self.layers if isinstance(layer, ParsedTileLayer)]
