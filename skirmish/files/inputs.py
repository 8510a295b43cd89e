"""Which files a command has read, or found named in one, so that it never writes over them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_NOTED: ContextVar[set[Path]] = ContextVar("inputs")


@contextmanager
def noting_inputs() -> Iterator[None]:
    """Records the files that are read within the block. Outside it, no file counts as an input."""
    token = _NOTED.set(set())
    try:
        yield
    finally:
        _NOTED.reset(token)


def note_input(path: Path) -> None:
    _NOTED.get(set()).add(path)


def is_input(path: Path) -> bool:
    """Whether the file was read, even under another name such as a link or other capitals."""
    for noted in _NOTED.get(set()):
        with suppress(OSError, ValueError):
            if path.samefile(noted):
                return True
    return False
