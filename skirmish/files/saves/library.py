"""The player's saves, in the user folder. A save's name is its file's, and so is its date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files.saves.header import SUFFIX, Header
from skirmish.files.saves.reading import read_header
from skirmish.files.saves.writing import save
from skirmish.resources import user_dir

_LONGEST_NAME = 60  # at four bytes a character, still within what file systems allow
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')
_KEPT_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Entry(NamedTuple):
    """A file in the library. One that does not open has no header, and `fault` says why."""

    path: Path
    saved: datetime
    header: Header | None
    fault: str = ""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def automatic(self) -> bool:
        return self.path.parent == autosave_folder()


def save_folder() -> Path:
    """Where named saves go. The game never removes one by itself."""
    return user_dir() / "saves"


def autosave_folder() -> Path:
    return user_dir() / "autosaves"


def newest_first(*folders: Path) -> list[tuple[float, Path]]:
    """The saves in these folders, each after the time at which it was written."""
    found = []
    for folder in folders:
        with suppress(OSError):
            for path in folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):  # another game may have just removed it
                    found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def entries() -> Iterator[Entry]:
    """Newest first. Each header is read only when its turn comes."""
    for seconds, path in newest_first(save_folder(), autosave_folder()):
        saved = datetime.fromtimestamp(seconds)
        try:
            yield Entry(path, saved, read_header(path))
        except SkirmishError as error:
            yield Entry(path, saved, None, str(error))


def latest_unfinished() -> Entry | None:
    """The battle to continue. It always has a header."""
    return next((e for e in entries() if e.header and not e.header.finished), None)


def file_stem(name: str) -> str:
    """Any text as a name that every system allows, and that cannot leave its folder."""
    words = _NOT_IN_A_FILE_NAME.sub(" ", name.removesuffix(SUFFIX)).split()
    stem = " ".join(words)[:_LONGEST_NAME].strip(". ") or "Battle"
    return f"_{stem}" if _KEPT_BY_WINDOWS.fullmatch(stem) else stem


def path_for(name: str) -> Path:
    """Where a save of this name belongs. There may be one there already."""
    return save_folder() / f"{file_stem(name)}{SUFFIX}"


def quick_save_path(battle: Battle) -> Path:
    return path_for(f"Quick save, {battle.scenario.title}")


def quick_save(battle: Battle) -> Path:
    """Save without asking for a name, over this scenario's last quick save."""
    path = quick_save_path(battle)
    save(battle, path)
    return path


def rename(path: Path, name: str) -> Path:
    """Never replaces another save. An autosave that is given a name is kept for good."""
    target = path_for(name)
    try:
        if target.exists() and not target.samefile(path):
            raise SkirmishError(f"There is a save called “{target.stem}”. Choose another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(target)
    except OSError as error:
        raise SkirmishError(_refusal(path, "renamed", error)) from error


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise SkirmishError(_refusal(path, "deleted", error)) from error


def _refusal(path: Path, done: str, error: OSError) -> str:
    return f"{path}: this was not {done} ({error.strerror}). Check that its folder can be written."
