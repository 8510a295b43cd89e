"""Where each file goes in a pack, and what the others must then call it."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from unicodedata import normalize

from skirmish.files.references import Purport, Reference
from skirmish.files.tiled.shipped import travelling_name

ELSEWHERE = "elsewhere"


class PackLayout:
    """Files in the main file's folder keep their places. Each other folder gets a number.

    So no member's name tells anything of the computer on which the pack was made.
    """

    def __init__(self, main: Path, references: Iterable[Reference]) -> None:
        self._top, self._home = _real(main.parent), _real(Path.home())
        self._named: dict[Path, list[Reference]] = defaultdict(list)
        for reference in dict.fromkeys(references):
            self._named[_real(reference.folder)].append(reference)
        self._folders: dict[Path, str] = {}
        self.main = self._place(main)
        self.files = {self.main: Reference(main.parent, main.name, main, Purport.DOCUMENT)}
        self.projects: dict[str, Path] = {}
        self._gather()

    def _gather(self) -> None:
        """The game's own files stay behind, with all that only they name."""
        folders = [self._top]
        for folder in folders:
            for reference in self._named[folder]:
                if reference.purport is Purport.PROJECT:
                    place = posixpath.join(self._folders[folder], "maps.tiled-project")
                    self.projects[place] = reference.path
                elif not _ours(reference):
                    place = self._place(reference.path)
                    if place not in self.files or self.files[place].purport is Purport.TOKEN:
                        self.files[place] = reference  # a tile's image must stay whole
                    if (home := _real(reference.path.parent)) not in folders:
                        folders.append(home)

    def renames(self, path: Path) -> dict[str, str]:
        """For each name with a folder in it that this file may hold, its name in the pack."""
        folder = _real(path.parent)
        here = f"/{self._folders[folder]}"
        return {
            each.name: _ours(each) or posixpath.relpath(f"/{self._place(each.path)}", here)
            for each in self._named[folder]
            if "/" in each.name
        }

    def _place(self, path: Path) -> str:
        folder = _real(path.parent)
        if folder not in self._folders:
            self._folders[folder] = self._new_place(folder)
        return normalize("NFC", posixpath.join(self._folders[folder], path.name))

    def _new_place(self, folder: Path) -> str:
        enters_home = folder.is_relative_to(self._home) and not self._top.is_relative_to(self._home)
        if folder == self._top:
            return ""
        if folder.is_relative_to(self._top) and not enters_home:
            place = folder.relative_to(self._top).as_posix()
            if place not in self._folders.values():
                return place
        numbered = (f"{ELSEWHERE}/{number}" for number in count(1))
        return next(place for place in numbered if place not in self._folders.values())


def _ours(reference: Reference) -> str | None:
    is_of_a_map = reference.purport in (Purport.MAP_PART, Purport.IMAGE)
    return travelling_name(reference.path) if is_of_a_map else None


def _real(folder: Path) -> Path:
    return Path(os.path.realpath(folder))
