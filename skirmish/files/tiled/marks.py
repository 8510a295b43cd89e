"""The words by which other games' maps mark walls, water and what hangs overhead."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from skirmish.files.tiled.layers import LayerHeader
from skirmish.files.tiled.properties import Properties, Value, plain
from skirmish.files.typed.spelling import quoted

WALL, WATER, CHASM = "wall", "water", "chasm"


class Hint(NamedTuple):
    """A terrain, and what suggests it, worded to follow "Tiles" or "Objects"."""

    terrain: str | None  # None where a mark says that it is no wall
    reason: str = ""


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(words.split())})(?:e?s)?")


_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Words for what a game tests against, rather than for anything that a player sees.
_COLLISION = _any_of(
    """coll?is(?:ion|ione|ao|oe)(?:layer|map|box|mask)? kollision(?:en)? collide[rd]? colliding
    collid[ae]ble blocke[rd] blocking impass[ai]ble unpassable (?:un|non|no)walk(?:able)? hitbox"""
)
_WALL = _any_of("wall obstacle obstaculo obstruction barrier solid mur muro pared mauer")
_BUILT = _any_of("building house fence tree rock boulder cliff mountain furniture")
_WATER = _any_of(
    """(?:deep|shallow)?water waterfall sea ocean oceano lake river pond stream swim(?:ming|mable)?
    surfable agua eau wasser acqua voda"""
)
_OF_WATER = _any_of("deep shallow open salt fresh dark light blue big small animated hex")
_CHASM = _any_of("lava chasm abyss")
_WALKABLE = _any_of("walkable walk passable traversable")
_OVERHEAD = _any_of(
    """above(?:player)? over overhead overhang overlay roof(?:top)? canopy canopie treetop ceiling
    foreground fg front fringe top upper"""
)
_DRY = _any_of(
    "grass ground land sand dirt bridge edge shore bank coast side tower lily lilie plant"
    " deco(?:r|ration)? prop under below"
)
_START = _any_of("(?:player)?(?:start|spawn)(?:point|er|ing)?")
_ACTOR = _any_of("player hero npc enemy enemie monster character")
_AID = _any_of("meta marker debug action trigger")
_DENIAL = _any_of("no non not without")
_FILLER = _any_of(
    "is has can ge layer tile tileset set sheet map object box rect line area zone point [a-z]"
)
_SORT = _any_of("type kind class terrain biome ground surface material name variant")


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """`"isDeep_Water 2"` is `("deep", "water")`."""
    words = (word.lower() for word in _WORD.findall(anyascii(name[:200])))
    return tuple(word for word in words if not _FILLER.fullmatch(word))


def _has(name: str, kind: re.Pattern[str]) -> bool:
    return any(map(kind.fullmatch, words_of(name)))


def _is(name: str, kind: re.Pattern[str]) -> bool:
    """Whether a short name ends in such a word: a stone wall is a wall, and a wall torch is not."""
    words = words_of(name)
    return 0 < len(words) <= 2 and bool(kind.fullmatch(words[-1])) and not _has(name, _DENIAL)


def is_collision(name: str) -> bool:
    """Whether a name is that of a game's collision data, which is often drawn only in Tiled."""
    denied = _has(name, _DENIAL)
    return _has(name, _WALKABLE) if denied else _has(name, _COLLISION)


def is_editor_aid(name: str) -> bool:
    return is_collision(name) or _is(name, _AID)


def is_start(name: str) -> bool:
    return _has(name, _START)


def is_actor(name: str) -> bool:
    """Whether an object of this name stands where the other game's characters walk."""
    return is_start(name) or _has(name, _ACTOR)


def is_overhead(heading: LayerHeader) -> bool:
    """Whether the other game draws this layer over its characters."""
    flags = (name for name, value in _members(heading.properties) if _is_true(value))
    return any(_has(name, _OVERHEAD) for name in (*heading.names, *flags))


def is_built(heading: LayerHeader) -> bool:
    """Whether a layer is named for things that are usually in the way, such as houses."""
    return any(_is(name, _BUILT) for name in heading.names) and not is_overhead(heading)


def named_terrain(name: str) -> str | None:
    """What a tile or an object is, going by a name or a class."""
    if _is(name, _COLLISION) or _is(name, _WALL):
        return WALL
    words = [word for word in words_of(name) if not _OF_WATER.fullmatch(word)]
    return _liquid(name) if len(words) == 1 else None


def layer_terrain(heading: LayerHeader) -> str | None:
    """The nearest name decides: the layer's own, then its class, then its groups'."""
    for name in heading.names:
        liquid = _liquid(name)
        if liquid and not _has(name, _WALL) and not any("colli" in w for w in words_of(name)):
            return liquid
        if is_collision(name) or _has(name, _WALL) or _has(name, _COLLISION):
            return WALL if is_collision(name) or not _has(name, _DENIAL) else None
        if _has(name, _DRY) and any(_liquid(group) for group in heading.names):
            break  # bridges, in a group named for their river
    hint = property_hint(heading.properties)
    return hint.terrain if hint else None


def tileset_terrain(name: str) -> str | None:
    return WALL if _is(name, _COLLISION) else _liquid(name)


def property_hint(properties: Properties) -> Hint | None:
    """A mark of a wall comes before one of water, and either before a denial."""
    hints = [hint for member in _members(properties) if (hint := _member_hint(*member))]
    return min(hints, key=lambda hint: (hint.terrain != WALL, not hint.terrain), default=None)


def _member_hint(name: str, value: Value) -> Hint | None:
    terrain, whose = named_terrain(name), f"whose `{quoted(name)[1:-1]}` property is"
    if _is(name, _WALKABLE) and (_is_true(value) or _is_false(value)):
        return Hint(WALL if _is_false(value) else None, f"{whose} false")
    if terrain and _is_true(value):
        return Hint(terrain, f"{whose} true")
    if plain(name) == "surfable" and value is not False:  # a speed, which may be 0
        return Hint(WATER, "that have a `surfable` property")
    if terrain == WALL and _is_false(value):
        return Hint(None)
    if isinstance(value, str) and (_is(name, _SORT) or not words_of(name)):
        ours = plain(value) if plain(value) in ("rough", "cover") else None
        if terrain := ours or named_terrain(value):
            return Hint(terrain, f"{whose} {quoted(value)}")
    return None


def _liquid(name: str) -> str | None:
    if _has(name, _DENIAL) or _has(name, _DRY) or _has(name, _OVERHEAD):
        return None
    return WATER if _has(name, _WATER) else CHASM if _has(name, _CHASM) else None


def _members(properties: Properties) -> Iterator[tuple[str, Value]]:
    """Every property, and every member of one that holds a class."""
    for name, value in properties.items():
        if isinstance(value, dict):
            yield from _members(value)
        else:
            yield name, value


def _is_true(value: Value) -> bool:
    return plain(value) in ("true", "1", "yes")


def _is_false(value: Value) -> bool:
    return plain(value) in ("false", "0", "no")
