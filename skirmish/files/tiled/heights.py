"""The height of each cell, from `height` properties on tiles, layers and objects."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from skirmish.board import Board, Terrain
from skirmish.board.board import FACINGS, MAX_HEIGHT, MAX_TERRAINS
from skirmish.errors import SkirmishError
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.legend import Legend, is_guide, legend_words
from skirmish.files.tiled.markers import is_marker, place_of
from skirmish.files.tiled.parsed import MapObject, ParsedMap, ParsedObjectLayer, ParsedTileLayer
from skirmish.files.tiled.properties import Properties, look_up, plain
from skirmish.files.tiled.shapes import Coverage
from skirmish.files.tiled.sources import Sources
from skirmish.files.typed.spelling import quoted

_LEVELS = {text: level for level in range(MAX_HEIGHT + 1) for text in (f"{level}", f"{level}.0")}
_RISES = [None, *((level, facing) for level in range(MAX_HEIGHT + 1) for facing in FACINGS)]


class _HeightMark(NamedTuple):
    """A tile or an object that states a height, itself or through its layer."""

    layer: ParsedTileLayer | ParsedObjectLayer
    thing: int | MapObject  # a tile is an index into its layer's `gids`
    properties: Properties
    place: str

    @property
    def level(self) -> int | None:
        return _LEVELS.get(plain(look_up(self.properties, "height") or 0))


class HeightReader:
    """The topmost mark gives a cell its height, whatever its terrain."""

    def __init__(self, parsed: ParsedMap, legend: Legend, sources: Sources) -> None:
        self._parsed, self._legend, self._sources = parsed, legend, sources

    def raised(self, board: Board, coverage: Coverage, *, foreign: bool) -> Board:
        """A `foreign` map is one on which no tile names a terrain."""
        marks = self._trusted(list(self._marks()), foreign)
        if not marks:
            return board
        rises = np.zeros((board.height, board.width), np.uint16)
        for mark in marks:
            with at(mark.place):
                rises[self._cells(mark, coverage)] = _RISES.index(self._rise(mark))
        pairs = rises.ravel() * MAX_TERRAINS + np.frombuffer(board.cells, np.uint8)
        used, cells = np.unique(pairs, return_inverse=True)
        index: dict[Terrain, int] = {}
        codes = [index.setdefault(_terrain(board, pair), len(index)) for pair in used.tolist()]
        if len(index) > MAX_TERRAINS:
            raise SkirmishError(
                f"it has more than {MAX_TERRAINS} terrains, counting each height apart. Use fewer."
            )
        return replace(
            board, terrains=tuple(index), cells=np.array(codes, np.uint8)[cells].tobytes()
        )

    def _marks(self) -> Iterator[_HeightMark]:
        """Bottom first. On a hidden layer only its own height counts, and that of guides."""
        for layer in self._parsed.layers:
            if not isinstance(layer, ParsedTileLayer | ParsedObjectLayer):
                continue
            heading = layer.heading
            inherited = {plain(name): value for name, value in heading.properties.items()}
            for thing, own, place in self._things(layer):
                counts = heading.visible or is_guide(own)
                properties = inherited | {plain(name): own[name] for name in own if counts}
                if "height" in properties and not self._is_in_legend(properties):
                    yield _HeightMark(layer, thing, properties, place)

    def _things(
        self, layer: ParsedTileLayer | ParsedObjectLayer
    ) -> Iterator[tuple[int | MapObject, Properties, str]]:
        if isinstance(layer, ParsedObjectLayer):
            for thing in layer.objects:
                if not is_marker(thing):
                    yield thing, thing.properties, place_of(self._parsed, layer, thing)
            return
        for number, gid in enumerate(layer.gids):
            if gid:
                tile = self._parsed.tiles[gid & TILE_BITS]
                yield number, tile.properties, f"{layer.heading.place} ({tile.place})"

    def _is_in_legend(self, properties: Properties) -> bool:
        return bool(self._legend.meaning(legend_words("", {"height": properties["height"]})))

    def _trusted(self, marks: list[_HeightMark], foreign: bool) -> list[_HeightMark]:
        """Elsewhere `height` may be pixels or metres. One such value casts doubt on the rest."""
        plain_marks = [mark for mark in marks if not is_guide(mark.properties)]
        odd = next((mark for mark in plain_marks if mark.level is None), None)
        if odd and not foreign:
            self._sources.warn(
                f"{odd.place}: its `height` is {quoted(str(odd.properties['height']))}, so the"
                " map's own `height` properties are taken to mean something else. For higher"
                f" ground, make each a whole number from 0 to {MAX_HEIGHT}."
            )
        return [mark for mark in marks if is_guide(mark.properties) or not (odd or foreign)]

    def _rise(self, mark: _HeightMark) -> tuple[int, str]:
        facing = plain(mark.properties.get("facing") or FACINGS[0])
        if facing not in FACINGS:
            self._sources.warn(
                f"{mark.place}: {quoted(facing)} is not a facing, so it is drawn as"
                f" {FACINGS[0]}. Use one of: {', '.join(FACINGS)}."
            )
        if mark.level is None:
            raise SkirmishError(f"a guide's `height` is from 0 to {MAX_HEIGHT}. Change it.")
        return mark.level, facing if facing in FACINGS else FACINGS[0]

    def _cells(self, mark: _HeightMark, coverage: Coverage) -> Any:
        if isinstance(mark.thing, MapObject):
            return coverage.cells(mark.thing)
        assert isinstance(mark.layer, ParsedTileLayer)
        return mark.layer.cells == mark.thing


def _terrain(board: Board, pair: int) -> Terrain:
    rise, terrain = _RISES[pair // MAX_TERRAINS], board.terrains[pair % MAX_TERRAINS]
    if rise is None or terrain.name == "void":
        return terrain
    height, facing = rise
    return replace(terrain, height=height, facing=facing if height else FACINGS[0])
