"""From a Tiled map to a board, its art and its markers."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from skirmish.board import Board, Terrain
from skirmish.errors import SkirmishError
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.heights import HeightReader
from skirmish.files.tiled.legend import Legend
from skirmish.files.tiled.looks import map_art
from skirmish.files.tiled.markers import EVENT, PRIZE, SPAWN, ZONE, Marker, find_markers
from skirmish.files.tiled.misspellings import typo_warnings
from skirmish.files.tiled.normalise import normalise
from skirmish.files.tiled.parsed import ParsedMap
from skirmish.files.tiled.parsing import parse
from skirmish.files.tiled.properties import Properties
from skirmish.files.tiled.shapes import Coverage
from skirmish.files.tiled.sources import Sources
from skirmish.files.tiled.terrain import TerrainReader
from skirmish.model.art import MapArt


class TiledBoard(Struct, frozen=True):
    board: Board
    art: MapArt
    spawns: tuple[Marker, ...]
    zones: tuple[Marker, ...]
    properties: Properties  # the map's own
    warnings: tuple[str, ...]
    inferred: tuple[str, ...]  # sentences on how walls were found, where no tile names a terrain
    events: tuple[Marker, ...] = ()
    prizes: tuple[Marker, ...] = ()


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
    sources = Sources({} if content is None else {path: content})
    with at(str(path)):
        meanings = Legend(legend or {}, terrains)
        parsed = parse(normalise(path, sources))
        _check_tiles(parsed, sources)
        coverage = Coverage(parsed)
        ground = TerrainReader(parsed, terrains, meanings, sources)
        board = ground.board(coverage)
        heights = HeightReader(parsed, meanings, sources)
        board = heights.raised(board, coverage, foreign=ground.is_foreign)
        for typo in typo_warnings(parsed, meanings):
            sources.warn(typo)
        art = map_art(parsed)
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
            inferred=tuple(ground.inferred),
        )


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
