"""Objects with their templates merged in, and their plain form for pytmx."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from skirmish.errors import SkirmishError
from skirmish.files.tiled.attributes import (
    class_of,
    element,
    flag,
    fraction,
    number,
    to_number,
    whole,
)
from skirmish.files.tiled.cells import MAX_GID, TILE_BITS
from skirmish.files.tiled.faults import RESAVE, MemoryBudget, at
from skirmish.files.tiled.properties import Properties, overlaid, read_properties
from skirmish.files.tiled.sources import Sources
from skirmish.files.tiled.tilesets import Tilesets
from skirmish.files.typed.spelling import quoted
from skirmish.model.art import Point

_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline")
_OBJECT_BYTES = 2048  # of memory, by the time that it has been read
_PART_BYTES = 128  # for each corner and property, which a template can repeat without end


class Template(NamedTuple):
    node: Element
    properties: Properties
    gid: int  # in the map's numbering


_NO_TEMPLATE = Template(Element("object"), {}, 0)


@dataclass
class PlainObject:
    """An object as a `node` for pytmx to read, with the values that pytmx would lose or misread."""

    node: Element
    shape: str
    gid: int  # with its flip bits; 0 unless it is a tile object
    properties: Properties


class Objects:
    def __init__(self, sources: Sources, tilesets: Tilesets, folder: Path) -> None:
        self._sources = sources
        self._tilesets = tilesets
        self._folder = folder
        self._templates = {"": _NO_TEMPLATE}
        self._allowance = MemoryBudget("the map's objects", "Use fewer of them.")

    def plain(self, instance: Element) -> PlainObject:
        """Merges an object with its template. Where they differ, the object wins."""
        with at(f"object {whole(instance, 'id', 0, 0, MAX_GID)}"):
            template = self._template(instance.get("template", ""))
            merged = Element("object", template.node.attrib | instance.attrib)
            node = element(
                "object",
                id=whole(instance, "id", 0, 0, MAX_GID),
                name=instance.get("name") or template.node.get("name", ""),
                type=class_of(instance) or class_of(template.node),
                visible=flag(merged, "visible", default=True),
                opacity=fraction(merged, "opacity"),
                **{key: number(merged, key) for key in ("x", "y", "width", "height", "rotation")},
            )
            shapes = (part for owner in (instance, template.node) for part in owner)
            shape = next((part for part in shapes if part.tag in _SHAPES), Element("rectangle"))
            properties = overlaid(template.properties, read_properties(instance))
            parts = len(properties) + shape.get("points", "").count(",")
            self._allowance.spend(_OBJECT_BYTES + parts * _PART_BYTES)
            if shape.tag in ("polygon", "polyline"):
                points = " ".join(f"{x},{y}" for x, y in corners_of(shape))
                node.append(element(shape.tag, points=points))
            gid = whole(instance, "gid", 0, 0, MAX_GID) or template.gid
            return PlainObject(node, shape.tag, gid, properties)

    def _template(self, reference: str) -> Template:
        if reference not in self._templates:
            path = self._sources.find(self._folder, reference)
            if path is None:
                self._sources.warn(
                    f"The template {quoted(reference)} is missing, so its objects lack their class"
                    " and properties. Put it there, or mend its path in Tiled."
                )
            with at(f"template {quoted(reference)}"):
                self._templates[reference] = self._read_template(path) if path else _NO_TEMPLATE
        return self._templates[reference]

    def _read_template(self, path: Path) -> Template:
        root = self._sources.document(path, "template")
        node, tileset = root.find("object"), root.find("tileset")
        if node is None:
            raise SkirmishError(f"it holds no object. {RESAVE}")
        gid = whole(node, "gid", 0, 0, MAX_GID)
        if gid & TILE_BITS:
            if tileset is None:
                raise SkirmishError(f"it has a tile but no tileset. {RESAVE}")
            first_gid = self._tilesets.add(tileset, path.parent, borrowed=True).first_gid
            gid += first_gid - whole(tileset, "firstgid", 1, 1, gid & TILE_BITS)
        return Template(node, read_properties(node), gid)


def corners_of(shape: Element) -> list[Point]:
    """Of a <polygon> or a <polyline>."""
    pairs = (pair.partition(",") for pair in shape.get("points", "").split() or ["0,0"])
    return [(to_number(x, "points"), to_number(y, "points")) for x, _, y in pairs]
