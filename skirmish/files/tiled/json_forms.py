"""Tiled's JSON maps, tilesets and templates, rewritten as its XML. Values are checked later."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

import msgspec

from skirmish.errors import SkirmishError
from skirmish.files.tiled.faults import RESAVE, at
from skirmish.files.typed.spelling import quoted

JsonObject = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_VALUE_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
_TELLTALES = {"map": "layers", "tileset": "tilewidth", "template": "object"}


def to_xml(document: object, kind: str) -> Element:
    """Converts a JSON document. The root's tag is the type that it declares, or else `kind`."""
    if isinstance(document, dict) and str(document.get("type")) in _TELLTALES.keys() - {kind}:
        return Element(document["type"])
    if not isinstance(document, dict) or _TELLTALES[kind] not in document:
        raise SkirmishError(f"this JSON is not a Tiled {kind}. Choose a {kind} saved by Tiled.")
    if kind == "tileset":
        return _tileset(document)
    root = _element(kind, document, but="type")
    if kind == "template":
        if "tileset" in document:
            root.append(_tileset(_table(document, "tileset")))
        root.append(_object(_table(document, "object")))
    root.extend([_tileset(tileset) for tileset in _tables(document, "tilesets")])
    root.extend([_layer(layer) for layer in _tables(document, "layers")])
    return root


def _layer(layer: JsonObject) -> Element:
    with at(f"layer {quoted(layer.get('name', ''))}"):
        tag = _LAYER_TAGS.get(str(layer.get("type")))
        if tag is None:
            known = ", ".join(_LAYER_TAGS)
            raise SkirmishError(f"`type` is {quoted(layer.get('type'))}. Use one of: {known}.")
        node = _element(tag, layer, but="type")
        if tag == "layer":
            node.append(_data(layer))
        _add_image(node, layer)
        node.extend([_object(entry) for entry in _tables(layer, "objects")])
        node.extend([_layer(entry) for entry in _tables(layer, "layers")])
        return node


def _data(layer: JsonObject) -> Element:
    node = Element("data", compression=str(layer.get("compression") or ""))
    chunks = _tables(layer, "chunks")
    holders = [(_element("chunk", chunk), chunk) for chunk in chunks] or [(node, layer)]
    for holder, source in holders:
        data = source.get("data", [])
        is_packed = isinstance(data, str)
        holder.text = data if is_packed else _csv(data)
        node.set("encoding", str(layer.get("encoding") or "base64") if is_packed else "csv")
        if holder is not node:
            node.append(holder)
    return node


def _csv(gids: object) -> str:
    """Some tools write 1.0 for 1, which Tiled reads too."""
    text = msgspec.json.encode(gids).decode().strip("[]")
    return text.replace(".0,", ",").removesuffix(".0")


def _object(entry: JsonObject) -> Element:
    node = _element("object", entry)
    node.extend([Element(shape) for shape in ("ellipse", "capsule", "point") if entry.get(shape)])
    for shape in ("polygon", "polyline"):
        if corners := _tables(entry, shape):
            points = " ".join(f"{corner.get('x')},{corner.get('y')}" for corner in corners)
            SubElement(node, shape, points=points)
    return node


def _tileset(tileset: JsonObject) -> Element:
    node = _element("tileset", tileset, but="type")
    _add_image(node, tileset)
    if "tileoffset" in tileset:
        node.append(_element("tileoffset", _table(tileset, "tileoffset")))
    for tile in _tiles(tileset):
        child = _element("tile", tile)
        _add_image(child, tile)
        if "terrain" in tile:
            child.set("terrain", _csv(tile["terrain"]))
        if frames := _tables(tile, "animation"):
            SubElement(child, "animation").extend([_element("frame", frame) for frame in frames])
        if shapes := _tables(_table(tile, "objectgroup"), "objects"):
            SubElement(child, "objectgroup").extend([_object(shape) for shape in shapes])
        node.append(child)
    brushes = SubElement(node, "wangsets")
    brushes.extend([_wang_set(each) for each in _tables(tileset, "wangsets")])
    terrains = SubElement(node, "terraintypes")
    terrains.extend([_element("terrain", each) for each in _tables(tileset, "terrains")])
    return node


def _wang_set(table: JsonObject) -> Element:
    node = Element("wangset")
    node.extend([_element("wangcolor", each) for each in _tables(table, "colors")])
    for tile in _tables(table, "wangtiles"):
        SubElement(
            node, "wangtile", tileid=str(tile.get("tileid")), wangid=_csv(tile.get("wangid"))
        )
    return node


def _tiles(tileset: JsonObject) -> list[JsonObject]:
    """Before Tiled 1.2, tiles and their properties were two tables keyed by id."""
    if isinstance(tileset.get("tiles"), list):
        return _tables(tileset, "tiles")
    tiles, properties = _table(tileset, "tiles"), _table(tileset, "tileproperties")
    return [
        {"id": key, "properties": _table(properties, key)} | _table(tiles, key)
        for key in tiles | properties
    ]


def _add_image(node: Element, owner: JsonObject) -> None:
    if owner.get("image"):
        image = {"source": owner["image"], "trans": owner.get("transparentcolor")}
        node.append(_element("image", image))


def _element(tag: str, table: JsonObject, but: str = "") -> Element:
    """An element with the table's values as attributes.

    A list or table in the wrong place is kept too, so that it is reported and not given a default.
    """
    node = Element(tag)
    for key, value in table.items():
        if value is not None and key not in (but, "data"):
            node.set(key, "[…]" if isinstance(value, list | dict) else str(value))
    if isinstance(table.get("properties"), dict):  # before Tiled 1.2
        _add_members(node, table["properties"])
    elif entries := _tables(table, "properties"):
        SubElement(node, "properties").extend(
            [property_element("property", entry) for entry in entries]
        )
    return node


def _add_members(node: Element, members: JsonObject) -> None:
    entries = [
        property_element("property", {"name": key, "value": value})
        for key, value in members.items()
    ]
    SubElement(node, "properties").extend(entries)


def property_element(tag: str, entry: JsonObject) -> Element:
    """A property, an item of a list, or a member of a project's class."""
    value = entry.get("value")
    implied = _VALUE_TYPES.get(type(value), "string")
    node = Element(tag, name=str(entry.get("name", "")), type=implied)
    if custom := entry.get("propertytype") or entry.get("propertyType"):
        node.set("propertytype", str(custom))
    if isinstance(value, dict):
        _add_members(node, value)
    elif isinstance(value, list):
        for item in value:
            is_typed = isinstance(item, dict) and "value" in item
            node.append(property_element("item", item if is_typed else {"value": item}))
    else:
        node.set("type", str(entry.get("type", implied)))
        node.set("value", "" if value is None else str(value))
    return node


def _table(owner: JsonObject, key: str) -> JsonObject:
    value = owner.get(key) or {}
    if not isinstance(value, dict):
        raise SkirmishError(f"{quoted(key)} is not a JSON object. {RESAVE}")
    return value


def _tables(owner: JsonObject, key: str) -> list[JsonObject]:
    values = owner.get(key) or []
    if not (isinstance(values, list) and all(isinstance(value, dict) for value in values)):
        raise SkirmishError(f"{quoted(key)} is not a list of JSON objects. {RESAVE}")
    return values
