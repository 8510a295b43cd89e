"""What the layers, tiles and objects of another game's map probably are, and why."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from skirmish.files.tiled import marks
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.marks import WALL, Hint
from skirmish.files.tiled.parsed import MapObject, ParsedMap, ParsedObjectLayer, ParsedTileLayer
from skirmish.files.tiled.swatches import Swatch, swatches
from skirmish.files.tiled.tilesets import Tileset
from skirmish.files.typed.spelling import quoted

_SHAPED = Hint(WALL, "that have a collision shape")
_COVERING = 0.55  # of its box. A hex fills three quarters of it, and a lily far less
_COVERING_A_DIAMOND = 0.2  # which fills half of its box at most


class Finding(NamedTuple):
    """A terrain, or a word of the legend's such as `overhead`, with a sentence that says why."""

    meaning: str
    sentence: str
    is_guess: bool = True


class Guesses:
    def __init__(self, parsed: ParsedMap) -> None:
        self._parsed = parsed
        self._hints: dict[int, Hint | None] = {}
        self._painted: dict[int, dict[int, str]] = {}  # by a tileset's first gid

    @cached_property
    def swatches(self) -> defaultdict[int, Swatch]:
        return swatches(self._parsed)

    def covers(self, layer: ParsedTileLayer, gid: int) -> bool:
        """Whether the tile is ground or a bridge, which hides what is beneath it."""
        if not gid or layer.heading.opacity < 1 or layer.heading.blend != "normal":
            return False
        least = _COVERING_A_DIAMOND if self._parsed.tiling.has_diamonds else _COVERING
        return self.swatches[gid & TILE_BITS].filled >= least

    def of_layer(self, layer: ParsedTileLayer | ParsedObjectLayer) -> Finding | None:
        """Houses and trees are walls by their layer's name only if no collisions say otherwise."""
        heading = layer.heading
        terrain = marks.layer_terrain(heading)
        if terrain != WALL and not heading.visible:
            return None
        if terrain is None and marks.is_built(heading) and not self._has_collisions:
            terrain = WALL
        what = "a wall" if terrain == WALL else terrain
        sentence = f"Everything on the layer {quoted(heading.name)} is {what}."
        return Finding(terrain, sentence) if terrain else None

    def means_free(self, layer: ParsedTileLayer, gid: int) -> bool:
        """A collision layer with a tile on every cell has a blank or a green one for the ground."""
        if 0 in layer.gids or len(layer.gids) < 2:
            return False
        swatch = self.swatches[gid & TILE_BITS]
        red, green, blue = swatch.colour
        return swatch.is_blank or (swatch.is_flat and green > 2 * max(red, blue))

    def of_tile(self, gid: int) -> Finding | None:
        return _finding("Tiles", self._hint(gid & TILE_BITS))

    def of_object(self, thing: MapObject, *, shown: bool) -> Finding | None:
        """A point names a place and does not fill it. Collisions are often hidden on purpose.

        An object of another class may have any title, such as the event "Open wall".
        """
        if shown and (hint := marks.property_hint(thing.properties)):
            return _finding("Objects", hint)
        for how, name in (("of class", thing.kind), ("named", thing.name.rstrip("0123456789 _"))):
            counts = thing.shape != "point" and (shown or marks.is_collision(name))
            counts &= name == thing.kind or not thing.kind or len(marks.words_of(name)) == 1
            if counts and (terrain := marks.named_terrain(name)):
                return _finding("Objects", Hint(terrain, f"{how} {quoted(name)}"))
        if shown and thing.gid & TILE_BITS in self._parsed.tiles:
            return _finding("Tile objects", self._hint(thing.gid & TILE_BITS))
        return None

    @cached_property
    def _has_collisions(self) -> bool:
        names = (name for layer in self._parsed.layers for name in layer.heading.names)
        hints = map(self._hint, self._parsed.tiles)
        return any(map(marks.is_collision, names)) or any(h and h.terrain == WALL for h in hints)

    def _hint(self, gid: int) -> Hint | None:
        if gid not in self._hints:
            self._hints[gid] = next(self._all_hints(gid), None)
        return self._hints[gid]

    def _all_hints(self, gid: int) -> Iterator[Hint]:
        """The surest first."""
        tile = self._parsed.tiles[gid]
        tileset, number = tile.tileset, gid - tile.tileset.first_gid
        stated = marks.property_hint(tile.properties)
        if tile.collides and not (stated and stated.terrain in (WALL, None)):
            yield _SHAPED
        if stated and stated.terrain:
            yield stated
        name, painted = tileset.node.get("name", ""), self._painted_as(tileset).get(number, "")
        image = tileset.tiles[number].find("image") if number in tileset.tiles else None
        picture = "" if image is None else PurePosixPath(image.get("source", "")).stem
        for terrain, reason in (
            (marks.named_terrain(tile.kind), f"of class {quoted(tile.kind)}"),
            (
                marks.named_terrain(painted),
                f"that Tiled's terrain brush knows as {quoted(painted)}",
            ),
            (marks.named_terrain(picture), f"whose picture is named {quoted(picture)}"),
            (marks.tileset_terrain(name), f"of the tileset {quoted(name)}"),
        ):
            if terrain and not (stated and terrain == WALL):
                yield Hint(terrain, reason)

    def _painted_as(self, tileset: Tileset) -> dict[int, str]:
        if tileset.first_gid not in self._painted:
            self._painted[tileset.first_gid] = dict(_brush_names(tileset))
        return self._painted[tileset.first_gid]


def _finding(things: str, hint: Hint | None) -> Finding | None:
    if not (hint and hint.terrain):
        return None
    what = "walls" if hint.terrain == WALL else hint.terrain
    return Finding(hint.terrain, f"{things} {hint.reason} are {what}.")


def _brush_names(tileset: Tileset) -> Iterator[tuple[int, str]]:
    """Each tile that is mostly one of the terrains which Tiled's brush paints, with its name."""
    for brush in tileset.node.iterfind("wangsets/wangset"):
        names = {str(n): c.get("name", "") for n, c in enumerate(brush.iterfind("wangcolor"), 1)}
        for tile in brush.iterfind("wangtile"):
            parts = [part for part in tile.get("wangid", "").split(",")[:8] if part != "0"]
            number = tile.get("tileid", "")[:10]
            if number.isdecimal() and (name := names.get(_most_of(parts))):
                yield int(number), name
    # Before Tiled 1.5, a tile listed the terrain at each of its corners.
    listed = enumerate(tileset.node.iterfind("terraintypes/terrain"))
    names = {str(n): terrain.get("name", "") for n, terrain in listed}
    for index, tile in tileset.tiles.items() if names else ():
        if name := names.get(_most_of(tile.get("terrain", "").split(",")[:4])):
            yield index, name


def _most_of(parts: list[str]) -> str:
    return next((part.strip() for part in parts if parts.count(part) > max(len(parts) / 2, 2)), "")
