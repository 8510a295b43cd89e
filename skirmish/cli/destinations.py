"""The files that a command is to write. They are checked before it does the work."""

import os
import sys
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.inputs import is_input
from skirmish.files.saves import SUFFIX


def require_writable(option: str, path: Path, folder: bool = False, battle: bool = False) -> None:
    """Call it once the inputs are read. It makes the folders that lead to the path."""
    if is_input(path):
        raise SkirmishError(
            f"{option}: {path} is one of the files that this command reads, so it is not replaced. "
            "Choose another name."
        )
    with explaining(path):
        cause = _obstacle(path, folder, battle)
    if cause:
        raise SkirmishError(
            f"{option}: {path} cannot be written, since {cause}. Choose another name."
        )


def _obstacle(path: Path, folder: bool, battle: bool) -> str | None:
    if path.suffix.lower() == SUFFIX and not (folder or battle):
        return "that is a saved battle's name"
    home = path if folder else path.parent
    try:
        home.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        return "a file stands where it needs a folder"
    if path.is_dir() and not folder:
        return "it is a folder"
    return None if os.access(path if path.exists() else home, os.W_OK) else "it is read-only"


def write_table(path: Path, text: str) -> None:
    """To a file, atomically; or into a pipe or a device, such as /dev/stdout."""
    with explaining(path, "the table"):
        if _is_standard_output(path):
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
        elif path.is_fifo() or path.is_char_device():
            path.write_bytes(text.encode())
        else:
            write_atomically(path, text.encode())


def _is_standard_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False
