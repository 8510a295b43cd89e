"""Saved battles. One `.skirmish` file is both a save and a replay; docs/saves.md gives the format.

Nothing here runs code that a file names, and opening a file writes nowhere.
"""

from skirmish.files.saves.archive import is_save
from skirmish.files.saves.autosave import Autosaver
from skirmish.files.saves.header import FORMAT, SUFFIX, Header
from skirmish.files.saves.library import (
    Entry,
    entries,
    latest_unfinished,
    path_for,
    quick_save,
    quick_save_path,
    save_folder,
)
from skirmish.files.saves.reading import load, read_header, read_record, read_with_notices
from skirmish.files.saves.writing import save, save_soon

__all__ = [
    "FORMAT",
    "SUFFIX",
    "Autosaver",
    "Entry",
    "Header",
    "entries",
    "is_save",
    "latest_unfinished",
    "load",
    "path_for",
    "quick_save",
    "quick_save_path",
    "read_header",
    "read_record",
    "read_with_notices",
    "save",
    "save_folder",
    "save_soon",
]
