"""The built-in definitions, rules, scenarios, campaigns and maps, by name.

The mappings are cached and shared, so never change one.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from skirmish.board import Terrain
from skirmish.errors import SkirmishError
from skirmish.files.definitions.library import DEFINITIONS, Definitions
from skirmish.files.definitions.rules import (
    DEFAULT_PRESET,
    DEFAULT_TABLE,
    OPTIONS,
    PRESETS,
    RULES,
    completed,
)
from skirmish.files.definitions.tables import read_table
from skirmish.files.named import beside, files_in
from skirmish.files.references import referred
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import OneOf, Section, Shape
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.files.typed.toml import read_shaped, read_toml
from skirmish.model.character import Character
from skirmish.model.ruleset import RuleSet, Table
from skirmish.model.weapons import Weapon
from skirmish.resources import data_dir

FIRST_BATTLE = "ford"  # a scenario, and its map

# The values of each option but `table`, which may be any file.
RULE_OPTIONS: dict[str, tuple[str | bool, ...]] = {
    name: tuple(key.shape.choices) if isinstance(key.shape, OneOf) else (True, False)
    for name, key in OPTIONS.items()
    if name != "table"
}


def data_file(name: str, shape: Shape) -> Section:
    entry = read_shaped(data_dir("assets") / "data" / f"{name}.toml", shape)
    entry.place.problems.raise_errors()
    return entry


@cache
def definitions() -> Definitions:
    """Each kind has a data file of its own."""
    entries = {kind: data_file(kind, key.shape) for kind, key in DEFINITIONS.items()}
    built = Definitions().under([Section(Place("the built-ins"), entries)])
    for entry in entries.values():
        entry.place.problems.raise_errors()
    return built


def weapons() -> Mapping[str, Weapon]:
    return definitions().weapons


def profiles() -> Mapping[str, Character]:
    """Each built-in profile, as a character with no name."""
    return definitions().profiles


def terrains() -> Mapping[str, Terrain]:
    return definitions().terrains


@cache
def tables() -> Mapping[str, Table]:
    files = _files(data_dir("assets") / "data" / "tables", "*.toml")
    return {name: read_table(path) for name, path in files.items()}


@cache
def presets() -> Mapping[str, RuleSet]:
    return {name: rule_set(name) for name in _preset_options()}


def scenarios() -> dict[str, Path]:
    return _files(data_dir("scenarios"), "*.toml")


def campaigns() -> dict[str, Path]:
    """The story campaigns. Each keeps its battles in a folder of the same name."""
    return _files(data_dir("scenarios") / "campaigns", "*.toml")


def titles(files: Mapping[str, Path] | None = None) -> dict[str, str]:
    """Each built-in scenario's title, or each of `files`', found without reading any map."""
    files = scenarios() if files is None else files
    return {name: read_toml(path)[0].get("title", name) for name, path in files.items()}


def difficulties() -> dict[str, str]:
    """Of the built-in scenarios that state one. Lessons do not."""
    stated = {name: read_toml(path)[0].get("difficulty") for name, path in scenarios().items()}
    return {name: difficulty for name, difficulty in stated.items() if difficulty}


def maps() -> dict[str, Path]:
    return _files(data_dir("maps"), "*.tmx")


def rule_set(rules: str | Mapping[str, Any]) -> RuleSet:
    """The rules for a preset's name, or for a mapping like a scenario's `rules` table."""
    place = Place("the chosen rules")
    entry = RULES.read(rules, place)
    resolved = rules_from([] if entry is None else [(entry, Path())])
    place.problems.raise_errors()
    return resolved


def rules_from(layers: list[tuple[Section, Path]]) -> RuleSet:
    """Combines `rules` tables in order. One that names a preset discards those before it.

    Each table is paired with the folder in which to look for its combat results table file.
    """
    options = {"preset": DEFAULT_PRESET, **_preset_options()[DEFAULT_PRESET]}
    table = tables()[DEFAULT_TABLE]
    for entry, folder in layers:
        preset = options["preset"]
        if "preset" in entry:
            place = entry.place / "preset"
            preset = place.choose(entry["preset"], _preset_options(), "preset") or preset
            options = dict(_preset_options()[preset])
            table = tables()[options.get("table", DEFAULT_TABLE)]
        options |= entry | {"preset": preset}
        if "table" in entry:
            table = _table(entry["table"], folder, entry.place / "table") or table
    return completed(options, table)


def _table(name: str, folder: Path, place: Place) -> Table | None:
    if built_in := match(name, tables()):
        return tables()[built_in]
    if (path := beside(folder, name)) is None:
        fix = suggestion(name, [*tables(), *(each.name for each in files_in(folder, ".toml"))])
        place.error(f"{quoted(name)} is neither a built-in table nor a file. {fix}")
        return None
    try:
        return read_table(referred(folder, name, path))
    except SkirmishError as error:
        place.problems.add(str(error))
        return None


@cache
def _preset_options() -> Mapping[str, Section]:
    return data_file("presets", PRESETS)


def _files(folder: Path, pattern: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(pattern))}
