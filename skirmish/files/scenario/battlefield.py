"""The field of battle: a Tiled map or a board drawn in text, with its zones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.board import Board, Cell, Grid, HexGrid, SquareGrid, Terrain
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.named import beside, files_in
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.references import referred
from skirmish.files.scenario.camps import StartingGround
from skirmish.files.scenario.document import Document
from skirmish.files.scenario.regions import Regions
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import match, printable, quoted, suggestion
from skirmish.limits import MAX_BOARD_SIDE

if TYPE_CHECKING:
    from skirmish.files.tiled import Marker, TiledBoard

MARKS = {
    ".": "open",
    ",": "rough",
    "~": "water",
    "+": "cover",
    "#": "wall",
    ":": "chasm",
    "_": "void",
    "D": "door",
    "1": "height-1",
    "2": "height-2",
    "3": "height-3",
}
LEGEND_ROLES = ("scenery", "overhead", "marker")  # what a map's part may be, besides a terrain
MAX_ZONE_CELLS = 2 * MAX_BOARD_SIDE**2  # of all zones together


@dataclass
class Battlefield:
    board: Board
    tiled: "TiledBoard | None" = None
    file: str = ""  # the path of the map, for messages
    zones: dict[str, tuple[Cell, ...]] = field(default_factory=dict)
    deployment_zones: list[tuple[str, tuple[Cell, ...]]] = field(
        default_factory=list
    )  # side, and zone

    inferred: list[str] = field(default_factory=list)  # sentences on where the sides start

    @cached_property
    def regions(self) -> Regions:
        """Where figures can get to in the end, opening doors as they go."""
        opened = self.board.with_doors_open
        return self.rooms if opened is self.board else Regions(opened)

    @cached_property
    def rooms(self) -> Regions:
        """Where they can get to without opening any."""
        return Regions(self.board)

    @cached_property
    def starting_ground(self) -> StartingGround | None:
        """None unless the map was made for another game."""
        clues = self.tiled.clues if self.tiled else None
        return StartingGround(self.board, self.regions, clues) if clues else None

    @property
    def spawns(self) -> "tuple[Marker, ...]":
        return self.tiled.spawns if self.tiled else ()


def battlefield_from(
    entry: Section, document: Document, terrains: Mapping[str, Terrain]
) -> Battlefield | None:
    """The scenario's board and zones. If there is no usable board, reports why and returns None."""
    legend = _legend(entry.get("legend"), [*terrains, *(() if "board" in entry else LEGEND_ROLES)])
    found = None
    if document.tiled:
        found = _from_map(document.tiled, document.file)
    elif "map" in entry and "board" in entry:
        (entry.place / "board").error("there is both a map and a board. Remove one.")
    elif "map" in entry:
        found = _read_map(entry["map"], document.folder, terrains, legend, entry.place / "map")
    elif "board" in entry:
        for word in legend:
            if len(word) > 1:
                (entry.place / "legend" / word).error(
                    "a board's marks are single characters. Use one."
                )
        board = _drawn_board(entry["board"], {k: terrains[v] for k, v in (MARKS | legend).items()})
        found = Battlefield(board) if board else None
    elif entry.lacks("map") and entry.lacks("board"):
        entry.place.error('there is no board. Add map = "my-map.tmx", or a [board] with rows.')
    if found:
        for name, zone in entry.get("zones", {}).items():
            _add_zone(found, name, zone)
    return found


def off_board(cell: Cell, board: Board) -> str:
    return (
        f"{quoted(cell)} is off the board. Columns run from 0 to {board.width - 1}, "
        f"and rows from 0 to {board.height - 1}."
    )


def _legend(typed: Section | None, meanings: list[str]) -> dict[str, str]:
    if typed is None:
        return {}
    return {
        word: (typed.place / word).choose(terrain, meanings, "terrain") or "open"
        for word, terrain in typed.items()
    }


def _read_map(
    name: str, folder: Path, terrains: Mapping[str, Terrain], legend: dict[str, str], place: Place
) -> Battlefield | None:
    from skirmish.files.tiled import read_map

    path = _find_map(name, folder, place)
    if path is None:
        return None
    try:
        return _from_map(read_map(path, terrains=terrains, legend=legend), str(path))
    except SkirmishError as error:
        place.problems.add(str(error))
        return None


