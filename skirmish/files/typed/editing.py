"""Giving one key another value, in a document that has not been read yet.

A key is a path of words, as in `sides.red.figures.2.count`. A list's item goes by its number from
1, or by its name.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import tomli

from skirmish.errors import SkirmishError
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import (
    CellAt,
    Flag,
    Keys,
    ListOf,
    Named,
    OneOf,
    Shape,
    Shorthand,
    Whole,
    whole_number,
)
from skirmish.files.typed.spelling import fold, intended_word, match, quoted, suggestion

NONE = "none"

_PLUS = re.compile(r"\+(?!\s*\d)")  # it joins a list's items, but "harm d6+1" is one


def with_value(shape: Shape, value: object, path: Sequence[str], typed: str) -> object:
    """A copy of the value, with what was typed at the end of the path. None is no value at all.

    `none` empties a list. It takes out an item, or a key that holds a table or a name.
    """
    if not path:
        return _typed_value(shape, typed)
    shape, value = shape.opened(value)
    word, *rest = path
    if isinstance(shape, ListOf) and isinstance(value, list):
        index = _index(word, value)
        item = with_value(shape.item, value[index], rest, typed)
        return [*value[:index], *([] if item is None else [item]), *value[index + 1 :]]
    table: dict[str, Any] = dict(value) if isinstance(value, Mapping) else {}
    if isinstance(shape, Keys):
        if (key := match(word, shape.keys)) is None:
            raise SkirmishError(f"unknown key {quoted(word)}. {suggestion(word, shape.keys)}")
        part = shape.keys[key].shape
    elif isinstance(shape, Named):
        if not match(word, table) and (rest or intended_word(word, table)):
            raise SkirmishError(f"nothing is named {quoted(word)}. {suggestion(word, table)}")
        key, part = word, shape.item
    else:
        raise SkirmishError(f"this is one value, with no {quoted(word)} in it. Leave that out.")
    key = match(key, table) or key
    table[key] = with_value(part, table.get(key), rest, typed)
    return {key: each for key, each in table.items() if each is not None}


def written(table: object, key: str) -> Any:
    """The value of a key, however it is spelt. None if it is not there."""
    return table.get(match(key, table)) if isinstance(table, Mapping) else None


def _index(word: str, items: Sequence[object]) -> int:
    names = {str(name): n for n, item in enumerate(items) if (name := written(item, "name"))}
    if name := match(word, names):
        return names[name]
    if not items:
        raise SkirmishError(
            f"the file lists nothing here, so there is no {quoted(word)}. Vary the whole list."
        )
    if (number := whole_number(word)) is None or not 1 <= number <= len(items):
        choices = [*names, *map(str, range(1, len(items) + 1))]
        raise SkirmishError(f"this list has no {quoted(word)}. {suggestion(word, choices)}")
    return number - 1


def _typed_value(shape: Shape, typed: str) -> object:
    value: object = typed
    if typed.startswith(("[", "{", '"')):
        value = _from_toml(typed)
    elif fold(typed) == NONE and isinstance(shape, ListOf):
        return []
    elif fold(typed) == NONE and _may_be_left_out(shape):
        return None
    elif isinstance(shape, CellAt):
        value = typed.split("+")
    elif isinstance(shape, ListOf):
        value = _PLUS.split(typed)
    place = Place("")
    shape.read(value, place)
    if place.problems.errors:
        raise SkirmishError(next(iter(place.problems.errors)).partition(": ")[2])
    return value


def _may_be_left_out(shape: Shape) -> bool:
    """A choice, a number or a flag would only fall back to its default, which is not `none`."""
    single = shape.table.keys[shape.keys[0]].shape if isinstance(shape, Shorthand) else shape
    return not isinstance(single, OneOf | Whole | Flag)


def _from_toml(typed: str) -> object:
    try:
        return tomli.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        raise SkirmishError(
            f"{quoted(typed)} is not TOML. Close its brackets and put its words in double quotes, "
            "or join a list with +, as in sword+dagger."
        ) from None
