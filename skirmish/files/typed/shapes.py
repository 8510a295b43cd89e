"""What a value may be. One definition both reads a file and writes its JSON Schema.

Reading forgives the ways in which people type. It reports a value that it cannot read at that
value's place and leaves it out, so that the rest of the file is still checked.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

from skirmish.files.typed.problems import Place
from skirmish.files.typed.spelling import (
    TYPO_SIMILARITY,
    fold,
    match,
    nearest,
    printable,
    quoted,
    suggestion,
)

Schema = dict[str, Any]

_WHOLE = re.compile(r"([-+]?)\s*(\d{1,30})(?:\.0*)?")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Shape(ABC):
    @abstractmethod
    def read(self, value: object, place: Place) -> Any:
        """The value in its standard form. If it is invalid, reports an error and returns None."""

    @abstractmethod
    def schema(self) -> Schema:
        """The JSON Schema of the standard form, without the other spellings that `read` accepts."""

    def opened(self, value: object) -> tuple["Shape", object]:
        """The same value, still unread, with any shorthand for a table or a list spelt out."""
        return self, value


class Section(dict[str, Any]):
    """A table that has been read. It keeps its place, so that later checks can name its line."""

    def __init__(self, place: Place, values: Mapping[str, Any] | None = None) -> None:
        super().__init__(values or {})
        self.place = place

    def lacks(self, key: str) -> bool:
        """Whether the key was left out, as opposed to given and found wrong."""
        return key not in self and not (self.place / key).failed


@dataclass(frozen=True)
class Text(Shape):
    longest: int = 80
    prose: bool = False  # prose keeps its lines
    may_be_empty: bool = False

    def read(self, value: object, place: Place) -> str | None:
        if isinstance(value, bool) or not isinstance(value, str | int):
            place.error(f"{quoted(value)} is not text. Write it in quotes.")
            return None
        typed = value if isinstance(value, str) else quoted(value)
        text = normalize("NFC", printable(typed)).strip()
        if not self.prose:
            text = " ".join(text.split())
        if len(text) > self.longest:
            place.error(f"this is too long. Keep it to {self.longest:,} characters.")
        elif not text and not self.may_be_empty:
            place.error("this is empty. Fill it in, or leave it out.")
        else:
            return text
        return None

    def schema(self) -> Schema:
        return {"type": "string", "maxLength": self.longest}


class FileName(Shape):
    def read(self, value: object, place: Place) -> str | None:
        if not isinstance(value, str) or not value.strip():
            place.error(f"{quoted(value)} is not a name. Write a file's name in quotes.")
        elif not value.strip("\n ").replace("\xa0", " ").isprintable():
            place.error(f"{quoted(value)} holds a control code. Write / between folders, not \\.")
        else:
            return value.strip().replace("\\", "/")
        return None

    def schema(self) -> Schema:
        return {"type": "string"}


def whole_number(value: object) -> int | None:
    """The number that was meant by `3`, `3.0` or `" 3"`."""
    if isinstance(value, str):
        found = _WHOLE.fullmatch(value.strip().replace("\u2212", "-"))
        return int(found[1] + found[2]) if found else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


@dataclass(frozen=True)
class Whole(Shape):
    least: int
    most: int

    def read(self, value: object, place: Place) -> int | None:
        number = whole_number(value)
        if number is not None and self.least <= number <= self.most:
            return number
        cause = "is not a whole number" if number is None else "is past the limit"
        place.error(f"{quoted(value)} {cause}. Use a number from {self.least} to {self.most:,}.")
        return None

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Flag(Shape):
    def read(self, value: object, place: Place) -> bool | None:
        if isinstance(value, str) and fold(value) in _TRUTH:
            return _TRUTH[fold(value)]
        if whole_number(value) in (0, 1):
            return whole_number(value) == 1
        if not isinstance(value, bool):
            place.error(f"{quoted(value)} is neither true nor false. Write true or false.")
            return None
        return value

    def schema(self) -> Schema:
        return {"type": "boolean"}


@dataclass(frozen=True)
class OneOf(Shape):
    """A name from a fixed list. Given an enum's members, it reads as a member."""

    noun: str
    choices: Collection[str]

    def read(self, value: object, place: Place) -> str | None:
        if value is False:
            value = match("none", self.choices) or match("off", self.choices) or value
        if isinstance(value, str):
            found = match(value, self.choices)
            if found is not None:
                return next(choice for choice in self.choices if choice == found)
        fix = suggestion(value if isinstance(value, str) else "", self.choices)
        place.error(f"unknown {self.noun} {quoted(value)}. {fix}")
        return None

    def schema(self) -> Schema:
        return {"enum": [str(choice) for choice in self.choices]}


class CellAt(Shape):
    def read(self, value: object, place: Place) -> tuple[int, int] | None:
        parts = value.strip("[]() ").split(",") if isinstance(value, str) else value
        if isinstance(parts, list | tuple) and len(parts) == 2:
            column, row = map(whole_number, parts)
            if column is not None and row is not None:
                return (column, row)
        place.error(f"{quoted(value)} is not a cell. Write [column, row], such as [0, 2].")
        return None

    def schema(self) -> Schema:
        number = {"type": "integer", "minimum": 0}
        return {"type": "array", "items": number, "minItems": 2, "maxItems": 2}


