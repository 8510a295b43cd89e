"""The countries, tactical ideas and pieces that `assets/fields/` describes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeVar

import msgspec
import tomli
from msgspec import Struct

from skirmish.resources import data_dir

Design = TypeVar("Design")


class Piece(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """Rows of marks. After a bar in each row may come the same cells' heights."""

    drawing: str
    key: tuple[int, int] | None = None  # the cell that is fought over, if not the middle one
    facing: Literal["earth", "stone"] = "earth"

    @cached_property
    def rows(self) -> list[str]:
        return [line.partition("|")[0].replace(" ", "") for line in self._lines]

    @cached_property
    def heights(self) -> list[list[int]]:
        levels = [line.partition("|")[2].replace(" ", "").replace(".", "0") for line in self._lines]
        return [list(map(int, row or "0" * self.width)) for row in levels]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def _lines(self) -> list[str]:
        return self.drawing.strip().splitlines()


class Idea(Struct, frozen=True, forbid_unknown_fields=True):
    """What stands between the two sides: one of `middles`, with `wings` to north and south."""

    feature: str
    places: tuple[str, ...]  # forms of a name, such as "{} Ford"
    middles: tuple[Piece, ...]
    wings: tuple[Piece, ...] = ()  # drawn for the north, and as wide as the middles
    winds: bool = False  # whether the wings bend, as a river does
    faces_home: bool = False  # if so, it is never mirrored
    road: bool = True


class Scenery(Struct, frozen=True, forbid_unknown_fields=True):
    """Pieces of one kind, drawn for the north-west corner or the north edge if they lie there."""

    lies: Literal["corner", "edge", "inland", "end"]
    pieces: tuple[Piece, ...]
    yields: bool = False  # whether it may be laid in part, around what is there already


class Country(Struct, frozen=True, forbid_unknown_fields=True):
    ground: str  # a tileset
    ideas: tuple[str, ...]
    names: tuple[str, ...]
    scenery: tuple[str, ...]  # a kind that is named twice is twice as common
    strewn: str  # marks that stand alone
    litter: tuple[str, ...]  # props with no terrain
    trees: tuple[str, ...] = ("tree",)
    bushes: tuple[str, ...] = ("bush",)
    weeds: tuple[str, ...] = ()  # props for its water
    tints: dict[str, str] = {}  # by layer. Not for roads or water: Tiled would show seams
    indoors: bool = False
    crowding: int = 1  # how many times over its edges are dressed


def _read(kind: type[Design], *files: str) -> Mapping[str, Design]:
    folder = data_dir("assets") / "fields"
    return {
        name: msgspec.convert(table, kind)
        for file in files
        for name, table in tomli.loads((folder / f"{file}.toml").read_text("utf-8")).items()
    }


COUNTRIES = _read(Country, "countries")
IDEAS = _read(Idea, "barriers", "landmarks", "interiors")
SCENERY = _read(Scenery, "scenery", "rooms")
