"""Custom properties with their types. pytmx needs a project file for classes, and has no lists."""

import math
from typing import TypeAlias
from xml.etree.ElementTree import Element

from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import quoted

Value: TypeAlias = "str | int | float | bool | list[Value] | dict[str, Value]"
Properties: TypeAlias = dict[str, Value]


def read_properties(node: Element) -> Properties:
    """A class becomes a dictionary of the members that are set."""
    return {
        entry.get("name", ""): _value(entry)
        for group in node.findall("properties")
        for entry in group.findall("property")
    }


def overlaid(under: Properties, over: Properties) -> Properties:
    """Merges two sets of properties, with `over` winning. Classes are merged member by member."""
    merged = under | over
    for name, value in over.items():
        inherited = under.get(name)
        if isinstance(value, dict) and isinstance(inherited, dict):
            merged[name] = overlaid(inherited, value)
    return merged


def look_up(properties: Properties, name: str) -> "Value | None":
    """Ignores letter case and stray spaces in the name."""
    if name in properties:
        return properties[name]
    return next((value for key, value in properties.items() if plain(key) == name), None)


def plain(word: "Value") -> str:
    return str(word).strip().lower()


def _value(entry: Element) -> "Value":
    kind = entry.get("type", "string")
    text = entry.get("value") or entry.text or ""
    match kind:
        case "class":
            return read_properties(entry)
        case "list":
            return [_value(item) for item in entry.findall("item")]
        case "bool":
            return plain(text) in ("true", "1")
        case "int" | "object" | "float":
            number = _number(entry, text.strip() or "0")
            return int(number) if kind != "float" and number.is_integer() else number
    return text


def _number(entry: Element, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise SkirmishError(
            f"the property {quoted(entry.get('name', 'in a list'))} is {quoted(text)}."
            " Make it a number, or change its type."
        )
    return number
