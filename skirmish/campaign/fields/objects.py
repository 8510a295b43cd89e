"""A mission's scenario data, as the properties and objects of a Tiled map."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from skirmish.draw.tiles import HEX_SIDE, TILE_SIZE

_RING = 40  # the width of a spawn or a prize, in pixels
_OBJECTIVE_WORDS = ("kind", "figure", "zone", "rounds", "figures", "prizes")  # as a phrase has them
_AS_OBJECTS = ("zones", "prizes", "sides", "events")
_TYPES = {bool: "bool", int: "int", float: "float"}


def add_scenario(root: Element, shape: str, data: Mapping[str, Any]) -> None:
    """Every figure needs its `at`, and every zone its `cells`. A map can hold no definitions."""
    root.set("class", "battle")
    root.insert(0, _properties(dict(_settings(data))))
    zones, spawns, prizes, events = (
        Element("objectgroup", name=name) for name in ("zones", "spawns", "prizes", "events")
    )
    for name, zone in data.get("zones", {}).items():
        for first, length in _runs(zone["cells"]):
            _add_zone(zones, name, shape, first, length)
    for side in data["sides"]:
        for figure in side["figures"]:
            fields = {key: value for key, value in figure.items() if key not in ("name", "at")}
            values = fields | {"side": side["name"]}
            _add_ring(spawns, "spawn", figure.get("name", ""), _centre(shape, figure["at"]), values)
    for name, cell in data.get("prizes", {}).items():
        _add_ring(prizes, "prize", name, _centre(shape, cell), {})
    for column, event in enumerate(data.get("events", ())):
        lines = {"when": _line(event["when"]), "do": "\n".join(map(_line, event["do"]))}
        _add_ring(events, "event", "", _centre(shape, (column, 0)), {**event, **lines})
    root.extend(group for group in (zones, spawns, prizes, events) if len(group))


def _settings(data: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if key == "rules":
            for option, chosen in value.items():
                yield "rules" if option == "preset" else f"rules.{option}", chosen
        elif key == "surprise":
            for part, chosen in value.items():
                yield "surprise" if part == "by" else part, chosen
        elif key not in _AS_OBJECTS:
            yield key, value
    for side in data["sides"]:
        yield f"{side['name']}.player", side["player"]
        yield f"{side['name']}.objectives", "; ".join(map(_phrase, side["objectives"]))


def _phrase(objective: str | Mapping[str, Any]) -> str:
    if isinstance(objective, str):
        return objective
    words = [str(objective[key]) for key in _OBJECTIVE_WORDS if key in objective]
    if objective["kind"] == "escort":
        words.insert(2, "to")
    return " ".join(words)


def _line(value: str | Mapping[str, Any]) -> str:
    """A phrase as it is, and a table as TOML without its braces."""
    if isinstance(value, str):
        return value
    return ", ".join(f"{key} = {_inline(part)}" for key, part in value.items())


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {_line(value)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _properties(values: Mapping[str, Any]) -> Element:
    properties = Element("properties")
    for name, value in sorted(values.items()):
        node = SubElement(properties, "property", name=name)
        if isinstance(value, Mapping):
            node.set("type", "class")
            node.append(_properties(value))
        elif type(value) in _TYPES:
            node.attrib |= {"type": _TYPES[type(value)], "value": json.dumps(value)}
        else:
            node.set("value", value if isinstance(value, str) else ", ".join(value))
    return properties


def _runs(cells: Sequence[Sequence[int]]) -> Iterator[tuple[tuple[int, int], int]]:
    """The first cell and the length of each unbroken run along a row."""
    ordered = enumerate(sorted((row, column) for column, row in cells))
    for _, run in groupby(ordered, key=lambda each: (each[1][0], each[1][1] - each[0])):
        (_, (row, column)), *rest = run
        yield (column, row), 1 + len(rest)


def _row_step(shape: str) -> int:
    height = TILE_SIZE[shape][1]
    return (height + HEX_SIDE) // 2 if shape == "hex" else height


def _centre(shape: str, cell: Sequence[int]) -> tuple[int, int]:
    (width, height), (column, row) = TILE_SIZE[shape], cell
    shift = width // 2 * (row % 2) if shape == "hex" else 0
    return column * width + width // 2 + shift, row * _row_step(shape) + height // 2


def _add_zone(group: Element, name: str, shape: str, first: Sequence[int], length: int) -> None:
    """Zone objects that share a name make one zone."""
    (x, y), width, height = _centre(shape, first), TILE_SIZE[shape][0], _row_step(shape)
    _add_object(group, "zone", name, (x - width // 2, y - height // 2, width * length, height))


def _add_ring(
    group: Element, kind: str, name: str, centre: tuple[int, int], values: Mapping[str, Any]
) -> None:
    x, y = centre
    node = _add_object(group, kind, name, (x - _RING // 2, y - _RING // 2, _RING, _RING))
    if values:
        node.append(_properties(values))
    SubElement(node, "ellipse")


def _add_object(group: Element, kind: str, name: str, box: tuple[int, int, int, int]) -> Element:
    place = dict(zip(("x", "y", "width", "height"), map(str, box), strict=True))
    return SubElement(group, "object", ({"name": name} if name else {}) | {"type": kind} | place)
