"""Isometric ground that is built of blocks, whose tops lie above the cells that Tiled counts."""

import numpy as np
import pygame
from msgspec.structs import replace

from skirmish.draw.ground.stamps import Placing, Stamps
from skirmish.model.art import MapArt, Tile, TileLayer
from skirmish.model.tiling import Tiling

_COMMON = 0.1  # of the lowest layer's tiles
_MOST_MEASURED = 10  # tiles
_SAMPLES = (-0.35, -0.25, -0.15, 0.15, 0.25, 0.35)  # cell widths from a tile's middle
_ROUGHNESS = 0.2  # in cell heights: tufts, which make no block
_CROOKEDNESS = 0.1  # in cell heights: how far a top may stray from a diamond
_THICKEST = 3  # cell heights


def sunk(art: MapArt, depth: int) -> MapArt:
    """The art, moved down so that figures stand on its blocks and not before their sides."""
    layers = (replace(x, offset=(x.offset[0], x.offset[1] + depth)) for x in art.layers)
    return replace(art, layers=tuple(layers))


def thickness(art: MapArt, stamps: Stamps, tiling: Tiling, cells: int) -> int:
    """That of the lowest layer's commonest tile. 0 if a flat floor lies among the blocks."""
    ground = next((layer for layer in art.layers if isinstance(layer, TileLayer)), None)
    if ground is None or not tiling.has_diamonds:
        return 0
    counts = np.bincount(np.frombuffer(ground.unpacked(cells), "<u4"), minlength=2)[1:]
    often_first = np.argsort(-counts, kind="stable")[:_MOST_MEASURED]
    rises = {
        number: rise - ground.offset[1]
        for number in often_first.tolist()
        if counts[number] and (rise := _rise(art.tiles[number], stamps, tiling)) is not None
    }
    flat = sum(counts[n] for n, rise in rises.items() if rise <= _ROUGHNESS * tiling.height)
    if not rises or flat >= _COMMON * sum(counts[n] for n in rises):
        return 0
    return round(min(max(next(iter(rises.values())), 0), _THICKEST * tiling.height))


def _rise(tile: Tile, stamps: Stamps, tiling: Tiling) -> float | None:
    """How far a tile's top lies above its cell. None unless that top is a diamond."""
    stamp = None if tile.transposed else stamps.stamp(tile, Placing(tile.size), 0)
    if stamp is None or stamp.width < tiling.width * 2 * max(_SAMPLES) + 2:
        return None
    solid = pygame.surfarray.array_alpha(stamp) > 127
    top = tiling.height - stamp.height + tile.offset[1]  # from that of the cell's box
    rises = []
    for share in _SAMPLES:
        column = solid[int(stamp.width / 2 + share * tiling.width)]
        if not column.any():
            return None
        rises.append(abs(share) * tiling.height - top - column.argmax())
    return float(np.median(rises)) if np.ptp(rises) <= _CROOKEDNESS * tiling.height + 1 else None
