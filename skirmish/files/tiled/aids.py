"""Pictures that another game's map holds only for its author, such as pink collision squares."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from skirmish.files.tiled import marks
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.guesses import Guesses
from skirmish.files.tiled.legend import MARKER, SCENERY, Legend
from skirmish.files.tiled.parsed import (
    MapObject,
    ParsedImageLayer,
    ParsedMap,
    ParsedObjectLayer,
    ParsedTileLayer,
)
from skirmish.files.tiled.swatches import Swatch
from skirmish.files.typed.spelling import quoted

FEW_TILES = (
    3  # A layer of markers needs no more, and one of real walls seldom makes do with so few.
)


class EditorAids:
    """Tells markers from real walls by their looks, since the same names serve for both."""

    def __init__(self, parsed: ParsedMap, legend: Legend, guesses: Guesses | None) -> None:
        """Without `guesses`, only the legend says what a marker is."""
        self._parsed, self._legend, self._guesses = parsed, legend, guesses
        self._sentences: dict[str, None] = {}
        self.set_apart = replace(parsed, layers=list(self._layers()))

    @property
    def inferred(self) -> list[str]:
        return list(self._sentences)

    def _layers(self) -> Iterator[ParsedTileLayer | ParsedImageLayer | ParsedObjectLayer]:
        """Marker tiles go on layers that only Tiled shows, and marker objects are hidden."""
        for layer in self._parsed.layers:
            if not layer.heading.visible or isinstance(layer, ParsedImageLayer):
                yield layer
            elif isinstance(layer, ParsedObjectLayer):
                yield replace(layer, objects=[self._object(layer, each) for each in layer.objects])
            else:
                yield from self._split(layer)

    def _split(self, layer: ParsedTileLayer) -> Iterator[ParsedTileLayer]:
        aids = [gid if gid and self._is_aid(layer, gid) else 0 for gid in layer.gids]
        art = [0 if aid else gid for aid, gid in zip(aids, layer.gids, strict=True)]
        yield replace(layer, gids=art)
        if any(aids):
            yield replace(layer, gids=aids, heading=replace(layer.heading, editor_only=True))

    def _is_aid(self, layer: ParsedTileLayer, gid: int) -> bool:
        tile, heading = self._parsed.tiles[gid & TILE_BITS], layer.heading
        meaning = self._legend.of_tile(tile) or self._legend.of_layer(heading)
        if meaning in (MARKER, SCENERY) or self._guesses is None:
            return meaning == MARKER
        swatch = self._swatch(gid)
        is_aid = marks.is_editor_aid(tile.tileset.node.get("name", "")) and (
            swatch.is_flat or swatch.is_translucent or _is_for_collisions(layer)
        )
        if _is_for_collisions(layer):
            is_aid |= swatch.is_garish or (swatch.is_translucent and swatch.is_flat)
            is_aid |= len(set(layer.gids) - {0}) <= FEW_TILES and (
                heading.opacity < 1 or swatch.is_translucent or self._lies_on_walls(layer)
            )
        elif marks.layer_terrain(heading) == marks.WALL:
            red, _, blue = swatch.colour
            is_pink = swatch.is_garish and blue > red / 2
            is_aid |= is_pink or (swatch.is_garish and swatch.is_translucent)
        if is_aid:
            self._sentences[f"The markers on the layer {quoted(heading.name)} are not drawn."] = (
                None
            )
        return is_aid

    def _object(self, layer: ParsedObjectLayer, thing: MapObject) -> MapObject:
        tile = self._parsed.tiles.get(thing.gid & TILE_BITS)
        if tile is None or not thing.visible:
            return thing
        meaning = self._legend.of_object(thing, tile) or self._legend.of_layer(layer.heading)
        is_aid = meaning == MARKER
        if self._guesses and meaning not in (MARKER, SCENERY):
            swatch = self._swatch(thing.gid)
            from_aids = marks.is_editor_aid(tile.tileset.label) and _is_for_collisions(layer)
            is_aid = (
                from_aids
                or marks.is_start(thing.name)
                or (
                    _is_collision_object(layer, thing)
                    and (swatch.is_garish or swatch.is_translucent or thing.gid in self._stand_ins)
                )
            )
            if is_aid:
                name = quoted(layer.heading.name)
                self._sentences[f"The markers on the layer {name} are not drawn."] = None
        return structs.replace(thing, visible=False) if is_aid else thing

    @cached_property
    def _stand_ins(self) -> set[int]:
        """The tiles of collision objects, if they are few and lie on what is drawn already."""
        things = [
            thing
            for layer in self._parsed.layers
            if isinstance(layer, ParsedObjectLayer)
            for thing in layer.objects
            if thing.gid and _is_collision_object(layer, thing)
        ]
        marked = np.zeros(self._beneath.shape, np.bool_)
        for column, row in (self._parsed.tiling.cell_at(t.on_ground.centre) for t in things):
            marked[max(row, 0) : max(row + 1, 0), max(column, 0) : max(column + 1, 0)] = True
        gids = {thing.gid for thing in things}
        return gids if len(gids) <= FEW_TILES and self._shows_already(marked) else set()

    def _lies_on_walls(self, layer: ParsedTileLayer) -> bool:
        return self._shows_already(np.array(layer.gids, np.bool_)[layer.cells])

    def _shows_already(self, marked: NDArray[np.bool_]) -> bool:
        """Whether the art under these cells differs from the ground, so that they need no picture.

        Cells with nothing under them count for neither.
        """
        under, around = self._beneath[marked], self._beneath[~marked]
        under, around = under[under > 0], around[around > 0]
        if not (len(under) and len(around)):
            return False
        gids, counts = np.unique(around, return_counts=True)
        common = gids[counts >= len(around) / 5].tolist()
        ground = [gid for gid in common if not self._swatch(gid).is_blue]
        return bool(np.isin(under, ground).mean() < 1 / 2)

    def _swatch(self, gid: int) -> Swatch:
        return self._guesses.swatches[gid & TILE_BITS] if self._guesses else Swatch()

    @cached_property
    def _beneath(self) -> NDArray[np.uint32]:
        """The topmost tile of each cell, leaving out the layers of collisions."""
        top = np.zeros((self._parsed.area.height, self._parsed.area.width), np.uint32)
        for layer in self._parsed.tile_layers:
            if layer.heading.visible and not _is_for_collisions(layer):
                gids = (np.array(layer.gids, np.uint32) & TILE_BITS)[layer.cells]
                np.copyto(top, gids, where=gids > 0)
        return top


def _is_for_collisions(layer: ParsedTileLayer | ParsedObjectLayer) -> bool:
    return any(map(marks.is_editor_aid, layer.heading.names))


def _is_collision_object(layer: ParsedObjectLayer, thing: MapObject) -> bool:
    return _is_for_collisions(layer) or any(map(marks.is_collision, (thing.name, thing.kind)))
