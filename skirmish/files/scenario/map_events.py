"""A map's `event` objects, rewritten as a scenario file would have them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish.errors import SkirmishError
from skirmish.files.scenario.battlefield import Battlefield
from skirmish.files.scenario.event_keys import EVENT, MOST_EVENTS, NEEDING_A_PLACE
from skirmish.files.scenario.loops import BY_A_FIGURE
from skirmish.files.scenario.spawns import known_properties, property_warnings
from skirmish.files.typed.positions import TOKEN
from skirmish.files.typed.problems import Place, Problems
from skirmish.files.typed.shapes import Section, Text
from skirmish.files.typed.spelling import fold, match, printable
from skirmish.files.typed.toml import inline_value
from skirmish.files.typed.verbs import from_phrase

if TYPE_CHECKING:
    from skirmish.files.tiled import Marker

_PROPERTIES = (*EVENT.keys, "side")
_LONGEST_TEXT = 20_000
_AS_TOML = re.compile(r"[\[{]|[\w-]+[ \t]*=")


def is_whole(event: "Marker") -> bool:
    """Whether it was surely made for this game."""
    return len(known_properties(event.properties, ("when", "do"))) == 2


def map_events(field: Battlefield, problems: Problems) -> list[Section]:
    """Adds the area of each to the field's zones, if it has a name or is needed."""
    entries = []
    for number, marker in enumerate(field.tiled.events if field.tiled else ()):
        place = Place(f"{field.file}, {marker.place}", problems, folder=Path(field.file).parent)
        if number == MOST_EVENTS:
            place.error(f"this passes the limit of {MOST_EVENTS} events in a map. Use fewer.")
            break
        for typo in property_warnings(marker.properties, _PROPERTIES):
            place.warn(typo)
        if is_whole(marker):
            entries.append(EVENT.read(_as_written(marker, field, place), place))
        else:
            place.warn("this event is not used. Give it both `when` and `do`.")
    return [entry for entry in entries if entry is not None]


def _as_written(marker: "Marker", field: Battlefield, place: Place) -> dict[str, Any]:
    values = known_properties(marker.properties, _PROPERTIES)
    side = values.pop("side", None)
    times, steps = (_tables(values.pop(key), place / key) for key in ("when", "do"))
    if len(times) > 1:
        (place / "when").error("an event has one time. Copy the object for each other one.")
    name = " ".join(printable(marker.name)[: Text.longest].split())
    zone = name if name and not match(name, field.zones) else f"event {marker.id}"
    needed = zone == name
    for table in (t for t in (*times, *steps) if isinstance(t, dict)):
        if table.get("enters") is True:
            table["enters"], needed = zone, True
        elif _lacks_a_place(table):
            table["zone"], needed = zone, True
    if needed:
        field.zones[zone] = marker.cells
    for when in times[:1]:
        values["when"] = when
        if side and isinstance(when, dict) and not when.keys().isdisjoint(BY_A_FIGURE):
            when.setdefault("side", side)
        elif side:
            (place / "side").warn("no figure sets this event off, so this is not used. Clear it.")
    return values | {"do": steps}


def _lacks_a_place(table: Mapping[str, Any]) -> bool:
    return table.keys().isdisjoint(("zone", "at", "change")) and any(
        verb in table for verb in NEEDING_A_PLACE
    )


def _tables(value: object, place: Place) -> list[Any]:
    """From text, a list property or a class property. What is no table is left to be refused."""
    if isinstance(value, list):
        return [table for item in value for table in _tables(item, place)]
    if not isinstance(value, str):
        return [_folded(value)]
    if len(value) > _LONGEST_TEXT:
        place.error(f"this is too long. Keep it to {_LONGEST_TEXT:,} characters.")
        return []
    try:
        return [_folded(each) for each in _parsed(value)]
    except SkirmishError as error:
        place.error(str(error))
        return []


def _parsed(text: str) -> Iterator[Any]:
    """Each line is a phrase, or begins some TOML: a list, or a table with or without its braces."""
    while text := text.lstrip():
        is_toml = _AS_TOML.match(text)
        end = _end_of_toml(text) if is_toml else len(text.splitlines()[0])
        piece, text = text[:end].rstrip(), text[end:]
        if is_toml:
            found = inline_value(f"[{piece}\n]" if piece[0] in "[{" else f"[{{{piece}\n}}]")
            for each in found:
                yield from each if isinstance(each, list) else [each]
        else:
            yield piece


def _end_of_toml(text: str) -> int:
    """The first line end outside all brackets."""
    depth = 0
    for token in TOKEN.finditer(text):
        if mark := token["mark"]:
            depth += (mark in "[{") - (mark in "]}")
            if mark == "\n" and depth <= 0:
                return token.start()
    return len(text)


def _folded(value: object) -> object:
    table = from_phrase(value) if isinstance(value, str) else value
    return {fold(key): part for key, part in table.items()} if isinstance(table, dict) else table
