"""Telling a campaign file from a scenario or a warband, and finding one by name."""

import re
from os import PathLike
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.named import files_in, is_there
from skirmish.files.packs import main_file
from skirmish.files.paths import MAP_SUFFIXES, is_folder
from skirmish.files.scenario.document import names_battles
from skirmish.files.typed.spelling import match, printable, suggestion
from skirmish.files.typed.toml import read_text, read_toml

_CAMPAIGN_LINE = re.compile(r"(?im)^[ \t]*(\[+[ \t]*battles[ \t]*\]|(battles|company)[ \t]*=)")


def is_campaign(path: str | PathLike[str]) -> bool:
    """Whether it is a built-in campaign's name, or a file meant as one, even a faulty one."""
    try:
        path = main_file(Path(path))
    except SkirmishError:  # it is no pack of a campaign, and its reader will say why
        return False
    if not is_there(path):
        return match(str(path), catalogue.campaigns()) is not None
    if path.suffix.lower() in (*MAP_SUFFIXES, ".skirmish"):
        return False
    try:
        return names_battles(read_toml(path)[0])
    except SkirmishError:
        return _looks_like_one(path)


def _looks_like_one(path: Path) -> bool:
    try:
        return _CAMPAIGN_LINE.search(read_text(path)) is not None
    except SkirmishError:
        return False


def find_campaign(name_or_path: str | PathLike[str]) -> Path:
    """The file that is meant: one that exists, else a built-in campaign."""
    path, known = Path(name_or_path), catalogue.campaigns()
    if is_there(path):
        return main_file(path)
    if name := match(str(path), known):
        return known[name]
    if is_folder(path):
        raise SkirmishError(printable(f"{path}: this is a folder. Name the campaign file in it."))
    try:
        nearby = [str(each) for each in files_in(path.parent, ".toml", ".zip")]
    except (OSError, ValueError):
        nearby = []
    fix = suggestion(str(path), [*known, *nearby])
    raise SkirmishError(printable(f"{path}: there is no such file or built-in campaign. {fix}"))
