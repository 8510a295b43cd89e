"""Replacing a file in one step, so that a crash or a full disk never leaves half of one."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

DRAFTS = ".skirmish-*.part"  # what a process that is killed while writing leaves behind


def mend_for(error: Exception) -> str:
    """What to do about a write that failed so."""
    match getattr(error, "errno", None):
        case errno.ENOSPC | errno.EDQUOT:
            return "Free some space on the disk."
        case errno.ENAMETOOLONG | errno.EEXIST | errno.EINVAL | None:
            return "Choose another name."
    return "Check that the file and its folder can be written."


def write_atomically(path: Path, content: bytes) -> None:
    """On return the content is on the disk. After an OSError the old file is as it was."""
    path = Path(os.path.realpath(path))  # a link stays a link
    if path.exists() and not path.is_file():
        raise OSError(errno.EEXIST, "That name is taken by a folder or a device", str(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFTS.replace("*", token_hex(6)))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Makes the new name outlast a power cut, on the systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
