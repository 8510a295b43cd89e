"""The terrain of each cell, from the layers over it."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from skirmish.board import Board, Terrain
from skirmish.board.board import MAX_TERRAINS
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.tiled import legend as words
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.legend import Legend
from skirmish.files.tiled.markers import is_marker
from skirmish.files.tiled.parsed import (
    ParsedImageLayer,
    ParsedMap,
    ParsedObjectLayer,
    ParsedTileLayer,
    TileKind,
)
from skirmish.files.tiled.shapes import Coverage
from skirmish.files.tiled.sources import MAX_WARNINGS, Sources
from skirmish.files.typed.spelling import quoted

VOID, OPEN, WALL = "void", "open", "wall"
_UNSET = -1


class TerrainReader:
    """Reads terrain from the bottom layer up, so the topmost layer that sets a cell wins.

    Hidden layers are ignored, except those named for walls or named in the legend, because
    collision layers are usually hidden. Those override all the other layers.
    """

    def __init__(
        self, parsed: ParsedMap, terrains: Mapping[str, Terrain], legend: Legend, sources: Sources
    ) -> None:
        self.inferred: dict[str, None] = {}  # sentences
        self._parsed = parsed
        self._terrains = terrains
        self._legend = legend
        self._sources = sources
        self._codes = {terrains[VOID]: 0, terrains[OPEN]: 1}
        self._ignored: set[str] = set()  # built-in names that are another game's on this map
        self._cells = np.empty((parsed.area.height, parsed.area.width), np.int16)
        self.is_foreign = self._infers = not self._states_terrain()

    def board(self, coverage: Coverage) -> Board:
        self._lay_all(coverage)
        if self._infers and not self._has_ground():
            self._find_ground(coverage)
        if self._infers and not (self.inferred or self._legend):
            self._infer("No tile names a terrain, and nothing is marked as a wall.")
        for warning in self._legend.unused_entry_warnings():
            self._sources.warn(warning)
        terrains = tuple(self._codes)
        cells = np.where(self._cells == _UNSET, self._code(VOID), self._cells).astype(np.uint8)
        area = self._parsed.area
        return Board(self._parsed.tiling.grid, area.width, area.height, terrains, cells.tobytes())

    def _states_terrain(self) -> bool:
        """Whether any tile names a terrain. Refuses unknown names, unless they are another game's.

        They count as another game's when none looks like a typo, and either most names are unknown
        or the scenario has a legend. Then so do `COMMON_WORDS`, as they do when no other name is
        known.
        """
        stated: dict[str, tuple[ParsedTileLayer, int]] = {}
        meant: set[str] = set()
        for layer in self._parsed.tile_layers:
            for gid in filter(None, layer.gids if layer.heading.visible else ()):
                tile = self._parsed.tiles[gid & TILE_BITS]
                if (name := words.stated_terrain(tile)) and not words.is_guide(tile.properties):
                    meaning = self._legend.of_tile(tile)
                    stated.setdefault(meaning or name, (layer, gid))
                    meant.update([meaning] if meaning else [])
        unknown = [name for name in stated if self._legend.terrain(name) is None]
        typos = [name for name in unknown if self._legend.is_misspelt(name)]
        common = [name for name in stated if name not in meant and self._is_common_word(name)]
        doubtful = len(unknown) + len(common)
        complaints = [
            f"{self._place(*stated[name])}: {self._legend.unknown(name)}"
            " Or give it a meaning in a scenario's [legend]."
            for name in unknown[:MAX_WARNINGS]
        ]
        if typos or (unknown and 2 * doubtful <= len(stated) and not self._legend):
            raise SkirmishError("\n".join(complaints))
        if unknown or doubtful == len(stated):
            self._ignored = set(common)
            complaints += [
                f"{self._place(*stated[name])}: {quoted(name)} seems to be another game's word. To"
                f" use it, put {quoted(name)} = {quoted(name)} in a scenario's [legend]."
                for name in common
            ]
        for complaint in complaints:
            self._sources.warn(f"{complaint} Until then it counts for nothing.")
        return doubtful < len(stated)

    def _is_common_word(self, name: str) -> bool:
        """A scenario's own terrain of such a name is surely meant."""
        known = self._legend.terrain(name) or ""
        return known in words.COMMON_WORDS and self._terrains[known] is catalogue.terrains()[known]

    def _place(self, layer: ParsedTileLayer, gid: int) -> str:
        (column, row), tile = layer.first_cell(gid), self._parsed.tiles[gid & TILE_BITS]
        return f"{layer.heading.place}, cell [{column}, {row}] ({tile.place})"

    def _lay_all(self, coverage: Coverage) -> None:
        self._cells.fill(_UNSET)
        for layer in sorted(self._parsed.layers, key=lambda layer: not layer.heading.visible):
            with at(layer.heading.place):
                if isinstance(layer, ParsedTileLayer):
                    self._lay_tiles(layer)
                elif isinstance(layer, ParsedObjectLayer):
                    self._lay_objects(layer, coverage)

    def _lay_tiles(self, layer: ParsedTileLayer) -> None:
        named = self._layer_meaning(layer)
        names = [self._tile_terrain(layer, gid, named) if gid else None for gid in layer.gids]
        if layer.heading.visible:
            filled = np.array(layer.gids, np.bool_)[layer.cells]
            self._cells[filled & (self._cells == _UNSET)] = self._code(OPEN)
        if any(names):
            shown = self._parsed.tiles if layer.heading.visible else {}
            codes = [
                self._code(name, shown.get(gid & TILE_BITS)) if name else _UNSET
                for name, gid in zip(names, layer.gids, strict=True)
            ]
            said = np.array(codes, np.int16)[layer.cells]
            np.copyto(self._cells, said, where=said != _UNSET)

    def _tile_terrain(self, layer: ParsedTileLayer, gid: int, named: str | None) -> str | None:
        tile = self._parsed.tiles[gid & TILE_BITS]
        meaning = self._legend.of_tile(tile)
        if not (layer.heading.visible or named):
            return None
        stated = words.stated_terrain(tile)
        if stated in self._ignored and not words.is_guide(tile.properties):
            stated = ""
        if name := meaning or named or self._legend.terrain(stated):
            return name
        if self._infers and (mark := words.tile_mark(tile)):
            self._infer(f"Tiles {mark} are walls.")
            return WALL
        return None

    def _lay_objects(self, layer: ParsedObjectLayer, coverage: Coverage) -> None:
        named = self._layer_meaning(layer)
        for thing in layer.objects:
            if is_marker(thing):
                continue
            name = self._legend.meaning(words.legend_words(thing.kind, thing.properties)) or named
            shown = layer.heading.visible and thing.visible
            tile = self._parsed.tiles.get(thing.gid & TILE_BITS) if shown else None
            if name is None and tile and words.is_guide(tile.properties):
                name = self._legend.terrain(words.stated_terrain(tile))
            if name is None and self._infers and shown:
                if mark := words.wall_property(thing.properties):
                    name = WALL
                    self._infer(f"Objects whose `{mark}` property is true are walls.")
                elif tile and (mark := words.tile_mark(tile)):
                    name = WALL
                    self._infer(f"Tile objects {mark} are walls.")
            if name:
                self._cells[coverage.cells(thing)] = self._code(name, tile)

    def _layer_meaning(self, layer: ParsedTileLayer | ParsedObjectLayer) -> str | None:
        heading = layer.heading
        meaning = self._legend.meaning(
            (*heading.names, *words.legend_words("", heading.properties))
        )
        is_empty = not (any(layer.gids) if isinstance(layer, ParsedTileLayer) else layer.objects)
        if meaning or is_empty or not (self._infers and words.is_wall_layer(heading)):
            return meaning
        self._infer(f"Everything on the layer {quoted(heading.name)} is a wall.")
        return WALL

    def _has_ground(self) -> bool:
        passable = (code for terrain, code in self._codes.items() if terrain.cost)
        return any((self._cells == code).any() for code in passable)

    def _find_ground(self, coverage: Coverage) -> None:
        """Finds open ground on a map that shows none.

        Such a map draws only its walls, is made of pictures, or marks even its floors as walls.
        """
        empty = self._cells == _UNSET
        if empty.all() and not any(map(_has_pictures, self._parsed.layers)):
            return
        if empty.any():
            self._cells[empty] = self._code(OPEN)
            self._infer("No tile can be stood on, so the cells without one are open.")
        elif self.inferred:
            self._infers = False
            self._lay_all(coverage)
            self.inferred = {"Every cell is marked as a wall, so the marks are ignored.": None}

    def _code(self, name: str, tile: TileKind | None = None) -> int:
        """`tile` is the one that shows this terrain, if any does."""
        terrain = self._terrains[name]
        if terrain.door and tile and tile.frames and not words.is_guide(tile.properties):
            terrain = replace(terrain, pictured=True)
        if terrain not in self._codes and len(self._codes) == MAX_TERRAINS:
            raise SkirmishError(f"it has more than {MAX_TERRAINS} terrains. Use fewer.")
        return self._codes.setdefault(terrain, len(self._codes))

    def _infer(self, sentence: str) -> None:
        self.inferred[sentence] = None


def _has_pictures(layer: ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer) -> bool:
    if isinstance(layer, ParsedObjectLayer):
        return any(thing.gid and not is_marker(thing) for thing in layer.objects)
    return isinstance(layer, ParsedImageLayer) and layer.names_image
