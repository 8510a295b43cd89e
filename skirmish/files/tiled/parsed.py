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


class TileKind(Struct, frozen=True):
    """One tile of a tileset. Its frames' images are indices into `ParsedMap.pictures`."""

    tileset: Tileset
    place: str
    kind: str
    properties: Properties
    collides: bool  # it has a collision shape
    frames: tuple[Frame, ...]  # none if its image is missing
    size: tuple[int, int]


class MapObject(Struct, frozen=True):
    """An object lies in a box with that `size`, and is turned about its `position`."""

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

    @property
    def centre(self) -> Point:
        return self.on_map((self.corner[0] + self.size[0] / 2, self.corner[1] + self.size[1] / 2))

    def on_map(self, point: Point) -> Point:
        """Where a point lies that is measured from the object's position before it is turned."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        x, y = point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
        # Rounded, so that a quarter turn cannot leave a point a hair short of a cell's edge.
        return round(self.position[0] + x, 6), round(self.position[1] + y, 6)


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
