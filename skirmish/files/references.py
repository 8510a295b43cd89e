"""Which file each name in a user's files was taken to mean, so that they can be packed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class Purport(Enum):
    """What a file was named as. A pack lists its files in this order."""

    DOCUMENT = auto()  # TOML, or a Tiled map
    TOKEN = auto()
    MAP_PART = auto()  # a tileset or a template
    IMAGE = auto()  # of a map
    PROJECT = auto()  # which nobody names: it holds the maps in the folder


class Reference(NamedTuple):
    folder: Path  # of the file that names it
    name: str  # as it is written, but with `/` between folders
    path: Path
    purport: Purport


_NOTED: ContextVar[list[Reference]] = ContextVar("references")


@contextmanager
def noting_references() -> Iterator[list[Reference]]:
    noted: list[Reference] = []
    token = _NOTED.set(noted)
    try:
        yield noted
    finally:
        _NOTED.reset(token)


def referred(folder: Path, name: str, path: Path, purport: Purport = Purport.DOCUMENT) -> Path:
    """Notes the reference, and gives back its path."""
    _NOTED.get([]).append(Reference(folder, name, path, purport))
    return path
