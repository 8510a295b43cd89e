"""The Tiled project that a map lies in: its enums, and the defaults of its classes.

Tiled saves only the members that were set, and may save an enum as a number. Both are filled in
here, so that a map means what Tiled shows for it.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import msgspec
from msgspec import Struct

from skirmish.errors import SkirmishError
from skirmish.files.named import files_in, folders_around
from skirmish.files.tiled.attributes import class_of
from skirmish.files.tiled.faults import MemoryBudget, too_deep
from skirmish.files.tiled.json_forms import property_element
from skirmish.files.tiled.properties import Properties, read_properties
from skirmish.limits import MAX_NESTING

_MEMBER_BYTES = 1024
# What Tiled's `useAs` calls each element that is given its class's defaults as the file is read.
_USES = {
    "map": "map",
    "layer": "layer",
    "group": "layer",
    "objectgroup": "layer",
    "imagelayer": "layer",
}


class _CustomType(Struct, rename="camel"):
    name: str
    type: str = "class"
    values: list[str] = []
    values_as_flags: bool = False
    members: list[dict[str, Any]] = []
    use_as: list[str] | None = None  # before Tiled 1.9, a class had no stated uses


class _ProjectFile(Struct, rename="camel"):
    folders: list[str] = []
    property_types: list[_CustomType] = []


def project_files(folder: Path) -> Iterator[Path]:
    """Those in the folder and above it, the nearest first."""
    for place in folders_around(folder):
        with suppress(OSError):
            yield from files_in(place, ".tiled-project")


class TiledProject:
    """Without a `document` it is no project at all, and changes nothing."""

    def __init__(self, document: object = None) -> None:
        try:
            self._file = msgspec.convert({} if document is None else document, _ProjectFile)
        except msgspec.ValidationError as error:
            raise SkirmishError(f"it is not a Tiled project ({error}).") from None
        self._types = {each.name: each for each in self._file.property_types}
        self._defaults: dict[tuple[str, str], Properties] = {}
        self._allowance = MemoryBudget("the project's classes", "Use fewer or smaller ones.")

    def holds(self, folder: Path, own_folder: Path) -> bool:
        """Whether a map's folder is the project's own, or within one that it lists."""
        listed = (own_folder / name.replace("\\", "/") for name in self._file.folders or ["."])
        return folder == own_folder or any(
            folder.is_relative_to(os.path.normpath(each)) for each in listed
        )

    def complete(self, root: Element) -> None:
        """Fills in a document's typed properties, and the defaults of its map and layers."""
        if not self._types:
            return
        # A tileset has hundreds of tiles, and seldom a property that is not saved in full.
        incomplete = any(
            entry.get("type") in ("class", "int") and entry.get("propertytype", "") in self._types
            for entry in root.iter("property")
        )
        for node in [x for x in root.iter() if incomplete or x.tag in _USES]:
            if node.tag in _USES:
                self._fill(node, self._class(class_of(node), _USES[node.tag]))
            elif node.tag in ("tile", "object"):
                self._fill(node, None)

    def defaults(self, kind: str, use: str) -> Properties:
        """What a "tile" or an "object" of this class has, beneath all that it inherits."""
        if (kind, use) not in self._defaults:
            self._fill(node := Element(use), self._class(kind, use))
            self._defaults[kind, use] = read_properties(node)
        self._allowance.spend(len(self._defaults[kind, use]) * _MEMBER_BYTES // 16)
        return self._defaults[kind, use]

    def _class(self, name: str, use: str) -> _CustomType | None:
        found = self._types.get(name)
        return found if found and (found.use_as is None or use in found.use_as) else None

    def _fill(self, owner: Element, of_class: _CustomType | None, depth: int = 0) -> None:
        if depth > MAX_NESTING:
            raise too_deep()
        given = {entry.get("name"): entry for entry in owner.iterfind("properties/property")}
        for member in of_class.members if of_class else ():
            self._allowance.spend(_MEMBER_BYTES)
            default = property_element("property", member)
            entry = given.setdefault(default.get("name"), default)
            entry.attrib.setdefault("propertytype", default.get("propertytype", ""))
            if entry is default and not _is_unset(default):
                SubElement(owner, "properties").append(default)
        for entry in owner.iterfind("properties/property"):
            match self._types.get(entry.get("propertytype", "")):
                case _CustomType(type="class") as nested if entry.get("type") == "class":
                    self._fill(entry, nested, depth + 1)
                case _CustomType(type="enum") as enum if entry.get("type") == "int":
                    _spell_out(entry, enum)


def _is_unset(default: Element) -> bool:
    """Empty text and 0 are what Tiled gives a member for which nobody chose a default."""
    is_zero = default.get("value") in ("0", "0.0") and not default.get("propertytype")
    return default.get("value") == "" or is_zero


def _spell_out(entry: Element, enum: _CustomType) -> None:
    """Turns an enum's number into the text that Tiled shows. One with no text stays a number."""
    text = entry.get("value", "").strip()
    if not (text.isdecimal() and len(text) < 20):
        return
    number = int(text)
    if enum.values_as_flags:
        names = (name for bit, name in enumerate(enum.values) if number >> bit & 1)
        entry.attrib.update(type="string", value=",".join(names))
    elif number < len(enum.values):
        entry.attrib.update(type="string", value=enum.values[number])
