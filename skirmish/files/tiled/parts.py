"""The layers, tiles and objects of a map as a person would point at them, for a legend."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skirmish.board import Cell
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.legend import layer_word, object_word
from skirmish.files.tiled.markers import is_marker, objects_of
from skirmish.files.tiled.parsed import MapObject, ParsedMap, ParsedObjectLayer, ParsedTileLayer
from skirmish.files.tiled.shapes import Coverage, Mask
from skirmish.files.typed.spelling import printable


@dataclass(frozen=True)
class MapPart:
    word: str  # by which a legend knows it
    label: str


class MapParts:
    def __init__(self, parsed: ParsedMap) -> None:
        self._parsed = parsed

    @cached_property
    def layers(self) -> list[MapPart]:
        """Those that hold anything, the topmost first. Layers of one name count as one."""
        filled = (
            layer
            for layer in reversed(self._parsed.layers)
            if (isinstance(layer, ParsedTileLayer) and any(layer.gids))
            or (isinstance(layer, ParsedObjectLayer) and layer.objects)
        )
        return list(dict.fromkeys(map(_layer_part, filled)))

    def at(self, cell: Cell) -> list[MapPart]:
        """The objects and tiles on a cell, the topmost first, each followed by its layer."""
        return list(dict.fromkeys(self._at(*cell)))

    def cells(self, part: MapPart) -> Mask:
        """Where it lies, by row and column."""
        found = np.zeros((self._parsed.area.height, self._parsed.area.width), np.bool_)
        for layer in self._parsed.tile_layers:
            is_layer = _layer_part(layer) == part
            alike = [
                bool(gid) and (is_layer or (layer.heading.visible and self._tile_part(gid) == part))
                for gid in layer.gids
            ]
            found |= np.array(alike)[layer.cells]
        for group, thing, cells in self._objects:
            if part in (_layer_part(group), self._object_part(thing)):
                found[cells] = True
        return found

    @cached_property
    def _objects(self) -> list[tuple[ParsedObjectLayer, MapObject, tuple[np.ndarray, np.ndarray]]]:
        coverage = Coverage(self._parsed)
        things = (each for each in objects_of(self._parsed) if not is_marker(each[1]))
        return [(layer, thing, coverage.cells(thing)) for layer, thing in things]

    def _at(self, column: int, row: int) -> Iterator[MapPart]:
        for group, thing, (rows, columns) in reversed(self._objects):
            if ((rows == row) & (columns == column)).any():
                yield from filter(None, (self._object_part(thing), _layer_part(group)))
        for layer in reversed(self._parsed.tile_layers):
            if gid := layer.gids[layer.cells[row, column]]:
                yield from [self._tile_part(gid)] if layer.heading.visible else []
                yield _layer_part(layer)

    def _tile_part(self, gid: int) -> MapPart:
        word = self._parsed.tiles[gid & TILE_BITS].word
        return MapPart(word, f"Tile: {word.partition('=')[2]}")

    def _object_part(self, thing: MapObject) -> MapPart | None:
        if name := printable(thing.name or thing.kind).strip():
            return MapPart(object_word(name), f"Objects: {name}")
        return self._tile_part(thing.gid) if thing.gid & TILE_BITS in self._parsed.tiles else None


def _layer_part(layer: ParsedTileLayer | ParsedObjectLayer) -> MapPart:
    return MapPart(layer_word(layer.heading.name), f"Layer: {printable(layer.heading.name)}")
