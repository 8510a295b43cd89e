"""The cells that collision shapes block, wherever their tile is laid and however it is turned."""

import math
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

import numpy as np
from msgspec import structs

from skirmish.board import HexGrid
from skirmish.files.tiled.attributes import number
from skirmish.files.tiled.cells import DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS, TURN_120, CellBox
from skirmish.files.tiled.faults import MemoryBudget, at
from skirmish.files.tiled.objects import corners_of
from skirmish.files.tiled.parsed import Lengths, MapObject, ParsedMap, TileKind
from skirmish.files.tiled.shapes import Coverage, Indices
from skirmish.model.art import Point

Cells = tuple[Indices, Indices]  # rows and columns
Outline = tuple[str, Lengths]  # "polygon" or "polyline", and its points

_MIDDLE = 1024  # an even column and row, far enough in that no edge cuts a tile's shapes
_ROUND = np.linspace(0, 2 * math.pi, 16, endpoint=False)
_CIRCLE = np.stack([np.cos(_ROUND), np.sin(_ROUND)], axis=1) / 2 + 0.5
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_SHAPE_BYTES = 1024


class Collisions:
    def __init__(self, parsed: ParsedMap, coverage: Coverage) -> None:
        self._parsed, self._coverage = parsed, coverage
        self._unbounded = Coverage(replace(parsed, area=CellBox(0, 0, 2 * _MIDDLE, 2 * _MIDDLE)))
        self._allowance = MemoryBudget("the map's collision shapes", "Use fewer or smaller ones.")
        self._outlines: dict[int, list[Outline]] = {}

    def reaches_out(self, gid: int) -> bool:
        """Whether the tile has shapes that may lie on other cells than its own.

        Among diamonds a tall tile's shapes trace its picture, and not the ground that it fills.
        """
        tile, parsed = self._parsed.tiles[gid & TILE_BITS], self._parsed
        if not tile.collides or tile.tileset.fills_cell or parsed.tiling.has_diamonds:
            return False
        overhangs = any(side > cell for side, cell in zip(tile.size, parsed.cell_size, strict=True))
        return overhangs or any(tile.tileset.offset)

    def of_tiles(self, gid: int, laid: Cells) -> Cells:
        """The cells that are blocked by a tile that `reaches_out`, laid on each of these."""
        rows, columns = laid
        found = []
        for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):  # hexes lie four ways
            alike = (rows % 2 == down) & (columns % 2 == across)
            if alike.any():
                steps = self._steps(gid, _MIDDLE + across, _MIDDLE + down)
                self._allowance.spend(steps.nbytes * int(alike.sum()))
                starts = np.stack([rows[alike], columns[alike]])
                found.append((starts[:, :, None] + steps[:, None, :]).reshape(2, -1))
        rows, columns = np.concatenate(found, axis=1)
        area = self._parsed.area
        inside = (rows >= 0) & (rows < area.height) & (columns >= 0) & (columns < area.width)
        return rows[inside], columns[inside]

    def of_object(self, thing: MapObject) -> Cells:
        """Those under its tile's shapes if there are any, and else those under the object."""
        tile = self._parsed.tiles.get(thing.gid & TILE_BITS)
        if not (tile and tile.collides) or self._parsed.tiling.has_diamonds:
            return self._blocked(thing, self._coverage)
        shapes = []
        for shape, points in self._shapes(thing.gid):
            within = _flipped(points / tile.size, thing.gid) * thing.size + thing.corner
            shapes.append(_as_object(shape, within, thing.position, thing.degrees))
        return _joined([self._blocked(shape, self._coverage) for shape in shapes])

    def _steps(self, gid: int, column: int, row: int) -> Indices:
        """How many rows and columns lie from a tile's cell to each one that it blocks."""
        tile, tiling = self._parsed.tiles[gid & TILE_BITS], self._parsed.tiling
        on_hexes = isinstance(tiling.grid, HexGrid)
        transposed = bool(gid & DIAGONAL) and not on_hexes
        width, height = tile.size[::-1] if transposed else tile.size
        (left, top), (right, down) = tiling.corner(column, row), tile.tileset.offset
        centre = (left + right + width / 2, top + down + self._parsed.cell_size[1] - height / 2)
        degrees = 60 * bool(gid & DIAGONAL) + 120 * bool(gid & TURN_120) if on_hexes else 0
        found = []
        for shape, points in self._shapes(gid):
            shares = (points / tile.size)[:, :: -1 if transposed else 1]
            about_centre = (_flipped(shares, gid) - 0.5) * (width, height)
            placed = _as_object(shape, about_centre, centre, degrees)
            found.append(self._blocked(placed, self._unbounded))
        rows, columns = _joined(found)
        return np.stack([rows - row, columns - column])

    def _blocked(self, thing: MapObject, coverage: Coverage) -> Cells:
        """A fence may be too thin to hold any cell's centre, so it blocks those along its line."""
        cells = coverage.cells(thing)
        cell, (left, top), (width, height) = min(self._parsed.cell_size), thing.corner, thing.size
        is_box = thing.shape == "rectangle" or _is_upright_box(thing)
        if not (is_box and min(width, height) < cell < max(width, height)) or thing.foot:
            return cells
        x, y = left + width / 2, top + height / 2
        reach = (max(width, height) - cell) / 2
        across, down = (reach, 0.0) if width > height else (0.0, reach)
        points = ((x - across, y - down), (x + across, y + down))
        line = coverage.cells(structs.replace(thing, shape="polyline", points=points))
        return _joined([cells, line])

    def _shapes(self, gid: int) -> list[Outline]:
        """In the pixels of the tile's own picture."""
        gid &= TILE_BITS
        if gid not in self._outlines:
            self._outlines[gid] = list(_outlines_of(self._parsed.tiles[gid], gid))
        self._allowance.spend(len(self._outlines[gid]) * _SHAPE_BYTES)
        return self._outlines[gid]


def _outlines_of(tile: TileKind, gid: int) -> Iterator[Outline]:
    with at(tile.place):
        for node in tile.tileset.tiles[gid - tile.tileset.first_gid].iterfind("objectgroup/object"):
            shape, points = _outline(node)
            turn = math.radians(number(node, "rotation"))
            cos, sin = math.cos(turn), math.sin(turn)
            yield shape, points @ ((cos, sin), (-sin, cos)) + (number(node, "x"), number(node, "y"))


def _outline(node: Element) -> Outline:
    for part in node:
        if part.tag in ("polygon", "polyline"):
            return part.tag, np.array(corners_of(part))
    unit = _SQUARE if node.find("ellipse") is None else _CIRCLE
    return "polygon", unit * (number(node, "width"), number(node, "height"))


def _flipped(shares: Lengths, gid: int) -> Lengths:
    return np.where((bool(gid & FLIP_X), bool(gid & FLIP_Y)), 1 - shares, shares)


def _as_object(shape: str, points: Lengths, position: Point, degrees: float) -> MapObject:
    points = points.round(6)
    (left, top), (width, height) = points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist()
    return MapObject(
        id=0,
        name="",
        kind="",
        properties={},
        shape=shape,
        position=position,
        corner=(left, top),
        size=(width, height),
        degrees=degrees,
        points=tuple((x, y) for x, y in points.tolist()),
        gid=0,
        visible=True,
        opacity=1,
    )


def _is_upright_box(thing: MapObject) -> bool:
    sides = (len(set(lengths)) <= 2 for lengths in zip(*thing.points, strict=True))
    return thing.shape == "polygon" and all(sides)


def _joined(parts: list[Cells]) -> Cells:
    rows, columns = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(columns)
