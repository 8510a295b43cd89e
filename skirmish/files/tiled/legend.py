"""How a map marks terrain: `terrain` properties, and a scenario's legend."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

from skirmish.errors import SkirmishError
from skirmish.files.tiled.cells import CellBox
from skirmish.files.tiled.layers import LayerHeader
from skirmish.files.tiled.parsed import MapObject, TileKind
from skirmish.files.tiled.properties import Properties, look_up, plain
from skirmish.files.typed.spelling import did_you_mean, fold, intended_word, printable, quoted

# What a legend may call a layer, tile or object that is not just a terrain: art that counts for
# nothing, a roof that nobody starts under, and a wall whose picture is only for the map's author.
# The brackets keep these apart from a scenario's own terrain of the same name.
SCENERY, OVERHEAD, MARKER = "(scenery)", "(overhead)", "(marker)"
# Built-in terrains that a map may well name without meaning this game's.
COMMON_WORDS = frozenset({"door", "open-door", "mist", "height-1", "height-2", "height-3"})

_ROLES = {"scenery": SCENERY, "overhead": OVERHEAD, "marker": MARKER}
_CELL = r"\[\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\]"
_BOX = re.compile(rf"{_CELL}(?:\s*to\s*{_CELL})?", re.IGNORECASE)


class Legend:
    """A scenario's table from the map's words to terrain names. It records the words looked up."""

    def __init__(self, entries: Mapping[str, str], terrains: Iterable[str]) -> None:
        self._terrains = {_spelling(name): name for name in terrains}
        self._meanings: dict[str, str] = {}
        self._boxes: list[tuple[re.Match[str], str]] = []
        self._met: set[str] = set()
        for word, meaning in entries.items():
            box = _BOX.fullmatch(word.strip())
            known = self.terrain(meaning) or (None if box else _ROLES.get(fold(meaning)))
            if known is None:
                raise SkirmishError(f"legend, {quoted(word)}: {self.unknown(meaning)}")
            if box:
                self._boxes.append((box, known))
            else:
                self._meanings[_spelling(word)] = known

    def __bool__(self) -> bool:
        return bool(self._meanings or self._boxes)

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
        return self.meaning(chain([tile.word], legend_words(tile.kind, tile.properties)))

    def of_layer(self, heading: LayerHeader) -> str | None:
        described = legend_words("", heading.properties)
        return self.meaning(chain([layer_word(heading.name)], heading.names, described))

    def of_object(self, thing: MapObject, tile: TileKind | None) -> str | None:
        if not self._meanings:
            return None
        words = [object_word(name) for name in (thing.name, thing.kind) if name]
        words += [
            *legend_words(thing.kind, thing.properties),
            thing.name,
            tile.word if tile else "",
        ]
        return self.meaning(filter(None, words))

    def boxes(self, area: CellBox) -> Iterator[tuple[str, str, slice, slice]]:
        """The entries for cells, in order: each as typed, with its terrain, rows and columns."""
        for box, terrain in self._boxes:
            lengths = [int(length) for length in box.groups() if length]
            columns, rows = lengths[::2], lengths[1::2]
            if max(columns) >= area.width or max(rows) >= area.height:
                raise SkirmishError(
                    f"legend, {quoted(box[0])}: it is off the board. Columns run from 0 to"
                    f" {area.width - 1}, and rows from 0 to {area.height - 1}."
                )
            down, across = (slice(min(each), max(each) + 1) for each in (rows, columns))
            yield box[0], terrain, down, across

    def unused_entry_warnings(self) -> Iterator[str]:
        """A warning for each entry that has matched nothing."""
        for word in self._meanings:
            if word not in self._met:
                fix = did_you_mean(word, sorted(self._met)) or " Check its spelling."
                yield (
                    f"The legend's {quoted(word)} is no layer name, class or property value in use"
                    f" on this map.{fix}"
                )


def layer_word(name: str) -> str:
    """A legend's word for the layers of this name, and for nothing else."""
    return f"layer={name}"


def object_word(name: str) -> str:
    return f"object={name}"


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


def _says(properties: Properties, name: str, *answers: str) -> bool:
    value = look_up(properties, name)
    return value is not None and plain(value) in answers


@lru_cache(maxsize=1024)
def _spelling(word: str) -> str:
    return "=".join(map(fold, printable(word).split("=")))
