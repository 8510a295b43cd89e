"""The terrain of each cell, from the layers over it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from skirmish.board import Board, Terrain
from skirmish.board.board import MAX_TERRAINS
from skirmish.errors import SkirmishError
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.collisions import Collisions
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.guesses import Finding, Guesses
from skirmish.files.tiled.legend import MARKER, OVERHEAD, SCENERY, Legend, is_guide, stated_terrain
from skirmish.files.tiled.markers import is_marker
from skirmish.files.tiled.marks import WALL, is_overhead
from skirmish.files.tiled.parsed import (
    MapObject,
    ParsedImageLayer,
    ParsedMap,
    ParsedObjectLayer,
    ParsedTileLayer,
    TileKind,
)
from skirmish.files.tiled.shapes import Coverage
from skirmish.files.tiled.sources import Sources
from skirmish.files.tiled.stated import StatedTerrains

VOID, OPEN = "void", "open"
_EMPTY, _BARE = 0, 1  # the first two of `findings`


class TerrainReader:
    """Reads terrain from the bottom layer up, so the topmost layer that sets a cell wins.

    Hidden layers are ignored, except those named for walls or named in the legend, because
    collision layers are usually hidden. Those override all the other layers.

    Once the board is made, `causes` holds for each cell an index into `findings`.
    """

    def __init__(
        self,
        parsed: ParsedMap,
        terrains: Mapping[str, Terrain],
        legend: Legend,
        guesses: Guesses,
        sources: Sources,
    ) -> None:
        self._parsed, self._terrains, self._legend = parsed, terrains, legend
        self._guesses, self._sources = guesses, sources
        self._stated = StatedTerrains(parsed, terrains, legend, sources)
        self.is_foreign = self._infers = not self._stated.are_ours
        self.causes = np.zeros((parsed.area.height, parsed.area.width), np.int32)
        self._numbers: dict[tuple[Finding, bool], int] = {}  # the flag: a door that its tile shows
        self._notes: list[str] = []

    @property
    def findings(self) -> list[Finding]:
        return [finding for finding, _ in self._numbers]

    @property
    def inferred(self) -> list[str]:
        """A sentence for each guess."""
        return [*dict.fromkeys(f.sentence for f in self.findings if f.is_guess), *self._notes]

    def board(self, coverage: Coverage) -> Board:
        self._lay_all(coverage)
        if self._infers and not self._has_ground():
            self._find_ground(coverage)
        if self._infers and not (self.inferred or self._legend):
            self._notes.append("No tile names a terrain, and nothing is marked as a wall.")
        for word, meaning, rows, columns in self._legend.boxes(self._parsed.area):
            finding = Finding(meaning, f"The legend says so of {word}.", is_guess=False)
            self.causes[rows, columns] = self._number(finding)
        codes: dict[Terrain, int] = {}
        coded = [codes.setdefault(self._terrain(*each), len(codes)) for each in self._numbers]
        if len(codes) > MAX_TERRAINS:
            raise SkirmishError(f"it has more than {MAX_TERRAINS} terrains. Use fewer.")
        cells, area = np.array(coded, np.uint8)[self.causes].tobytes(), self._parsed.area
        return Board(self._parsed.tiling.grid, area.width, area.height, tuple(codes), cells)

    def _terrain(self, finding: Finding, is_pictured: bool) -> Terrain:
        terrain = self._terrains[WALL if finding.meaning == MARKER else finding.meaning]
        return replace(terrain, pictured=True) if is_pictured else terrain

    def _number(self, finding: Finding, tile: TileKind | None = None) -> int:
        """`tile` is the one that shows this terrain, if any does."""
        is_door = bool(self._terrain(finding, False).door)
        is_pictured = bool(is_door and tile and tile.frames and not is_guide(tile.properties))
        return self._numbers.setdefault((finding, is_pictured), len(self._numbers))

    def _lay_all(self, coverage: Coverage) -> None:
        self.causes.fill(_EMPTY)
        self._numbers.clear()
        self._number(Finding(VOID, "There is no tile here.", is_guess=False))
        self._number(Finding(OPEN, "Nothing marks it as anything else.", is_guess=False))
        collisions = Collisions(self._parsed, coverage)
        for layer in sorted(self._parsed.layers, key=lambda layer: not layer.heading.visible):
            with at(layer.heading.place):
                if isinstance(layer, ParsedTileLayer):
                    self._lay_tiles(layer, collisions)
                elif isinstance(layer, ParsedObjectLayer):
                    self._lay_objects(layer, coverage, collisions)

    def _lay_tiles(self, layer: ParsedTileLayer, collisions: Collisions) -> None:
        of_layer = self._of_layer(layer)
        found = [self._of_tile(layer, gid, of_layer) if gid else None for gid in layer.gids]
        if layer.heading.visible:
            filled = np.array(layer.gids, np.bool_)[layer.cells]
            self.causes[filled & (self.causes == _EMPTY)] = _BARE
            self._bridge(layer)
        shown = self._parsed.tiles if layer.heading.visible else {}
        numbers, shaped = [0] * len(found), []
        for index, (finding, gid) in enumerate(zip(found, layer.gids, strict=True)):
            if finding and _is_guessed_wall(finding) and collisions.reaches_out(gid):
                shaped.append((index, self._number(finding)))
            elif finding:
                numbers[index] = self._number(finding, shown.get(gid & TILE_BITS))
        if any(numbers):
            said = np.array(numbers, np.int32)[layer.cells]
            self._set(said > 0, said[said > 0])
        for index, number in shaped:
            rows, columns = np.nonzero(layer.cells == index)
            self.causes[collisions.of_tiles(layer.gids[index], (rows, columns))] = number

    def _set(self, cells: Any, numbers: Any) -> None:
        """Water that is only a guess does not wash away a wall."""
        if self._infers:
            is_wall = np.array([finding.meaning == WALL for finding in self.findings])
            before = self.causes[cells]
            numbers = np.where(self._guessed_floors()[numbers] & is_wall[before], before, numbers)
        self.causes[cells] = numbers

    def _guessed_floors(self) -> Any:
        """For each finding, whether it is a guess at something that ground may be laid over."""
        return np.array([each.is_guess and each.meaning != WALL for each in self.findings])

    def _bridge(self, layer: ParsedTileLayer) -> None:
        """Many maps are water all over, with the land on higher layers."""
        floors = self._guessed_floors()
        if floors.any() and not is_overhead(layer.heading):
            covers = np.array([self._guesses.covers(layer, gid) for gid in layer.gids])
            self.causes[covers[layer.cells] & floors[self.causes]] = _BARE

    def _of_layer(self, layer: ParsedTileLayer | ParsedObjectLayer) -> Finding | None:
        if meaning := self._legend.of_layer(layer.heading):
            return _told(meaning, f"the {layer.heading.place}")
        return self._guesses.of_layer(layer) if self._infers else None

    def _of_tile(
        self, layer: ParsedTileLayer, gid: int, of_layer: Finding | None
    ) -> Finding | None:
        tile = self._parsed.tiles[gid & TILE_BITS]
        meaning = self._legend.of_tile(tile)
        if not (layer.heading.visible or of_layer):
            return None
        if meaning:
            return _as_terrain(_told(meaning, "this tile"))
        if of_layer and _is_guessed_wall(of_layer) and self._guesses.means_free(layer, gid):
            return None
        if of_layer and (not of_layer.is_guess or of_layer.meaning == WALL):
            return _as_terrain(of_layer)
        stated = stated_terrain(tile)
        is_ignored = stated in self._stated.ignored and not is_guide(tile.properties)
        if not is_ignored and (name := self._legend.terrain(stated)):
            return Finding(name, "Its tile names that terrain.", is_guess=False)
        guess = self._guesses.of_tile(gid) if self._infers else None
        return guess if guess and (_is_guessed_wall(guess) or not of_layer) else of_layer

    def _lay_objects(
        self, layer: ParsedObjectLayer, coverage: Coverage, collisions: Collisions
    ) -> None:
        of_layer = self._of_layer(layer)
        for thing in layer.objects:
            shown = layer.heading.visible and thing.visible
            tile = self._parsed.tiles.get(thing.gid & TILE_BITS) if shown else None
            if finding := self._of_object(thing, tile, of_layer, shown=shown):
                number = self._number(finding, tile)
                if _is_guessed_wall(finding):
                    self.causes[collisions.of_object(thing)] = number
                else:
                    self._set(coverage.cells(thing), number)

    def _of_object(
        self, thing: MapObject, tile: TileKind | None, of_layer: Finding | None, *, shown: bool
    ) -> Finding | None:
        if is_marker(thing):
            return None
        if meaning := self._legend.of_object(thing, tile):
            return _as_terrain(_told(meaning, "this object"))
        if of_layer:
            return _as_terrain(of_layer)
        if (
            tile
            and is_guide(tile.properties)
            and (name := self._legend.terrain(stated_terrain(tile)))
        ):
            return Finding(name, "A guide names that terrain.", is_guess=False)
        return self._guesses.of_object(thing, shown=shown) if self._infers else None

    def _has_ground(self) -> bool:
        passable = np.array([bool(self._terrain(*each).cost) for each in self._numbers])
        return bool(passable[self.causes].any())

    def _find_ground(self, coverage: Coverage) -> None:
        """Finds open ground on a map that shows none.

        Such a map draws only its walls, is made of pictures, or marks even its floors as walls.
        """
        empty = self.causes == _EMPTY
        if empty.all() and not any(map(_has_pictures, self._parsed.layers)):
            return
        if empty.any():
            sentence = "No tile can be stood on, so the cells without one are open."
            self.causes[empty] = self._number(Finding(OPEN, sentence))
        elif self.inferred:
            self._infers = False
            self._lay_all(coverage)
            self._notes.append("Every cell is marked as a wall, so the marks are ignored.")


def _told(meaning: str, what: str) -> Finding:
    return Finding(meaning, f"The legend says so of {what}.", is_guess=False)


def _as_terrain(finding: Finding) -> Finding | None:
    return None if finding.meaning in (SCENERY, OVERHEAD) else finding


def _is_guessed_wall(finding: Finding) -> bool:
    return finding.is_guess and finding.meaning == WALL


def _has_pictures(layer: ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer) -> bool:
    if isinstance(layer, ParsedObjectLayer):
        return any(thing.gid and not is_marker(thing) for thing in layer.objects)
    return isinstance(layer, ParsedImageLayer) and layer.names_image
