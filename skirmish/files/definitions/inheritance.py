"""Definitions that start from others: `like = "sword"`."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from skirmish.files.typed.shapes import Key, Section, Text
from skirmish.files.typed.spelling import fold

T = TypeVar("T")

LIKE = Key(Text(), "a built-in or earlier definition to start from")


def resolve_definitions(
    entries: Mapping[str, Section],
    known: Mapping[str, T],
    noun: str,
    build: Callable[[str, Section, T | None], T],
) -> dict[str, T]:
    """Returns `known` plus the definitions built from `entries`.

    An entry replaces a known one of the same name, and inherits from it only through `like`.
    """
    result = dict(known)
    for name, entry in entries.items():
        like = None
        if "like" in entry:
            like = (entry.place / "like").choose(fold(entry["like"]), result, noun)
        result[name] = build(name, entry, result[like] if like else None)
    return result
