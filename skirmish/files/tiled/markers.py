"""Spawns, zones, events and prizes: the objects that mean something to the game."""

from collections.abc import Iterator

from msgspec import Struct

from skirmish.board import Cell
from skirmish.files.tiled.faults import MemoryBudget, at
from skirmish.files.tiled.parsed import MapObject, ParsedMap, ParsedObjectLayer
from skirmish.files.tiled.properties import Properties, look_up, plain
from skirmish.files.tiled.shapes import Coverage

SPAWN = "spawn"
ZONE = "zone"
EVENT = "event"
PRIZE = "prize"

_CELL_BYTES = 112  # of memory, for a cell in a tuple


class Marker(Struct, frozen=True):
    name: str
    side: str | None
    cell: Cell  # that holds its centre, which may be off the board
    cells: tuple[Cell, ...]  # its own one, or those of the board that a zone or an event covers
    properties: Properties  # its own, over its template's, over its tile's
    place: str  # for messages
    id: int = 0


def is_marker(thing: MapObject) -> bool:
    """Many games have a class `event`. One with none of our properties stays scenery."""
    kind = plain(thing.kind)
    return kind in (SPAWN, ZONE, PRIZE) or (kind == EVENT and has_a_script(thing))


def has_a_script(thing: MapObject) -> bool:
    return any(look_up(thing.properties, name) for name in ("when", "do"))


def objects_of(parsed: ParsedMap) -> Iterator[tuple[ParsedObjectLayer, MapObject]]:
    """Every object in file order, hidden ones too: authors hide markers to see the art."""
    layers = (layer for layer in parsed.layers if isinstance(layer, ParsedObjectLayer))
    return ((layer, thing) for layer in layers for thing in layer.objects)


def place_of(parsed: ParsedMap, layer: ParsedObjectLayer, thing: MapObject) -> str:
    column, row = parsed.tiling.cell_at(thing.on_ground.centre)
    return f"{layer.heading.place}, object {thing.id}, cell [{column}, {row}]"


def find_markers(parsed: ParsedMap, kind: str, coverage: Coverage) -> Iterator[Marker]:
    allowance = MemoryBudget("the map's zones", "Use fewer or smaller ones.")
    for layer, thing in objects_of(parsed):
        if plain(thing.kind) != kind or not is_marker(thing):
            continue
        cell, place = parsed.tiling.cell_at(thing.on_ground.centre), place_of(parsed, layer, thing)
        cells: tuple[Cell, ...] = (cell,)
        if kind in (ZONE, EVENT):
            with at(place):
                rows, columns = coverage.cells(thing)
                allowance.spend(len(rows) * _CELL_BYTES)
            cells = tuple(zip(columns.tolist(), rows.tolist(), strict=True))
        side = look_up(thing.properties, "side")
        side = "" if side is None else str(side).strip()
        yield Marker(
            thing.name.strip(), side or None, cell, cells, thing.properties, place, thing.id
        )
