"""Replacing a file in one step, so that a crash or a full disk never leaves half of one."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO, TypeVar

from skirmish.errors import SkirmishError

_DRAFTS = ".skirmish-*.part"  # what a process that is killed while writing leaves behind
_STALE_SECONDS = 3600  # no game that is still running has a draft this old
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)  # seconds

Done = TypeVar("Done")


def mend_for(error: Exception) -> str:
    """Advice for the user on a write that failed with this error."""
    match getattr(error, "errno", None):
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return "Free some space on the disk."
        case errno.ENAMETOOLONG | errno.EEXIST | errno.EINVAL | None:
            return "Choose another name."
        case errno.EBUSY:
            return "Try again in a moment."
    return "Check that the file and its folder can be written."


@contextmanager
def explaining(path: Path, what: str = "this") -> Iterator[None]:
    """Turns a failure to write the file into a message for the user."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SkirmishError(
            f"{path}: {what} was not saved ({cause}). Any older file there is untouched. "
            f"{mend_for(error)}"
        ) from error


def write_atomically(path: Path, content: bytes) -> None:
    """On return the content is on the disk. After an OSError the old file is as it was."""
    path = Path(os.path.realpath(path))  # replace a link's target, not the link
    if path.exists() and not path.is_file():
        raise OSError(errno.EEXIST, "That name is taken by a folder or a device", str(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_DRAFTS.replace("*", token_hex(6)))
    try:
        with draft.open("xb") as file:
            write_through(file, content)
        with suppress(OSError):
            shutil.copymode(path, draft)
        retry_while_locked(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def retry_while_locked(change: Callable[[], Done]) -> Done:
    """Calls `change`, and tries again for a moment if permission is denied.

    Windows refuses to change a file while a virus scanner, an indexer or a game has it open.
    """
    for pause in _PAUSES:
        try:
            return change()
        except PermissionError:
            time.sleep(pause)
    return change()


def write_through(file: BinaryIO, content: bytes) -> None:
    """Writes the content, and waits until it is physically on the disk."""
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


def remove_stale_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if draft.stat().st_mtime < time.time() - _STALE_SECONDS:
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Flushes the folder so that a rename survives a power cut. Not every system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