def _find_map(name: str, folder: Path, place: Place) -> Path | None:
    for suffix in ("", *MAP_SUFFIXES):
        if path := beside(folder, f"{name}{suffix}"):
            return referred(folder, name, path)
    own = {path.name: path for path in files_in(folder, *MAP_SUFFIXES)}
    nearby = {path.name: path for path in catalogue.maps().values()} | own
    if found := match(name, nearby) or match(f"{name}.tmx", nearby):
        return referred(folder, name, own[found]) if found in own else nearby[found]
    fix = suggestion(name, nearby)
    place.error(f"there is no map {quoted(name)} beside this file, nor a built-in one. {fix}")
    return None


def _from_map(tiled: "TiledBoard", file: str) -> Battlefield:
    """The battlefield of a Tiled map. Zone objects that share a name make one zone."""
    pieces: dict[str, dict[Cell, None]] = {}
    for zone in tiled.zones:
        if name := " ".join(printable(zone.name).split()):
            pieces.setdefault(match(name, pieces) or name, {}).update(dict.fromkeys(zone.cells))
    zones = {name: tuple(cells) for name, cells in pieces.items()}
    deployment_zones = [(zone.side, tuple(zone.cells)) for zone in tiled.zones if zone.side]
    return Battlefield(tiled.board, tiled, file, zones, deployment_zones)


def _drawn_board(entry: Section, marks: Mapping[str, Terrain]) -> Board | None:
    """Spaces do not count, so that hex rows can be typed staggered."""
    place = entry.place / "rows"
    if place.failed:
        return None
    rows = [row.replace(" ", "") for row in entry["rows"]]
    if not rows:
        place.error('the board has no rows. Draw some, such as ["....", "...."].')
        return None
    width = len(rows[0])
    if width > MAX_BOARD_SIDE:
        place.error(f"it is {width:,} cells wide, past the limit of {MAX_BOARD_SIDE:,}. Narrow it.")
        return None
    for number, row in enumerate(rows):
        _check_row(row, number, width, marks, place / number)
    grid = _grid(entry)
    if any(len(row) != width for row in rows) or (entry.place / "grid").failed:
        return None
    text = "".join(rows)
    terrain_of = {mark: marks.get(mark, marks["."]) for mark in sorted(set(text))}
    used = tuple(dict.fromkeys(terrain_of.values()))
    numbers = {ord(mark): used.index(terrain) for mark, terrain in terrain_of.items()}
    cells = text.translate(numbers).encode("latin-1")
    return Board(grid, width, len(rows), used, cells, entry.get("indoors", False))


def _check_row(
    row: str, number: int, width: int, marks: Mapping[str, Terrain], place: Place
) -> None:
    if len(row) != width:
        place.error(f"row {number} has {len(row)} cells and row 0 has {width}. Make them equal.")
    for mark in sorted(set(row) - marks.keys()):
        known = ", ".join(f"{k} {terrain.name}" for k, terrain in marks.items() if len(k) == 1)
        place.error(
            f"unknown mark {quoted(mark)} in cell [{row.index(mark)}, {number}]. "
            f"Add it to [legend], or use: {known}"
        )


def _grid(entry: Section) -> Grid:
    if entry.get("grid") == "hex":
        return HexGrid(**entry.get("stagger", {}))
    if "stagger" in entry and not (entry.place / "grid").failed:
        (entry.place / "stagger").error(
            'squares are not staggered. Remove it, or add grid = "hex".'
        )
    return SquareGrid()


def _add_zone(field: Battlefield, name: str, zone: Section) -> None:
    name = match(name, field.zones) or name
    field.zones[name] = ()
    corners = [zone[key] for key in ("from", "to") if key in zone]
    singles = zone.get("cells", [])
    for cell in corners + singles:
        if not field.board.contains(cell):
            zone.place.error(off_board(cell, field.board))
    if not zone.place.failed and (len(corners) == 1 or not corners + singles):
        zone.place.error("a zone needs both `from` and `to`, or a list of `cells`.")
    if zone.place.failed:
        return
    if sum(map(len, field.zones.values())) > MAX_ZONE_CELLS:
        zone.place.error(f"the zones are past the limit of {MAX_ZONE_CELLS:,} cells. Shrink them.")
        return
    field.zones[name] = tuple(dict.fromkeys([*_box(corners), *singles]))
    if "side" in zone:
        field.deployment_zones.append((zone["side"], field.zones[name]))


def _box(corners: list[Cell]) -> list[Cell]:
    if not corners:
        return []
    (left, right), (top, bottom) = (sorted(ends) for ends in zip(*corners, strict=True))
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]
