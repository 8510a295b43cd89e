"""A generated map, and how a seed becomes one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

from skirmish.board import Board, Cell, Grid, HexGrid, Size, SquareGrid
from skirmish.campaign.fields.designs import COUNTRIES, IDEAS
from skirmish.campaign.fields.doors import without_loose_doors
from skirmish.campaign.fields.layout import lay_out
from skirmish.campaign.fields.luck import Luck, named_or_drawn
from skirmish.campaign.fields.sketch import Sketch
from skirmish.campaign.fields.widening import widened
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario import Document
from skirmish.files.typed.spelling import fold, quoted
from skirmish.model.character import Character
from skirmish.resources import data_dir

if TYPE_CHECKING:
    from skirmish.files.tiled import TiledBoard

GRIDS: Mapping[str, Grid] = {"square": SquareGrid(), "hex": HexGrid()}


@dataclass(frozen=True)
class Field:
    """A map with no figures on it. Its tiles are picked only when they are asked for.

    `zones` are for a mission to choose from, and the map itself shows none of them. A large base
    can walk between them all, without opening a door:

    - `home` in the west and `far` in the east, where the sides deploy;
    - `key`, the tactical feature between them;
    - `flank`, on the north or south edge, and `exit`, the edge behind `far`;
    - `stash`, three or four cells that lie apart, nearer to `far`.
    """

    seed: int
    name: str
    country: str
    idea: str
    feature: str  # the idea as a noun with no article, such as "ford"
    grid: str
    zones: Mapping[str, tuple[Cell, ...]]
    sketch: Sketch = field(repr=False)

    @cached_property
    def board(self) -> Board:
        return self.sketch.board()

    def opened_for(self, figures: Iterable[Character]) -> "Field":
        """This field, with its gates and bridges widened if any of these has a huge base."""
        if all(figure.base is not Size.HUGE for figure in figures):
            return self
        ends = [self.zones[name][0] for name in ("home", "far", "flank", "exit")]
        sketch = widened(self.sketch, self.zones["key"][0], ends, Size.HUGE)
        return replace(self, sketch=without_loose_doors(sketch))

    def document(self, data: Mapping[str, Any]) -> Document:
        """Scenario data that names no map or board, set on this one. It writes no file."""
        return Document(data, fold(self.name), self.name, tiled=self._tiled)

    def tmx(self, tiles_folder: str, data: Mapping[str, Any] | None = None) -> str:
        """The map as Tiled saves one. With a mission's `data`, it is that whole scenario.

        `tiles_folder` leads from the file to the game's `assets/tiles`, or to a copy of it.
        """
        from skirmish.campaign.fields.objects import add_scenario
        from skirmish.campaign.fields.tiling import tile_layers
        from skirmish.campaign.fields.tmx import map_element, map_text

        country = COUNTRIES[self.country]
        layers = tile_layers(self.sketch, country, Luck(self.seed, "tiles"))
        root = map_element(self.sketch, layers, country.tints, tiles_folder)
        if data:
            add_scenario(root, self.grid, data)
        return map_text(root)

    @cached_property
    def _tiled(self) -> "TiledBoard":
        from skirmish.files.tiled import read_map

        path, content = data_dir("assets") / "generated.tmx", self.tmx("tiles").encode()
        return read_map(path, terrains=catalogue.terrains(), content=content)


def make_field(
    seed: int, *, grid: str | None = None, country: str | None = None, idea: str | None = None
) -> Field:
    """The same field for the same arguments, on every machine. The seed chooses what is None.

    Raises SkirmishError for an unknown name, or for an idea that the country does not have.
    """
    grid = named_or_drawn("grid", grid, list(GRIDS), seed)
    country, idea = _country_and_idea(seed, country, idea)
    land, plan = COUNTRIES[country], IDEAS[idea]
    luck = Luck(seed, f"{country} {idea}")
    name = luck.pick(plan.places).format(luck.pick(land.names))
    sketch, zones = next(filter(None, (lay_out(GRIDS[grid], land, plan, luck) for _ in count())))
    return Field(seed, name, country, idea, plan.feature, grid, zones, without_loose_doors(sketch))


def _country_and_idea(seed: int, country: str | None, idea: str | None) -> tuple[str, str]:
    if idea is None:
        country = named_or_drawn("country", country, list(COUNTRIES), seed)
        return country, named_or_drawn("idea", None, COUNTRIES[country].ideas, seed)
    idea = named_or_drawn("idea", idea, list(IDEAS), seed)
    homes = [name for name, land in COUNTRIES.items() if idea in land.ideas]
    country = named_or_drawn("country", country, homes if country is None else [*COUNTRIES], seed)
    if country not in homes:
        raise SkirmishError(
            f"the country {quoted(country)} has no {idea}. Choose another: {', '.join(homes)}."
        )
    return country, idea
