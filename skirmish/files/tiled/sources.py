"""Finding and reading the files of a map."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element

from skirmish.errors import SkirmishError
from skirmish.files.inputs import note_input
from skirmish.files.tiled.documents import parse
from skirmish.files.tiled.faults import MemoryBudget

MAX_WARNINGS = 20


class Sources:
    """Reads the files of one map within its limits, and remembers the warnings that they gave."""

    def __init__(self) -> None:
        self._warnings: dict[str, None] = {}
        self._bytes = MemoryBudget("the map's files", "Use fewer or smaller ones.")
        self._elements = MemoryBudget(
            "the map's contents", "Remove objects, or store layers as CSV."
        )

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    @property
    def warnings(self) -> tuple[str, ...]:
        shown = tuple(self._warnings)[:MAX_WARNINGS]
        more = len(self._warnings) - len(shown)
        return (*shown, f"There are {more:,} more warnings.") if more else shown

    def read(self, path: Path) -> bytes:
        note_input(path)
        try:
            if not path.is_file():  # a pipe or a device might never end
                raise SkirmishError("there is no such file. Check its name and folder.")
            self._bytes.spend(path.stat().st_size)
            return path.read_bytes()
        except OSError as error:
            raise SkirmishError(f"it cannot be read: {error.strerror}.") from None

    def document(self, path: Path, kind: str) -> Element:
        """A map, tileset or template as XML, whichever form it was saved in."""
        return parse(self.read(path), kind, self._elements)


def find(folder: Path, reference: str) -> Path | None:
    """The file that another in `folder` names, or None.

    Maps travel between computers, so this forgives backslashes and letter case, and at last
    looks for the bare name in the folder itself.
    """
    written = folder / reference.strip().replace("\\", "/")
    try:
        if written.is_file():
            return written
        for path in (Path(os.path.normpath(written)), folder / written.name):
            if (found := _in_any_case(path)) and found.is_file():
                return found
    except (OSError, ValueError, RecursionError):  # not a name that this computer allows
        pass
    return None


def identity(path: Path) -> str:
    """A key that is equal for two spellings of one path. For speed, it does not resolve links."""
    return os.path.abspath(path)  # noqa: PTH100


def _in_any_case(path: Path) -> Path | None:
    if path.exists() or path.parent == path:
        return path
    parent = _in_any_case(path.parent)
    if parent is None or not parent.is_dir():
        return None
    if (parent / path.name).exists():
        return parent / path.name
    name = path.name.casefold()
    return min((entry for entry in parent.iterdir() if entry.name.casefold() == name), default=None)
