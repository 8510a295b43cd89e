"""Taking turns with other running games that share the user folder."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from skirmish.resources import user_dir

_PATIENCE_SECONDS = 10


@contextmanager
def locked(subject: str) -> Iterator[None]:
    """Holds the named lock. Take it before reading a shared file, and keep it until the write.

    Raises OSError. The system releases the lock of a process that dies, so none is left stale.
    """
    from filelock import FileLock, Timeout  # slow to import, and few commands need it

    folder = user_dir() / ".locks"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / subject, timeout=_PATIENCE_SECONDS):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "Another running Skirmish is holding the folder") from None
