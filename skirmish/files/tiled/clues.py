"""What another game's map shows of where its characters walk, beyond its walls and water."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skirmish.board import Cell
from skirmish.files.tiled import marks
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.guesses import Guesses
from skirmish.files.tiled.legend import OVERHEAD, Legend
from skirmish.files.tiled.markers import objects_of
from skirmish.files.tiled.parsed import ParsedMap, ParsedObjectLayer, ParsedTileLayer
from skirmish.files.tiled.shapes import Coverage, Mask
from skirmish.files.typed.spelling import quoted

_WHOLE_MAP = 0.9  # A layer over so much of it is light or weather, and no roof.


@dataclass(frozen=True, eq=False)
class MapClues:
    """Each array is by row and column."""

    overhead: Mask  # under a roof or a treetop
    doubtful: Mask  # looks like water or like nothing, though no mark says so
    depths: NDArray[np.int32]  # how many tiles and objects are piled there
    floors: NDArray[np.uint32]  # the gid that is seen there
    actors: tuple[Cell, ...]  # where that game starts its characters
    inferred: tuple[str, ...]


def find_clues(parsed: ParsedMap, legend: Legend, guesses: Guesses, coverage: Coverage) -> MapClues:
    """`parsed` has had its editor's aids set apart."""
    floors = np.zeros((parsed.area.height, parsed.area.width), np.uint32)
    overhead, depths = np.zeros(floors.shape, np.bool_), np.zeros(floors.shape, np.int32)
    inferred = []
    for layer in parsed.layers:
        heading = layer.heading
        if not heading.visible or heading.editor_only:
            continue
        meaning = legend.of_layer(heading)
        hangs = meaning == OVERHEAD or (meaning is None and marks.is_overhead(heading))
        if isinstance(layer, ParsedObjectLayer):
            for thing in layer.objects:
                tile = parsed.tiles.get(thing.gid & TILE_BITS)
                if legend.of_object(thing, tile) == OVERHEAD or (hangs and (tile or meaning)):
                    overhead[coverage.cells(thing)] = True
                elif tile and thing.visible:
                    depths[coverage.cells(thing)] += 1
        elif isinstance(layer, ParsedTileLayer):
            gids = (np.array(layer.gids, np.uint32) & TILE_BITS)[layer.cells]
            filled = gids > 0
            tiles = (parsed.tiles.get(gid & TILE_BITS) for gid in layer.gids)
            told = [bool(tile and legend.of_tile(tile) == OVERHEAD) for tile in tiles]
            overhead |= np.array(told)[layer.cells]
            if hangs and (meaning or (floors.any() and filled.mean() < _WHOLE_MAP)):
                overhead |= filled
                if not meaning and filled.any():
                    inferred.append(f"Nobody starts under the layer {quoted(heading.name)}.")
                continue
            covers = np.array([guesses.covers(layer, gid) for gid in layer.gids])[layer.cells]
            np.copyto(floors, gids, where=filled & (covers | (floors == 0)))
            depths += filled
    looks = (
        (gid, guesses.swatches[gid]) for gid in parsed.tiles if not _is_told(parsed, legend, gid)
    )
    doubtful = np.isin(floors, [gid for gid, swatch in looks if swatch.is_blue or swatch.is_black])
    actors = tuple(
        parsed.tiling.cell_at(thing.on_ground.centre)
        for layer, thing in objects_of(parsed)
        if any(map(marks.is_actor, (thing.name, thing.kind, layer.heading.name)))
    )
    return MapClues(overhead, doubtful, depths, floors, actors, tuple(dict.fromkeys(inferred)))


def _is_told(parsed: ParsedMap, legend: Legend, gid: int) -> bool:
    return legend.of_tile(parsed.tiles[gid]) is not None
