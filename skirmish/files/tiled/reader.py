"""From a Tiled map to a board, its art and its markers."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, structs

from skirmish.board import Board, Terrain
from skirmish.errors import SkirmishError
from skirmish.files.tiled.aids import EditorAids
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.clues import MapClues, find_clues
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.guesses import Finding, Guesses
from skirmish.files.tiled.heights import HeightReader
from skirmish.files.tiled.legend import Legend
from skirmish.files.tiled.looks import map_art
from skirmish.files.tiled.markers import EVENT, PRIZE, SPAWN, ZONE, Marker, find_markers
from skirmish.files.tiled.misspellings import typo_warnings
from skirmish.files.tiled.normalise import normalise
from skirmish.files.tiled.parsed import MapObject, ParsedMap, ParsedObjectLayer, TileKind
from skirmish.files.tiled.parsing import parse
from skirmish.files.tiled.parts import MapParts
from skirmish.files.tiled.projects import TiledProject
from skirmish.files.tiled.properties import Properties, overlaid
from skirmish.files.tiled.shapes import Coverage
from skirmish.files.tiled.sources import Sources
from skirmish.files.tiled.terrain import TerrainReader
from skirmish.model.art import MapArt

Classed = TypeVar("Classed", TileKind, MapObject)


class TiledBoard(Struct, frozen=True):
    board: Board
    art: MapArt
    spawns: tuple[Marker, ...]
    zones: tuple[Marker, ...]
    properties: Properties  # the map's own
    warnings: tuple[str, ...]
    inferred: tuple[str, ...]  # sentences on what was guessed, where no tile names a terrain
    events: tuple[Marker, ...] = ()
    prizes: tuple[Marker, ...] = ()
    findings: tuple[Finding, ...] = ()
    # Only a map that was made for another game has these two.
    causes: bytes = b""  # for each cell, row after row, a 32-bit index into `findings`
    clues: MapClues | None = None


def read_map(
    path: Path,
    *,
    terrains: Mapping[str, Terrain],
    legend: Mapping[str, str] | None = None,
    content: bytes | None = None,
) -> TiledBoard:
    """Reads a map in any of Tiled's forms, or raises a SkirmishError that starts with its path.

    `terrains` must include `open`, `wall` and `void`. `legend` leads from the map's own layer
    names, classes and property values to the names of terrains. `content` stands for the file at
    `path`, which then need not exist.
    """
    return OpenedMap(path, content).read(terrains, legend or {})


class OpenedMap:
    """A map whose files have been read, which may be given one legend after another."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = path
        self._sources = Sources({} if content is None else {path: content})
        with at(str(path)):
            self._parsed = _with_defaults(
                parse(normalise(path, self._sources)), self._sources.project
            )
            _check_tiles(self._parsed, self._sources)
        self._guesses = Guesses(self._parsed)
        self.parts = MapParts(self._parsed)

    def read(self, terrains: Mapping[str, Terrain], legend: Mapping[str, str]) -> TiledBoard:
        with at(str(self.path)):
            return self._read(terrains, Legend(legend, terrains), self._sources.fork())

    def _read(
        self, terrains: Mapping[str, Terrain], legend: Legend, sources: Sources
    ) -> TiledBoard:
        parsed, guesses, coverage = self._parsed, self._guesses, Coverage(self._parsed)
        ground = TerrainReader(parsed, terrains, legend, guesses, sources)
        board, is_foreign = ground.board(coverage), ground.is_foreign
        board = HeightReader(parsed, legend, sources).raised(board, coverage, foreign=is_foreign)
        aids = EditorAids(parsed, legend, guesses if is_foreign else None)
        clues = find_clues(aids.set_apart, legend, guesses, coverage) if is_foreign else None
        for warning in (*legend.unused_entry_warnings(), *typo_warnings(parsed, legend)):
            sources.warn(warning)
        art = map_art(aids.set_apart)
        art.validate(board.width, board.height)  # or a battle on it would save, but never load
        return TiledBoard(
            board=board,
            art=art,
            spawns=tuple(find_markers(parsed, SPAWN, coverage)),
            zones=tuple(find_markers(parsed, ZONE, coverage)),
            events=tuple(find_markers(parsed, EVENT, coverage)),
            prizes=tuple(find_markers(parsed, PRIZE, coverage)),
            properties=parsed.properties,
            warnings=sources.warnings,
            inferred=(*ground.inferred, *aids.inferred, *(clues.inferred if clues else ())),
            findings=tuple(ground.findings),
            causes=ground.causes.tobytes() if is_foreign else b"",
            clues=clues,
        )


def _with_defaults(parsed: ParsedMap, project: TiledProject) -> ParsedMap:
    def filled(thing: Classed, use: str) -> Classed:
        defaults = project.defaults(thing.kind, use)
        if not defaults:
            return thing
        return structs.replace(thing, properties=overlaid(defaults, thing.properties))

    tiles = {gid: filled(tile, "tile") for gid, tile in parsed.tiles.items()}
    layers = [
        replace(layer, objects=[filled(thing, "object") for thing in layer.objects])
        if isinstance(layer, ParsedObjectLayer)
        else layer
        for layer in parsed.layers
    ]
    return replace(parsed, tiles=tiles, layers=layers)


def _check_tiles(parsed: ParsedMap, sources: Sources) -> None:
    """Refuses a tile that has no tileset. Like Tiled, it allows one that its tileset lacks."""
    for layer in parsed.tile_layers:
        for gid in filter(None, layer.gids):
            tile = parsed.tiles.get(gid & TILE_BITS)
            if tile is not None and (tile.frames or tile.tileset.lacks_images):
                continue
            column, row = layer.first_cell(gid)
            place = f"{layer.heading.place}, cell [{column}, {row}]"
            if tile is None:
                raise SkirmishError(
                    f"{place}: tile {gid & TILE_BITS} is in no tileset. Add its tileset to the map"
                    " in Tiled."
                )
            sources.warn(
                f"{place} ({tile.place}): the tileset has no such picture, so the game paints the"
                " terrain itself. Paint over it in Tiled."
            )
            break  # one such tile a layer is enough to go on
