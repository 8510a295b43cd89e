"""Another game's map with a player's corrections, which can be fought on or saved as a scenario."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from skirmish.board import Cell
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.named import is_packed
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.scenario.assembly import CheckedScenario, examine
from skirmish.files.scenario.bare_map import document_of
from skirmish.files.scenario.document import Document
from skirmish.files.scenario.regions import Regions
from skirmish.files.tiled import OpenedMap, TiledBoard
from skirmish.files.tiled.guesses import Finding
from skirmish.files.typed.writing import toml_entry, toml_value

START_CELLS = 9  # in the zone that one marked cell grows into
MOST_START_CELLS = 400


@dataclass(frozen=True)
class Corrections:
    parts: Mapping[str, str] = field(default_factory=dict)  # a legend, without its cells
    cells: Mapping[Cell, str] = field(default_factory=dict)
    starts: Mapping[str, tuple[Cell, ...]] = field(default_factory=dict)  # by side

    def of_part(self, word: str, meaning: str | None) -> "Corrections":
        """None takes a correction back, here and below."""
        return replace(self, parts=_changed(self.parts, [word], meaning))

    def of_cells(self, cells: Iterable[Cell], terrain: str | None) -> "Corrections":
        return replace(self, cells=_changed(self.cells, cells, terrain))

    def of_start(self, side: str, cells: tuple[Cell, ...] | None) -> "Corrections":
        return replace(self, starts=_changed(self.starts, [side], cells))

    @property
    def legend(self) -> dict[str, str]:
        return {**self.parts, **dict(_boxes(self.cells))}


@dataclass(frozen=True)
class MapDraft:
    opened: OpenedMap
    corrections: Corrections
    tiled: TiledBoard
    document: Document
    checked: CheckedScenario

    def corrected(self, corrections: Corrections) -> "MapDraft":
        tiled = self.opened.read(catalogue.terrains(), corrections.legend)
        return _draft(self.opened, corrections, tiled)

    @property
    def bare_ground(self) -> Document:
        """The corrected map and its starts, with no sides, events or prizes: for a quick battle."""
        return replace(
            self.document,
            data={"zones": self.document.data["zones"]},
            tiled=structs.replace(self.tiled, events=(), prizes=()),
            stock_sides=(),
        )

    @property
    def causes(self) -> NDArray[np.int32]:
        """By row and column, an index into the map's findings."""
        return np.frombuffer(self.tiled.causes, np.int32).reshape(self.tiled.board.height, -1)

    def finding_at(self, cell: Cell) -> Finding:
        return self.tiled.findings[int(self.causes[cell[::-1]])]

    def start_on(self, cells: list[Cell]) -> tuple[Cell, ...]:
        """The zone for a side that starts on these. One cell is grown over the ground round it."""
        board = self.tiled.board
        ground = [cell for cell in cells if board.terrain(cell).cost is not None]
        if not ground:
            raise SkirmishError("Nobody can stand there. Pick other ground, or first make it open.")
        if len(cells) > 1:
            return tuple(ground[:MOST_START_CELLS])
        near = chain.from_iterable(islice(Regions(board).rings(ground), START_CELLS))
        is_wet = board.terrain(ground[0]).unstable
        alike = (cell for cell in near if board.terrain(cell).unstable == is_wet)
        return tuple(sorted(islice(alike, START_CELLS)))

    def save(self, path: Path) -> None:
        """Replaces any file that is there. It refuses a scenario that would not load."""
        examine(replace(self.document, stock_sides=()))
        with explaining(path, "the scenario"):
            write_atomically(path, "\n".join(self._lines(path.parent)).encode())

    def _lines(self, folder: Path) -> Iterator[str]:
        data = dict(self.document.data)
        sides, tables = data.pop("sides"), {key: data.pop(key, {}) for key in ("legend", "zones")}
        way = os.path.relpath(self.opened.path.resolve(), folder.resolve())
        yield toml_entry("map", Path(way).as_posix())
        yield from (toml_entry(key, value) for key, value in data.items())
        for name, table in tables.items():
            yield from ("", f"[{name}]") if table or name == "legend" else ()
            if name == "legend":
                yield from (f"# Inferred: {note}" for note in self.tiled.inferred)
            yield from (toml_entry(key, value) for key, value in table.items())
        for side in sides:
            yield from ("", "[[sides]]")
            yield from (toml_entry(key, value) for key, value in side.items() if key != "figures")
            yield "figures = ["
            yield from (f"  {toml_value(figure)}," for figure in side["figures"])
            yield "]"
        yield ""


def draft_of(path: Path) -> MapDraft | None:
    """None unless the file is a map for another game: with no terrain, and no side placed on it."""
    if path.suffix.lower() not in MAP_SUFFIXES or is_packed(path):  # no draft is saved in one
        return None
    opened = OpenedMap(path)
    tiled = opened.read(catalogue.terrains(), {})
    if tiled.clues is None or any(marker.side for marker in (*tiled.spawns, *tiled.zones)):
        return None
    return _draft(opened, Corrections(), tiled)


def _draft(opened: OpenedMap, corrections: Corrections, tiled: TiledBoard) -> MapDraft:
    document = document_of(opened.path, tiled)
    zones = {
        f"{side}-start": {"side": side, "cells": [list(cell) for cell in cells]}
        for side, cells in corrections.starts.items()
    }
    document = replace(
        document, data={**document.data, "legend": corrections.legend, "zones": zones}
    )
    return MapDraft(opened, corrections, tiled, document, examine(document))


def _changed(table: Mapping[Any, Any], keys: Iterable[Any], value: object) -> dict[Any, Any]:
    changed = {**table, **dict.fromkeys(keys, value)}
    return {key: each for key, each in changed.items() if each is not None}


def _boxes(cells: Mapping[Cell, str]) -> Iterator[tuple[str, str]]:
    """Legend entries for these cells: runs along each row, joined with like runs beneath."""
    rows_of: dict[tuple[int, int, str], list[int]] = {}
    ordered = enumerate(sorted(cells, key=lambda cell: cell[::-1]))
    for (row, _, terrain), run in groupby(
        ordered, lambda n: (n[1][1], n[1][0] - n[0], cells[n[1]])
    ):
        columns = [column for _, (column, _) in run]
        rows_of.setdefault((columns[0], columns[-1], terrain), []).append(row)
    for (left, right, terrain), rows in rows_of.items():
        for _, stack in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            top, *others = (row for _, row in stack)
            first, last = [left, top], [right, others[-1] if others else top]
            yield f"{first}" if first == last else f"{first} to {last}", terrain
