"""Layers taken out of their groups, in drawing order, each with all that it inherits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from skirmish.errors import SkirmishError
from skirmish.files.tiled.attributes import (
    MAX_LENGTH,
    choice,
    class_of,
    colour,
    flag,
    fraction,
    number,
)
from skirmish.files.tiled.faults import at
from skirmish.files.tiled.properties import Properties, read_properties
from skirmish.files.typed.spelling import quoted
from skirmish.model.art import BLENDS, WHITE, Colour, Point

_TAGS = ("layer", "objectgroup", "imagelayer", "group")


@dataclass(frozen=True)
class LayerHeader:
    """What every kind of layer has."""

    name: str = ""
    names: tuple[str, ...] = ()  # its name and class, then those of its groups
    visible: bool = True
    offset: Point = (0, 0)
    opacity: float = 1
    tint: Colour = WHITE
    blend: str = "normal"
    editor_only: bool = False  # it holds markers, which play does not show
    properties: Properties = field(default_factory=dict)

    @property
    def place(self) -> str:
        return f"layer {quoted(self.name)}"


def flatten(
    parent: Element, group: LayerHeader | None = None
) -> Iterator[tuple[LayerHeader, Element]]:
    for node in parent:
        if node.tag in _TAGS:
            with at(f"layer {quoted(node.get('name', ''))}"):
                heading = _heading(node, group or LayerHeader())
            if node.tag == "group":
                yield from flatten(node, heading)
            else:
                yield heading, node


def _heading(node: Element, group: LayerHeader) -> LayerHeader:
    name = node.get("name", "")
    x, y = number(node, "offsetx"), number(node, "offsety")
    # Before Tiled 0.15, an image layer had a position instead.
    if node.tag == "imagelayer" and node.attrib.keys().isdisjoint(("offsetx", "offsety")):
        x, y = number(node, "x"), number(node, "y")
    offset = (group.offset[0] + x, group.offset[1] + y)
    if max(map(abs, offset)) > MAX_LENGTH:
        raise SkirmishError(f"it is offset by more than {MAX_LENGTH:,} pixels. Move it back.")
    tints = zip(group.tint, colour(node, "tintcolor") or WHITE, strict=True)
    red, green, blue, alpha = (round(outer * inner / 255) for outer, inner in tints)
    return LayerHeader(
        name=name,
        names=tuple(filter(None, (name, class_of(node), *group.names))),
        visible=group.visible and flag(node, "visible", default=True),
        offset=offset,
        opacity=group.opacity * fraction(node, "opacity"),
        tint=(red, green, blue, alpha),
        blend=choice(node, "mode", BLENDS),
        properties=group.properties | read_properties(node),
    )
