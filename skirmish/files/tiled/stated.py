"""Whether a map's `terrain` properties are meant for this game."""

from collections.abc import Mapping

from skirmish.board import Terrain
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.legend import COMMON_WORDS, Legend, is_guide, stated_terrain
from skirmish.files.tiled.parsed import ParsedMap, ParsedTileLayer
from skirmish.files.tiled.sources import MAX_WARNINGS, SAVE_ENUM_AS_TEXT, Sources
from skirmish.files.typed.spelling import quoted


class StatedTerrains:
    """Refuses unknown names, unless they are another game's.

    They count as another game's when none looks like a typo, and either most names are unknown or
    the scenario has a legend. Then so do `COMMON_WORDS`, as they do when no other name is known.
    """

    def __init__(
        self, parsed: ParsedMap, terrains: Mapping[str, Terrain], legend: Legend, sources: Sources
    ) -> None:
        self._parsed, self._terrains, self._legend = parsed, terrains, legend
        self._first: dict[str, tuple[ParsedTileLayer, int]] = {}
        meant = self._gather()
        unknown = [name for name in self._first if legend.terrain(name) is None]
        common = [name for name in self._first if name not in meant and self._is_common_word(name)]
        doubtful, named = len(unknown) + len(common), len(self._first)
        complaints = list(map(self._complaint, unknown[:MAX_WARNINGS]))
        if any(map(legend.is_misspelt, unknown)) or (
            unknown and 2 * doubtful <= named and not legend
        ):
            raise SkirmishError("\n".join(complaints))
        self.are_ours = doubtful < named
        self.ignored = common if unknown or not self.are_ours else []
        complaints += [
            f"{self._place(name)}: {quoted(name)} seems to be another game's word. To use it, put"
            f" {quoted(name)} = {quoted(name)} in a scenario's [legend]."
            for name in self.ignored
        ]
        for complaint in complaints:
            sources.warn(f"{complaint} Until then it counts for nothing.")

    def _gather(self) -> set[str]:
        """Notes where each name is first used, and returns those that the legend gave."""
        meant: set[str] = set()
        for layer in self._parsed.tile_layers:
            for gid in filter(None, layer.gids if layer.heading.visible else ()):
                tile = self._parsed.tiles[gid & TILE_BITS]
                if (name := stated_terrain(tile)) and not is_guide(tile.properties):
                    meaning = self._legend.of_tile(tile)
                    if meaning is None or self._legend.terrain(meaning):
                        self._first.setdefault(meaning or name, (layer, gid))
                    meant.update([meaning] if meaning else [])
        return meant

    def _complaint(self, name: str) -> str:
        cause = self._legend.unknown(name)
        if name.isdecimal():
            cause = f"{quoted(name)} is a number, and not a terrain. {SAVE_ENUM_AS_TEXT}"
        return f"{self._place(name)}: {cause} Or give it a meaning in a scenario's [legend]."

    def _is_common_word(self, name: str) -> bool:
        """A scenario's own terrain of such a name is surely meant."""
        known = self._legend.terrain(name) or ""
        return known in COMMON_WORDS and self._terrains[known] is catalogue.terrains()[known]

    def _place(self, name: str) -> str:
        layer, gid = self._first[name]
        (column, row), tile = layer.first_cell(gid), self._parsed.tiles[gid & TILE_BITS]
        return f"{layer.heading.place}, cell [{column}, {row}] ({tile.place})"
