"""A Tiled map on its own: a whole scenario if it describes one, else a quick battle."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.rules import OPTIONS
from skirmish.files.scenario.assembly import examine
from skirmish.files.scenario.battlefield import Battlefield
from skirmish.files.scenario.document import SIDE_NAMES, Document
from skirmish.files.scenario.map_events import is_whole
from skirmish.files.scenario.spawns import figure_fields, known_properties, property_warnings
from skirmish.files.typed.problems import WARNING, KeyPath, Spot
from skirmish.files.typed.shapes import Text
from skirmish.files.typed.spelling import fold, match, printable
from skirmish.limits import MAX_SIDES

if TYPE_CHECKING:
    from skirmish.files.tiled import Marker, TiledBoard

# The figures of a side that has none. A cramped map uses only the first few.
STOCK_WARBAND = ("swordsman", "swordsman", "spearman", "swordsman", "spearman", "swordsman")
CELLS_PER_FIGURE = 2  # the least that leaves room to move

_PLAIN = ("title", "briefing", "rounds", "darkness", "encounter_distance", "defender")
_OF_SIDE = ("player", "team", "objectives")
_OF_ZONE = ("objective", "for", "rounds", "figures", "prizes", "figure")
_DETAIL = {"escape": "figures", "fetch": "prizes", "escort": "figure"}


def map_only_document(path: Path) -> tuple[Document, "TiledBoard"]:
    """A document with the map and nothing on it: no figures, events or prizes."""
    tiled = structs.replace(_read(path), events=(), prizes=())
    return _blank(path, tiled), tiled


def _read(path: Path) -> "TiledBoard":
    from skirmish.files.tiled import read_map

    return read_map(path, terrains=catalogue.terrains())


def _blank(path: Path, tiled: "TiledBoard") -> Document:
    return Document({}, path.stem, str(path), path.parent, tiled=tiled)


def document_from_map(path: Path) -> Document:
    return document_of(path, _read(path))


def document_of(path: Path, tiled: "TiledBoard") -> Document:
    """A map that has been read, as a scenario.

    A map with no profile or event may have been made for another game, so faults in its properties
    are only warnings.
    """
    blank, sides = _blank(path, tiled), side_names(tiled)
    authored = _MapProperties(tiled, sides, str(path))
    described = [(spawn, fields) for spawn in tiled.spawns if (fields := figure_fields(spawn))]
    with_figures = {match(spawn.side or "", sides) for spawn, _ in described}
    document = replace(
        blank, data=authored.data, locate=authored.spots.get, warnings=tuple(authored.warnings)
    )
    document = _with_stock_warbands(
        document, tiled, [side for side in sides if side not in with_figures]
    )
    ours = any("profile" in fields for _, fields in described) or any(map(is_whole, tiled.events))
    if ours or not (described or authored.spots):
        return document
    try:
        examine(document)
    except SkirmishError as error:
        unused = f"{path}: its rules, objectives and figures are not used, for the faults above."
        plain = {"sides": [{"name": side} for side in sides]}
        faults = [line for line in str(error).splitlines() if not line.startswith(WARNING)]
        warnings = (*authored.warnings, *faults, unused)
        return _with_stock_warbands(replace(blank, data=plain, warnings=warnings), tiled, sides)
    return document


def side_names(tiled: "TiledBoard", least: int = 2) -> list[str]:
    """The sides that the map's spawns and zones name, padded with colours to `least` sides."""
    names: list[str] = []
    for marker in (*tiled.spawns, *tiled.zones):
        name = " ".join(printable(marker.side or "").split())
        if 0 < len(name) <= Text.longest and len(names) < MAX_SIDES and not match(name, names):
            names.append(name)
    spare = [colour for colour in SIDE_NAMES if not match(colour, names)]
    return names + spare[: max(0, least - len(names))]


