"""Figures that a map's spawn objects describe."""

import re
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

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
            entries.append(FIGURE.read(values, Place(f"{field.file}, {spawn.place}", problems)))
    return [entry for entry in entries if entry is not None]


def check_markers(field: Battlefield, sides: Collection[str], problems: Problems) -> None:
    """Warns of spawns and zones that will not do what their author meant."""
    for spawn in field.spawns:
        place = Place(f"{field.file}, {spawn.place}", problems)
        for typo in property_warnings(spawn.properties, ["side", *_FIGURE_KEYS]):
            place.warn(typo)
        if not spawn.side:
            place.warn(f"this spawn is not used. Give it a `side`: {', '.join(sides)}.")
        elif not match(spawn.side, sides):
            place.warn(f"no side is named {quoted(spawn.side)}. {suggestion(spawn.side, sides)}")
        elif figure_fields(spawn):
            continue  # its figure is refused if it cannot stand there
        elif not field.board.contains(spawn.cell):
            place.warn(f"this spawn is not used: {off_board(spawn.cell, field.board)}")
        elif (terrain := field.board.terrain(spawn.cell)).cost is None:
            place.warn(f"this spawn is on {terrain.name}. Move it to ground that can be stood on.")
    for zone in field.tiled.zones if field.tiled else ():
        if zone.side and not match(zone.side, sides):
            place = Place(f"{field.file}, {zone.place}", problems)
            place.warn(f"no side is named {quoted(zone.side)}. {suggestion(zone.side, sides)}")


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
