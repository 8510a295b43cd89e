"""Warnings for a class or property that is nearly one of the game's, and so does nothing."""

import re
from collections.abc import Iterator

from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.legend import Legend, stated_terrain
from skirmish.files.tiled.markers import (
    EVENT,
    SPAWN,
    ZONE,
    has_a_script,
    is_marker,
    objects_of,
    place_of,
)
from skirmish.files.tiled.parsed import MapObject, ParsedMap
from skirmish.files.tiled.properties import look_up, plain
from skirmish.files.typed.spelling import intended_word, quoted

_NO_LETTER = re.compile(r"[\W_]")


def typo_warnings(parsed: ParsedMap, legend: Legend) -> Iterator[str]:
    """Warnings for misspelt classes and properties.

    Similar spelling is not enough, since another game's map may use `spawner` or `terrain_id`. Each
    warning needs a second sign that the word was meant for this game.
    """
    yield from _of_classes(parsed)
    yield from _of_terrain_properties(parsed, legend)


def _of_classes(parsed: ParsedMap) -> Iterator[str]:
    for layer, thing in objects_of(parsed):
        if thing.kind and not is_marker(thing) and (meant := _class_meant(thing)):
            yield (
                f"{place_of(parsed, layer, thing)}: the class {quoted(thing.kind)} means nothing to"
                f" the game, so this object is not used. Make its class {quoted(meant)}."
            )


def _class_meant(thing: MapObject) -> str | None:
    """The marker class that the object's class is a typo of, if any.

    It must have the same letters in any order, or be spelt similarly and have a marker's property.
    """
    letters = sorted(_NO_LETTER.sub("", plain(thing.kind)))
    for kind in (SPAWN, ZONE):
        if letters == sorted(kind):
            return kind
    if any(look_up(thing.properties, name) for name in ("side", "profile", "objective")):
        return intended_word(thing.kind, (SPAWN, ZONE))
    return intended_word(thing.kind, [EVENT]) if has_a_script(thing) else None


def _of_terrain_properties(parsed: ParsedMap, legend: Legend) -> Iterator[str]:
    """Warns of tiles that name a terrain in a property that looks like a typo of `terrain`."""
    seen: set[int] = set()
    for layer in parsed.tile_layers:
        for gid in filter(None, layer.gids if layer.heading.visible else ()):
            tile = parsed.tiles[gid & TILE_BITS]
            if gid & TILE_BITS in seen or stated_terrain(tile) or legend.of_tile(tile):
                continue
            seen.add(gid & TILE_BITS)
            for name, value in tile.properties.items():
                if legend.terrain(str(value)) and intended_word(name, ["terrain"]):
                    column, row = layer.first_cell(gid)
                    yield (
                        f"{layer.heading.place}, cell [{column}, {row}] ({tile.place}): the"
                        f' property {quoted(name)} is not used. Rename it "terrain" in the tileset.'
                    )
