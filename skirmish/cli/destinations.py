"""Checking the files that a command is to write, before it does the work."""

import os
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining
from skirmish.files.inputs import is_input


def require_writable(option: str, path: Path, folder: bool = False) -> None:
    """Call it once the inputs are read. It makes the folders that lead to the path."""
    if is_input(path):
        raise SkirmishError(
            f"{option}: {path} is one of the files that this command reads, so it is not replaced. "
            "Choose another name."
        )
    with explaining(path):
        cause = _obstacle(path, folder)
    if cause:
        raise SkirmishError(
            f"{option}: {path} cannot be written, since {cause}. Choose another name."
        )


def _obstacle(path: Path, folder: bool) -> str | None:
    home = path if folder else path.parent
    try:
        home.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        return "a file stands where it needs a folder"
    if path.is_dir() and not folder:
        return "it is a folder"
    return None if os.access(path if path.exists() else home, os.W_OK) else "it is read-only"
