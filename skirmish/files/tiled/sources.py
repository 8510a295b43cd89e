"""Finding and reading the files of a map."""

import os
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element

from skirmish.errors import SkirmishError
from skirmish.files.named import beside, content_of, is_packed, is_there, size_of
from skirmish.files.references import Purport, referred
from skirmish.files.tiled.documents import parse, parse_json
from skirmish.files.tiled.faults import MemoryBudget
from skirmish.files.tiled.projects import TiledProject, project_files
from skirmish.files.tiled.properties import plain
from skirmish.files.tiled.shipped import CELL_SIZES, shipped_file

MAX_WARNINGS = 20
SAVE_ENUM_AS_TEXT = (
    "If it is an enum, keep the map in the folder of its Tiled project, or save the enum as a"
    " string in Tiled's Custom Types Editor."
)
_OUR_ENUMS = ("side", "profile", "objective", "rules")  # `terrain` has a message of its own


class Sources:
    """Reads the files of one map within its limits, and remembers the warnings that they gave."""

    def __init__(self, given: Mapping[Path, bytes] | None = None) -> None:
        """`given` holds the contents of files that are in memory, and need not exist."""
        self._given = given or {}
        self._warnings: dict[str, None] = {}
        self.project = TiledProject()  # the map's, once that is read
        self._has_our_cells = False
        self._folder = Path()  # the map's
        self._bytes = MemoryBudget("the map's files", "Use fewer or smaller ones.")
        self._elements = MemoryBudget(
            "the map's contents", "Remove objects, or store layers as CSV."
        )

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def fork(self) -> "Sources":
        """A copy whose further warnings are its own."""
        other = copy(self)
        other._warnings = dict(self._warnings)
        return other

    @property
    def warnings(self) -> tuple[str, ...]:
        shown = tuple(self._warnings)[:MAX_WARNINGS]
        more = len(self._warnings) - len(shown)
        return (*shown, f"There are {more:,} more warnings.") if more else shown

    def read(self, path: Path) -> bytes:
        if path in self._given:
            return self._given[path]
        try:
            if not is_there(path):  # a pipe or a device might never end
                raise SkirmishError("there is no such file. Check its name and folder.")
            self._bytes.spend(size := size_of(path))
            return content_of(path, size)
        except OSError as error:
            raise SkirmishError(f"it cannot be read: {error.strerror}.") from None

    def document(self, path: Path, kind: str) -> Element:
        """A map, tileset or template as XML, whichever form it was saved in."""
        root = parse(self.read(path), kind, self._elements)
        if kind == "map":
            self._has_our_cells = (root.get("tilewidth"), root.get("tileheight")) in CELL_SIZES
            self._folder = path.parent
            if path not in self._given:
                self._open_project(Path(identity(path)).parent)
        self._find_tokens(root, path.parent)
        self.project.complete(root)
        for entry in root.iter("property"):
            is_enum = entry.get("type") == "int" and "propertytype" in entry.attrib
            if is_enum and (name := plain(entry.get("name", ""))) in _OUR_ENUMS:
                self.warn(f"A `{name}` property is a number, and not a name. {SAVE_ENUM_AS_TEXT}")
        return root

    def _find_tokens(self, root: Element, folder: Path) -> None:
        """Names each from the map's folder, as a template or a tileset names it from its own."""
        for entry in root.iter("property"):
            is_token = plain(entry.get("name", "")) == "token" and "value" in entry.attrib
            if is_token and (path := self.find(folder, entry.attrib["value"], Purport.TOKEN)):
                with suppress(ValueError):  # on another drive, so its path is whole already
                    entry.set("value", os.path.relpath(path, self._folder))

    def _open_project(self, folder: Path) -> None:
        """Takes the nearest one that holds the map."""
        for path in project_files(folder):
            try:
                project = TiledProject(parse_json(self.read(path), self._elements))
            except SkirmishError as error:
                self.warn(f"The classes and enums of {path} are not used: {error}")
                continue
            if project.holds(folder, path.parent):
                referred(folder, "", path, Purport.PROJECT)
                self.project = project
                return

    def find(
        self, folder: Path, reference: str, purport: Purport = Purport.MAP_PART
    ) -> Path | None:
        """The file that another in `folder` names, or None.

        Maps travel between computers, so this forgives backslashes and letter case. Then it looks
        for the bare name in the folder itself, and among the game's own files.
        """
        name = reference.strip().replace("\\", "/")
        path = self._look_for(folder, name)
        return path and referred(folder, name, path, purport)

    def _look_for(self, folder: Path, name: str) -> Path | None:
        ours = shipped_file(name, has_our_cells=self._has_our_cells)
        try:
            if found := _file_in_any_case(folder, name):
                return found
            near = _file_in_any_case(folder, PurePosixPath(name).name)
        except (OSError, ValueError, RecursionError):  # not a name that this computer allows
            return ours
        if near and ours and ours.suffix == ".tsx" and self._cut(near) != self._cut(ours):
            return ours  # the other is no copy of it, and only shares its name
        return near or ours

    def _cut(self, tileset: Path) -> list[str | None]:
        root = self.document(tileset, "tileset")
        return [root.get(key) for key in ("tilewidth", "tileheight", "tilecount")]


def identity(path: Path) -> str:
    """A key that is equal for two spellings of one path. For speed, it does not resolve links."""
    return os.path.abspath(path)  # noqa: PTH100


def _file_in_any_case(folder: Path, name: str) -> Path | None:
    if (found := beside(folder, name)) or is_packed(folder / "_"):
        return found
    found = _in_any_case(Path(os.path.normpath(folder / name)))
    return found if found and found.is_file() else None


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
