"""Scenarios: from a built-in name, a TOML file, a bare Tiled map, a pack, or values in memory."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.named import files_in, is_there
from skirmish.files.packs import locate, main_file
from skirmish.files.paths import MAP_SUFFIXES, PICTURE_SUFFIXES, is_folder
from skirmish.files.scenario.assembly import Changes, CheckedScenario, Rules, examine
from skirmish.files.scenario.bare_map import document_from_map
from skirmish.files.scenario.document import Document
from skirmish.files.typed.spelling import match, printable, suggestion
from skirmish.files.typed.toml import read_text, read_toml
from skirmish.model.scenario import Scenario

__all__ = [
    "CheckedScenario",
    "Document",
    "examine",
    "find",
    "load_scenario",
    "read_document",
    "scenario_from",
]


def load_scenario(name_or_path: str | PathLike[str], rules: Rules | None = None) -> Scenario:
    """A built-in scenario, a scenario file or a Tiled map, ready to play.

    `rules` is a preset's name, or a mapping like a file's `rules` table. A preset replaces the
    scenario's rules; options without one change them. Raises SkirmishError with every fault.
    """
    return scenario_from(read_document(name_or_path), rules=rules)


def scenario_from(
    document: Document | Mapping[str, Any],
    *,
    rules: Rules | None = None,
    changes: Changes | None = None,
) -> Scenario:
    """As `load_scenario`. `changes` gives figures other fields: `{"Aldric": {"level": 5}}`."""
    if not isinstance(document, Document):
        document = Document(document)
    scenario = examine(document, rules=rules, changes=changes).scenario
    if len({placed.side for placed in scenario.figures}) < len(scenario.sides):
        raise SkirmishError(
            f"{document.file}: there is no room for every side to stand. "
            "Give the map more open ground."
        )
    return scenario


def read_document(name_or_path: str | PathLike[str]) -> Document:
    """A scenario's values as written, not yet checked."""
    path = find(name_or_path)
    if path.suffix.lower() in PICTURE_SUFFIXES:
        raise SkirmishError(
            f"{path}: this is a picture. Name a scenario or a Tiled map. A picture can be a "
            "figure's `token`, or a map's image layer in Tiled."
        )
    if _is_map(path):
        return document_from_map(path)
    values, lines = read_toml(path)
    return Document(values, path.stem, str(path), path.parent, lines)


def find(name_or_path: str | PathLike[str]) -> Path:
    """The file that is meant: one that exists, else a built-in scenario, else a built-in map.

    Of a pack, it is the main file within it.
    """
    path = Path(name_or_path)
    if is_there(path):
        return main_file(path)
    maps = catalogue.maps()
    known = catalogue.campaigns() | maps | catalogue.scenarios()  # to refuse a campaign as one
    if name := match(str(path), known):
        return known[name]
    if name := match(str(path), (f"{name}.tmx" for name in maps)):
        return maps[Path(name).stem]
    if match(str(path), ["company"]) and not is_folder(path):
        raise SkirmishError(
            f"{path}: this campaign has no file, as each run is generated. Play it with "
            "`skirmish campaign company`."
        )
    if is_folder(path):
        within = _files_to_play(path)
        fix = suggestion("", within) if within else "Name a scenario or map."
        raise SkirmishError(printable(f"{path}: this is a folder. {fix}"))
    if inside := locate(path):
        fix = suggestion(str(path), _files_to_play(inside[0].path, below=True))
        raise SkirmishError(printable(f"{path}: the pack holds no such file. {fix}"))
    nearby = _files_to_play(path.parent)
    fix = suggestion(str(path), [*catalogue.scenarios(), *catalogue.campaigns(), *nearby])
    raise SkirmishError(printable(f"{path}: there is no such file or built-in scenario. {fix}"))


def _files_to_play(folder: Path, *, below: bool = False) -> list[str]:
    try:
        found = files_in(folder, ".toml", ".zip", *MAP_SUFFIXES, below=below)
    except (OSError, ValueError):
        return []
    return [str(path) for path in found if not path.name.endswith(".schema.json")]


def _is_map(path: Path) -> bool:
    """Whether the file is a Tiled map, judging by its suffix or else its first character."""
    if path.suffix.lower() in (*MAP_SUFFIXES, ".toml"):
        return path.suffix.lower() != ".toml"
    return read_text(path).lstrip().startswith(("<", "{"))
