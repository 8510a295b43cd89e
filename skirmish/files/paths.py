"""Looking at a path that a user has named, which may be anything at all.

pathlib raises for a name that is too long, a closed folder or an unknown `~user`. These never do.
"""

import os
from pathlib import Path

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")

Stamp = tuple[int, int, int]


def expanded(path: str | os.PathLike[str]) -> Path:
    """Expands `~` to the home folder, for names that did not come through a shell."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def stamp(path: Path) -> Stamp | None:
    """A value that changes whenever the file does. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
