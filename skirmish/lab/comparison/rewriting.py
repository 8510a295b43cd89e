"""The scenario that a file would give, if some of its keys had other values."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from skirmish.board import Band
from skirmish.errors import SkirmishError
from skirmish.files.definitions.figures import FIGURE
from skirmish.files.definitions.library import DEFINITIONS, Definitions
from skirmish.files.definitions.rules import RULES
from skirmish.files.definitions.weapons import IDEAL
from skirmish.files.paths import is_file
from skirmish.files.scenario import Document, scenario_from
from skirmish.files.scenario.document import SCENARIO
from skirmish.files.typed.editing import NONE, with_value, written
from skirmish.files.typed.problems import unlocated
from skirmish.files.typed.shapes import Shape
from skirmish.files.typed.spelling import fold, match, quoted
from skirmish.lab.comparison.groups import figures_of, named
from skirmish.lab.comparison.keys import VariedKey
from skirmish.model.scenario import Scenario
from skirmish.model.weapons import Weapon

SAME = "same"

Values = Mapping[VariedKey, str]


def rewritten(
    document: Document, known: Definitions, preset: str | None, values: Values
) -> Scenario:
    """`known` holds the definitions as the file has them."""
    values = {key: typed for key, typed in values.items() if fold(typed) != SAME}
    of_figures = {key: typed for key, typed in values.items() if key.figures}
    rules: dict[str, Any] = {"preset": preset} if preset else {}
    for key in _in_order({key: values[key] for key in values if key not in of_figures}):
        if key.path[0] == "rules":
            rules = _edited(RULES, rules, key.path[1:], values[key], may_go=False)
        else:
            document = _document(document, known, key.path, values[key])
    scenario = scenario_from(document, rules=rules or None)
    if not of_figures:
        return scenario
    return scenario_from(document, rules=rules or None, changes=_changes(scenario, of_figures))


def _in_order(values: Values) -> list[VariedKey]:
    """A table before its parts. What is taken out goes last, so that no item's number changes."""
    gone = [key for key in values if fold(values[key]) == NONE]
    kept = sorted((key for key in values if key not in gone), key=lambda key: len(key.path))
    return kept + sorted(gone, key=lambda key: [(len(w), w) for w in key.path], reverse=True)


def _edited(
    shape: Shape, table: Mapping[str, Any], path: tuple[str, ...], typed: str, may_go: bool = True
) -> dict[str, Any]:
    edited = with_value(shape, table, path, typed)
    assert isinstance(edited, dict), "the path leads into the table"
    if not may_go and written(edited, path[0]) is None:
        raise SkirmishError(f"{path[0]} cannot be {NONE}. Give it a value, or write {SAME}.")
    return edited


def _document(
    document: Document, known: Definitions, path: tuple[str, ...], typed: str
) -> Document:
    data, top = dict(document.data), path[0]
    if document.tiled and top in ("map", "board", "legend", "terrains"):
        data["map"] = Path(document.file).name  # so that it is read anew
        document = replace(document, tiled=None)
    if path in (("map",), ("board",)):
        data = {key: value for key, value in data.items() if fold(key) not in ("map", "board")}
    if path[-1] in ("map", "warband") and is_file(Path(typed)):
        typed = str(Path(typed).resolve())  # a file here, before one beside the scenario
    if top in DEFINITIONS and len(path) > 2:
        data[match(top, data) or top] = _with_entry(written(data, top) or {}, known, path)
    return replace(document, data=_edited(SCENARIO, data, path, typed), locate=unlocated)


def _with_entry(
    entries: Mapping[str, Any], known: Definitions, path: tuple[str, ...]
) -> dict[str, Any]:
    """With an entry for a definition that is built in or included, above those that are like it."""
    name, field = path[1:3]
    own = match(name, entries)
    entry = dict(entries[own]) if own else {"like": name}
    if field == "bands" and written(entry, field) is None:  # or the other bands would be lost
        entry[field] = _bands(known.weapons[name])
    return {**entries, own: entry} if own else {name: entry, **entries}


def _bands(weapon: Weapon) -> dict[str, str]:
    bands = {}
    for band in Band:
        if (cost := weapon.penalty(band)) is None:
            continue
        slower = f"-{cost.initiative} initiative" if cost.initiative else "free"
        bands[band.value] = f"-{cost.steps}0%" if cost.steps else slower
    return bands | {weapon.ideal.value: IDEAL} if bands else {}


def _changes(scenario: Scenario, values: Values) -> dict[str, dict[str, Any]]:
    """By figure. One figure's value outranks its group's, and that its side's."""
    everyone = figures_of(scenario)
    meant = {key: named(key.figures or "", everyone) for key in values}
    changes: dict[str, dict[str, Any]] = {}
    for key in sorted(values, key=lambda key: (-len(meant[key]), len(key.path))):
        if not meant[key]:
            raise SkirmishError(f"this variant has no {quoted(key.figures)}. Vary those apart.")
        for figure in meant[key]:
            fields = changes.get(figure.key, {})
            changes[figure.key] = _edited(FIGURE, fields, key.path, values[key], may_go=False)
    return changes