@dataclass(frozen=True)
class ListOf(Shape):
    """A list. A single item counts as a list of one, and text is split at the separator."""

    item: Shape
    most: int
    separator: str = "[,;\n]"
    or_one: bool = False  # whether a single item is a standard form too, for the schema

    def read(self, value: object, place: Place) -> list[Any] | None:
        if isinstance(value, str):
            _, value = self.opened(value)
        if not isinstance(value, list | tuple):
            lone = self.item.read(value, place)
            return None if lone is None else [lone]
        if len(value) > self.most:
            place.error(f"{len(value):,} are listed, and the limit is {self.most:,}. List fewer.")
            return None
        items = (self.item.read(item, place / index) for index, item in enumerate(value))
        return [item for item in items if item is not None]

    def opened(self, value: object) -> tuple[Shape, object]:
        if isinstance(value, str):
            return self, [part for part in re.split(self.separator, value) if part.strip()]
        if isinstance(value, list | tuple):
            return self, list(value)
        return self, [] if value is None else [value]

    def schema(self) -> Schema:
        listed = {"type": "array", "items": self.item.schema(), "maxItems": self.most}
        return {"anyOf": [listed, self.item.schema()]} if self.or_one else listed


@dataclass(frozen=True)
class Key:
    shape: Shape
    about: str
    required: bool = False


@dataclass(frozen=True)
class Keys(Shape):
    """A table with known keys."""

    keys: Mapping[str, Key]

    @cached_property
    def by_fold(self) -> dict[str, str]:
        return {fold(key): key for key in self.keys}

    def read(self, value: object, place: Place) -> Section | None:
        if not isinstance(value, Mapping):
            example = next(iter(self.keys))
            place.error(f"{quoted(value)} is not a table. Write {{ {example} = ... }}.")
            return None
        entry = Section(place)
        seen: set[str] = set()
        for typed, part in value.items():
            key = self.by_fold.get(fold(str(typed)))
            if key is None:
                self._refuse(str(typed), place)
            elif key in seen:
                (place / key).error("this key is given twice, in two spellings. Remove one.")
            else:
                seen.add(key)
                if (clean := self.keys[key].shape.read(part, place / key)) is not None:
                    entry[key] = clean
        for key, rule in self.keys.items():
            if rule.required and entry.lacks(key):
                (place / key).error(f"this key is missing. Add it: {rule.about}.")
        return entry

    def _refuse(self, typed: str, place: Place) -> None:
        fix = suggestion(typed, self.keys)
        if match(typed, place.top_keys) and not nearest(typed, self.keys, TYPO_SIMILARITY):
            fix = "Move it above the first [heading]: below one, it belongs to that table."
        (place / typed).error(f"unknown key {quoted(typed)}. {fix}")

    def schema(self) -> Schema:
        described = {
            name: {"description": key.about, **key.shape.schema()}
            for name, key in self.keys.items()
        }
        schema = {"type": "object", "properties": described, "additionalProperties": False}
        required = [name for name, key in self.keys.items() if key.required]
        return schema | {"required": required} if required else schema


@dataclass(frozen=True)
class Named(Shape):
    """A table whose keys are names of the author's choosing."""

    item: Shape
    most: int = 1_000
    folded: bool = True

    def read(self, value: object, place: Place) -> Section | None:
        if not isinstance(value, Mapping):
            place.error(f"{quoted(value)} is not a table. Write {{ NAME = ... }}.")
            return None
        if len(value) > self.most:
            place.error(f"{len(value):,} are named, and the limit is {self.most:,}. Name fewer.")
            return None
        entry = Section(place)
        for typed, part in value.items():
            within = place / str(typed)
            if (name := Text().read(typed, within)) is None:
                continue
            name = fold(name) if self.folded else name
            if name in entry:
                within.error("this name is given twice, in two spellings. Remove one.")
            elif (clean := self.item.read(part, within)) is not None:
                entry[name] = clean
        return entry

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.item.schema()}


@dataclass(frozen=True)
class Shorthand(Shape):
    """A table, or a single value that stands for the same value under each of `keys`."""

    table: Keys
    keys: tuple[str, ...]

    def read(self, value: object, place: Place) -> Section | None:
        if isinstance(value, Mapping):
            return self.table.read(value, place)
        clean = self._single.read(value, place)
        return None if clean is None else Section(place, dict.fromkeys(self.keys, clean))

    def opened(self, value: object) -> tuple[Shape, object]:
        is_single = value is not None and not isinstance(value, Mapping)
        return self.table, dict.fromkeys(self.keys, value) if is_single else value

    @property
    def _single(self) -> Shape:
        return self.table.keys[self.keys[0]].shape

    def schema(self) -> Schema:
        return {"anyOf": [self._single.schema(), self.table.schema()]}
