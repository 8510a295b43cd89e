"""Figures that a map's spawn objects describe."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish.board import Board
from skirmish.files.definitions.figures import FIGURE
from skirmish.files.scenario.battlefield import Battlefield, off_board
from skirmish.files.typed.problems import Place, Problems
from skirmish.files.typed.shapes import Section, Text
from skirmish.files.typed.spelling import fold, intended_word, match, quoted, suggestion

if TYPE_CHECKING:
    from skirmish.files.tiled import Marker

_SKILL = re.compile(r"(.*?[^\s=:])[\s=:]+([^\s=:]+)")
_FIGURE_KEYS = [key for key in FIGURE.keys if key not in ("at", "name")]


def known_properties(properties: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    """The properties among `keys` that are set, under our spelling. Tiled writes unset as ""."""
    found = ((match(name, keys), value) for name, value in properties.items())
    return {key: _without_blanks(value) for key, value in found if key and value not in ("", {})}


def property_warnings(properties: Mapping[str, Any], keys: Collection[str]) -> list[str]:
    """A warning for each property that looks like a typo of one of `keys`. Others are ignored."""
    return [
        f"the property {quoted(name)} is not used. Did you mean {quoted(close)}?"
        for name in properties
        if (close := intended_word(name, keys))
    ]


def figure_fields(spawn: "Marker") -> dict[str, Any]:
    """The figure that a spawn describes, as fields. Empty if the spawn only marks a place."""
    fields = known_properties(spawn.properties, _FIGURE_KEYS)
    # Tiled shows an unset tick box as false, and writes it so on export.
    fields = {key: value for key, value in fields.items() if value is not False}
    if isinstance(fields.get("skills"), str):
        fields["skills"] = _skills_table(fields["skills"])
    return fields


def spawned_figures(field: Battlefield, side: str, problems: Problems) -> list[Section]:
    """A figure for each of a side's spawns that describes one."""
    entries = []
    for spawn in field.spawns:
        if fold(spawn.side or "") == fold(side) and (values := figure_fields(spawn)):
            if fold(spawn.name) not in ("", "spawn"):
                values["name"] = spawn.name
            values |= known_properties(spawn.properties, ["name"]) | {"at": spawn.cell}
            place = Place(f"{field.file}, {spawn.place}", problems, folder=Path(field.file).parent)
            entries.append(FIGURE.read(values, place))
    return [entry for entry in entries if entry is not None]


def check_markers(field: Battlefield, sides: Collection[str], problems: Problems) -> None:
    """Warns of spawns and zones that will not do what their author meant."""
    faults: dict[str, list[Marker]] = defaultdict(list)
    for spawn in field.spawns:
        for fault in _faults(spawn, field.board, sides):
            faults[fault].append(spawn)
    for zone in field.tiled.zones if field.tiled else ():
        if zone.side and not match(zone.side, sides):
            faults[_no_such_side(zone.side, sides)].append(zone)
    for fault, (first, *others) in faults.items():
        more = f" The same goes for {len(others):,} more." if others else ""
        Place(f"{field.file}, {first.place}", problems).warn(fault + more)


def _faults(spawn: "Marker", board: Board, sides: Collection[str]) -> Iterator[str]:
    if not spawn.side:
        yield from property_warnings(spawn.properties, ["side"])
        yield f"this spawn is not used. Give it a `side`: {', '.join(sides)}."
        return
    yield from property_warnings(spawn.properties, ["side", *_FIGURE_KEYS])
    if not match(spawn.side, sides):
        yield _no_such_side(spawn.side, sides)
    elif figure_fields(spawn):
        return  # its figure is refused if it cannot stand there
    elif not board.contains(spawn.cell):
        yield f"this spawn is not used: {off_board(spawn.cell, board)}"
    elif (terrain := board.terrain(spawn.cell)).cost is None:
        yield f"this spawn is on {terrain.name}. Move it to ground that can be stood on."


def _no_such_side(name: str, sides: Collection[str]) -> str:
    return f"no side is named {quoted(name)}. {suggestion(name, sides)}"


def _skills_table(text: str) -> dict[str, str] | str:
    """Reads `spear 4, sword 3`, also as TOML writes it. Other text is left to be refused."""
    parts = [part.strip() for part in re.split("[,;\n]", text.strip("{} \n")) if part.strip()]
    pairs = (_SKILL.fullmatch(part) for part in parts if len(part) <= Text.longest)
    table = {pair[1]: pair[2] for pair in pairs if pair}
    return table if len(table) == len(parts) else text


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {member: part for member, part in value.items() if part != ""}
    return value
