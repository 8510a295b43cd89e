"""How a map marks terrain: `terrain` properties, a scenario's legend, and common wall marks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from skirmish.errors import SkirmishError
from skirmish.files.tiled.layers import LayerHeader
from skirmish.files.tiled.parsed import TileKind
from skirmish.files.tiled.properties import Properties, look_up, plain
from skirmish.files.typed.spelling import did_you_mean, fold, intended_word, quoted

WALL_PROPERTIES = ("collides", "solid", "blocked")
# Built-in terrains that a map may well name without meaning this game's.
COMMON_WORDS = frozenset({"door", "open-door", "mist", "height-1", "height-2", "height-3"})

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WALL_WORD = re.compile(r"walls?|collisions?(layer|map)?|collide[sr]?|colliders|collidables?")
_DENIALS = {"no", "non", "not", "without"}


class Legend:
    """A scenario's table from the map's words to terrain names. It records the words looked up."""

    def __init__(self, entries: Mapping[str, str], terrains: Iterable[str]) -> None:
        self._terrains = {_spelling(name): name for name in terrains}
        self._meanings: dict[str, str] = {}
        self._met: set[str] = set()
        for word, meaning in entries.items():
            if (terrain := self.terrain(meaning)) is None:
                raise SkirmishError(f"legend, {quoted(word)}: {self.unknown(meaning)}")
            self._meanings[_spelling(word)] = terrain

    def __bool__(self) -> bool:
        return bool(self._meanings)

    def terrain(self, name: str) -> str | None:
        """The terrain that has this name, however it was typed."""
        return self._terrains.get(_spelling(name))

    def is_misspelt(self, name: str) -> bool:
        """Likeness to one of `COMMON_WORDS` is no sign of a slip: `moor` is not `door`."""
        return intended_word(name, self._terrains.keys() - COMMON_WORDS) is not None

    def unknown(self, name: str) -> str:
        guess, known = did_you_mean(name, self._terrains), ", ".join(self._terrains.values())
        return f"{quoted(name)} is not a terrain.{guess} Use one of: {known}."

    def meaning(self, words: Iterable[str]) -> str | None:
        """The terrain of the first of these words that is in the legend."""
        if not self._meanings:
            return None
        spellings = [_spelling(word) for word in words]
        self._met.update(spellings)
        return next((self._meanings[word] for word in spellings if word in self._meanings), None)

    def of_tile(self, tile: TileKind) -> str | None:
        return self.meaning(legend_words(tile.kind, tile.properties))

    def unused_entry_warnings(self) -> Iterator[str]:
        """A warning for each entry that has matched nothing."""
        for word in self._meanings:
            if word not in self._met:
                fix = did_you_mean(word, sorted(self._met)) or " Check its spelling."
                yield (
                    f"The legend's {quoted(word)} is no layer name, class or property value in use"
                    f" on this map.{fix}"
                )


def legend_words(kind: str, properties: Properties) -> Iterator[str]:
    """The words by which a legend may know a tile or an object, the most exact first."""
    for name, value in properties.items():
        if isinstance(value, dict):
            yield from legend_words("", value)
        elif not isinstance(value, list):
            yield f"{name.strip()}={plain(value)}"
            if isinstance(value, bool):
                yield from [name] if value else []
            else:
                yield str(value)
    yield from [kind] if kind else []


def stated_terrain(tile: TileKind) -> str:
    """The tile's `terrain` property, or an empty string."""
    value = look_up(tile.properties, "terrain")
    return "" if value is None else str(value).strip()


def is_guide(properties: Properties) -> bool:
    """Whether this tile only marks a height or a door in Tiled, for the game to paint in play."""
    return _says(properties, "skirmish-guide", "true", "1")


def wall_property(properties: Properties) -> str | None:
    """The name of a true property that usually marks a wall."""
    return next((name for name in WALL_PROPERTIES if _says(properties, name, "true", "1")), None)


def tile_mark(tile: TileKind) -> str | None:
    """What marks the tile as a wall, worded to fit "Tiles ... are walls". None if nothing does."""
    if name := wall_property(tile.properties):
        return f"whose `{name}` property is true"
    denied = any(_says(tile.properties, name, "false", "0") for name in WALL_PROPERTIES)
    return "that have a collision shape" if tile.collides and not denied else None


def is_wall_layer(heading: LayerHeader) -> bool:
    for name in heading.names:
        words = [word.lower() for word in _WORD.findall(name)]
        if any(map(_WALL_WORD.fullmatch, words)):
            return _DENIALS.isdisjoint(words)
    return wall_property(heading.properties) is not None


def _says(properties: Properties, name: str, *answers: str) -> bool:
    value = look_up(properties, name)
    return value is not None and plain(value) in answers


@lru_cache(maxsize=1024)
def _spelling(word: str) -> str:
    return "=".join(map(fold, word.split("=")))