def _with_stock_warbands(
    document: Document, tiled: "TiledBoard", empty_sides: list[str]
) -> Document:
    if not empty_sides:
        return document
    sides = document.data["sides"]
    field = Battlefield(tiled.board, tiled)
    ground = None if any(spawn.side for spawn in tiled.spawns) else field.starting_ground
    room = int(ground.dry.sum()) if ground else field.regions.largest()[0]
    warband = STOCK_WARBAND[: max(1, room // (CELLS_PER_FIGURE * len(sides)))]
    warnings = document.warnings
    if warband != STOCK_WARBAND:
        warnings += (f"{document.file}: the map is cramped, so each side fields {len(warband)}.",)
    figures = {"figures": [{"profile": profile} for profile in warband]}
    sides = [side | figures if side["name"] in empty_sides else side for side in sides]
    data = {**document.data, "sides": sides}
    return replace(document, data=data, stock_sides=tuple(empty_sides), warnings=warnings)


class _MapProperties:
    """The map's properties and zones, rewritten as a scenario file would have them."""

    def __init__(self, tiled: "TiledBoard", sides: list[str], file: str) -> None:
        self._file = file
        self._sides = sides
        self.data: dict[str, Any] = {"sides": [{"name": side} for side in sides]}
        self.spots: dict[KeyPath, Spot] = {}
        self.warnings: list[str] = []
        self._read_properties(tiled.properties)
        for zone in tiled.zones:
            self._read_zone(zone)

    def _read_properties(self, properties: dict[str, Any]) -> None:
        targets: dict[str, KeyPath] = {key: (key,) for key in _PLAIN}
        targets["rules"] = ("rules", "preset")
        targets["morale"] = ("rules", "morale")
        targets["surprise"] = ("surprise", "by")
        targets["distraction"] = ("surprise", "distraction")
        targets |= {f"rules.{option}": ("rules", option) for option in OPTIONS}
        for number, side in enumerate(self._sides):
            targets |= {f"{side}.{key}": ("sides", number, key) for key in _OF_SIDE}
        self.warnings += [
            f"{self._file}: {typo}" for typo in property_warnings(properties, targets)
        ]
        values = known_properties(properties, targets)
        if "surprise" not in values:
            values.pop("distraction", None)
        for name, value in values.items():
            label = f'map property "{name}"'
            if name in ("rules", "surprise") and isinstance(value, dict):  # a class property
                for member, part in value.items():
                    self._set((name, member), part, label)
            else:
                self._set(targets[name], value, label)

    def _set(self, path: KeyPath, value: Any, label: str) -> None:
        within: Any = self.data
        for key in path[:-1]:
            within = within[key] if isinstance(key, int) else within.setdefault(key, {})
        within[path[-1]] = value
        folded = tuple(fold(key) if isinstance(key, str) else key for key in path)
        self.spots[folded] = Spot(0, label)

    def _read_zone(self, zone: "Marker") -> None:
        where = f"{self._file}, {zone.place}"
        self.warnings += [
            f"{where}: {typo}" for typo in property_warnings(zone.properties, _OF_ZONE)
        ]
        values = known_properties(zone.properties, _OF_ZONE)
        kind = values.get("objective", "none")
        if match(str(kind), ["none"]):
            return
        owner = str(values.get("for", ""))
        if owner and not match(owner, self._sides):
            sides = ", ".join(self._sides)
            self.warnings.append(f"{where}: its objective is not used. Make `for` one of: {sides}.")
        # A class in Tiled gives every zone all the details, though each kind takes only one.
        detail = _DETAIL.get(fold(str(kind)), "rounds")
        objective = {"kind": kind, "zone": zone.name} | known_properties(values, [detail])
        for index, side in enumerate(self.data["sides"]):
            if not owner or match(owner, [side["name"]]):
                self._add_objective(index, objective, zone.place)

    def _add_objective(self, side: int, objective: dict[str, Any], label: str) -> None:
        listed = self.data["sides"][side].get("objectives", "rout")
        if not isinstance(listed, list):
            listed = [phrase for phrase in str(listed).replace("\n", ";").split(";") if phrase]
        if objective not in listed:
            self.spots["sides", side, "objectives", len(listed)] = Spot(0, label)
            self.data["sides"][side]["objectives"] = [*listed, objective]
