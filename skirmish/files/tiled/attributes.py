"""Checked reading of an element's attributes. A default of None makes one required."""

import re
from collections.abc import Sequence
from typing import TypeVar
from xml.etree.ElementTree import Element

from skirmish.errors import SkirmishError
from skirmish.files.tiled.faults import RESAVE
from skirmish.files.typed.spelling import did_you_mean, quoted
from skirmish.model.art import Colour

MAX_LENGTH = 2**22  # pixels; small enough for sums of several to stay within a save's reach

Word = TypeVar("Word", bound=str)

_USUAL_DIGITS = 10
_COLOUR = re.compile(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})")


def number(
    node: Element,
    key: str,
    default: float | None = 0,
    least: float = -MAX_LENGTH,
    most: float = MAX_LENGTH,
) -> float:
    text = node.get(key, "").strip()
    if text:
        return to_number(text, key, least, most)
    if default is None:
        raise SkirmishError(f"`{key}` is missing. {RESAVE}")
    return default


def to_number(text: str, key: str, least: float = -MAX_LENGTH, most: float = MAX_LENGTH) -> float:
    try:
        value = float(text)
    except ValueError:
        raise SkirmishError(f"`{key}` is {quoted(text)}. Make it a number.") from None
    if not least <= value <= most:
        raise SkirmishError(f"`{key}` is {quoted(text)}. Make it from {least:,} to {most:,}.")
    return value


def whole(
    node: Element,
    key: str,
    default: int | None = 0,
    least: float = -MAX_LENGTH,
    most: float = MAX_LENGTH,
) -> int:
    text = node.get(key, "")
    if text.isdecimal() and len(text) <= _USUAL_DIGITS and least <= int(text) <= most:
        return int(text)  # the fast path, since a tileset has hundreds of these
    value = number(node, key, default, least, most)
    if value % 1:
        raise SkirmishError(f"`{key}` is {value}. Make it a whole number.")
    return int(value)


def fraction(node: Element, key: str) -> float:
    """A number from 0 to 1. The default is 1."""
    return min(max(number(node, key, 1), 0), 1)


def flag(node: Element, key: str, *, default: bool = False) -> bool:
    text = node.get(key, "").strip().lower()
    if text not in ("", "0", "1", "true", "false"):
        raise SkirmishError(f"`{key}` is {quoted(text)}. Make it 0 or 1.")
    return text in ("1", "true") if text else default


def choice(node: Element, key: str, choices: Sequence[Word]) -> Word:
    """The first choice is the default."""
    text = node.get(key, "").strip().lower() or choices[0]
    for word in choices:
        if word == text:
            return word
    known = ", ".join(word for word in choices if word)
    raise SkirmishError(
        f"`{key}` is {quoted(text)}.{did_you_mean(text, choices)} Use one of: {known}."
    )


def colour(node: Element, key: str) -> Colour | None:
    """Tiled writes #AARRGGBB or #RRGGBB."""
    text = node.get(key, "").strip()
    if not text:
        return None
    match = _COLOUR.fullmatch(text)
    if match is None:
        raise SkirmishError(f"`{key}` is {quoted(text)}. Make it a colour such as #80c040.")
    red, green, blue, alpha = bytes.fromhex(match[2] + (match[1] or "ff"))
    return red, green, blue, alpha


def class_of(node: Element) -> str:
    """Tiled 1.9 writes `class` where other releases write `type`."""
    return (node.get("type") or node.get("class") or "").strip()


def element(tag: str, **attributes: object) -> Element:
    return Element(tag, {key: str(value) for key, value in attributes.items()})
