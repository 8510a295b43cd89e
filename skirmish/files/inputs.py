"""Which files a command has read, or found named in one, so that it never writes over them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_NOTED: ContextVar[set[Path]] = ContextVar("inputs")


@contextmanager
def noting_inputs() -> Iterator[set[Path]]:
    """Records the files that are read within the block, for it and for any block around it.

    Outside them all, no file counts as an input.
    """
    noted: set[Path] = set()
    token = _NOTED.set(noted)
    try:
        yield noted
    finally:
        _NOTED.reset(token)
        _NOTED.get(set()).update(noted)


def note_input(path: Path) -> None:
    _NOTED.get(set()).add(path)


def is_input(path: Path) -> bool:
    """Whether the file was read, even under another name such as a link or other capitals."""
    for noted in _NOTED.get(set()):
        with suppress(OSError, ValueError):
            if path.samefile(noted):
                return True
    return False
