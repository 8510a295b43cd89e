"""Taking turns with other running games that share the user folder."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from skirmish.resources import user_dir

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE_SECONDS = 10


@contextmanager
def locked(subject: str) -> Iterator[None]:
    """Holds the named lock. Take it before reading a shared file, and keep it until the write.

    Raises OSError. The system releases the lock of a process that dies, so none is left stale.
    """
    from filelock import FileLock, Timeout  # slow to import, and few commands need it

    try:
        with FileLock(_lock_path(subject), timeout=_PATIENCE_SECONDS):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "Another running Skirmish is holding the folder") from None


class Claim:
    """A named lock that is kept for as long as something is open."""

    def __init__(self, lock: "BaseFileLock") -> None:
        self._lock = lock

    @classmethod
    def of(cls, subject: str) -> Self | None:
        """None at once if another has it, even in this process. Raises OSError."""
        from filelock import FileLock, Timeout

        lock = FileLock(_lock_path(subject), timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        return cls(lock)

    def release(self) -> None:
        self._lock.release()


def _lock_path(subject: str) -> Path:
    folder = user_dir() / ".locks"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / subject
