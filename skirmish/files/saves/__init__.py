"""Saved battles. One `.skirmish` file is both a save and a replay; docs/saves.md gives the format.

Nothing here runs code that a file names, and opening a file writes nowhere.
"""

from skirmish.files.saves.archive import is_save
from skirmish.files.saves.header import FORMAT, SUFFIX, Header
from skirmish.files.saves.library import (
    LibraryFile,
    entries,
    latest_unfinished,
    path_for,
    save_folder,
)
from skirmish.files.saves.reading import (
    Saved,
    from_bytes,
    load,
    read_header,
    read_record,
    read_saved,
)
from skirmish.files.saves.writing import save, to_bytes

__all__ = [
    "FORMAT",
    "SUFFIX",
    "Header",
    "LibraryFile",
    "Saved",
    "entries",
    "from_bytes",
    "is_save",
    "latest_unfinished",
    "load",
    "path_for",
    "read_header",
    "read_record",
    "read_saved",
    "save",
    "save_folder",
    "to_bytes",
]
