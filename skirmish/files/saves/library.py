"""The player's saves, in the user folder. A save's name and date are those of its file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from skirmish.errors import SkirmishError
from skirmish.files.atomic import retry_while_locked
from skirmish.files.locks import locked
from skirmish.files.saves.header import SUFFIX, Header
from skirmish.files.saves.reading import read_header
from skirmish.resources import user_dir

LOCK = "battles"  # held from looking at a file of the library until it is changed

_ENDED = "ended.txt"
_LONGEST_NAME = 60  # at four bytes a character, still within what file systems allow
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')
_KEPT_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class LibraryFile(NamedTuple):
    """A file in the library. One that does not open has no header, and `fault` says why."""

    path: Path
    saved: datetime
    size: int  # bytes
    header: Header | None
    fault: str = ""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def automatic(self) -> bool:
        return self.path.parent == autosave_folder()


def save_folder() -> Path:
    """Where named saves and quick saves go."""
    return user_dir() / "saves"


def autosave_folder() -> Path:
    return user_dir() / "autosaves"


def entries(*folders: Path) -> Iterator[LibraryFile]:
    """Newest first, by default from the whole library. Each header is read when its turn comes."""
    found = []
    for folder in folders or (save_folder(), autosave_folder()):
        with suppress(OSError):
            for path in folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):  # another game may have just removed it
                    status = path.stat()
                    found.append((status.st_mtime, path, status.st_size))
    for seconds, path, size in sorted(found, reverse=True):
        saved = datetime.fromtimestamp(seconds)
        try:
            yield LibraryFile(path, saved, size, read_header(path))
        except SkirmishError as error:
            yield LibraryFile(path, saved, size, None, str(error))


def latest_unfinished() -> LibraryFile | None:
    """The newest readable save, skipping battles that are known to have ended."""
    ended = _ended_and_deleted()
    for entry in entries():
        if entry.header and entry.header.finished:
            ended.add(entry.header.id)
        elif entry.header and entry.header.id not in ended:
            return entry
    return None


def file_stem(name: str) -> str:
    """Any text as a name that every system allows, and that cannot leave its folder."""
    words = _NOT_IN_A_FILE_NAME.sub(" ", name.removesuffix(SUFFIX)).split()
    stem = " ".join(words)[:_LONGEST_NAME].strip(". ") or "Battle"
    return f"_{stem}" if _KEPT_BY_WINDOWS.fullmatch(stem) else stem


def path_for(name: str) -> Path:
    """Where a save of this name belongs. There may be one there already."""
    return save_folder() / f"{file_stem(name)}{SUFFIX}"


def quick_save_paths(title: str) -> Iterator[Path]:
    """An endless sequence of paths for one scenario's quick saves."""
    stem = _quick_stem(title)
    for number in count(1):
        yield save_folder() / (f"{stem} {number}{SUFFIX}" if number > 1 else f"{stem}{SUFFIX}")


def is_quick_save(path: Path, title: str) -> bool:
    return bool(re.fullmatch(rf"{re.escape(_quick_stem(title))}( \d+)?", path.stem))


def _quick_stem(title: str) -> str:
    return file_stem(f"Quick save, {title}")


def rename(path: Path, name: str) -> Path:
    """Never replaces another save. An autosave that is given a name leaves the autosaves."""
    target = path_for(name)
    try:
        with locked(LOCK):
            if target.exists() and not target.samefile(path):
                raise SkirmishError(f"There is a save called “{target.stem}”. Choose another name.")
            target.parent.mkdir(parents=True, exist_ok=True)
            return retry_while_locked(lambda: path.rename(target))
    except OSError as error:
        raise SkirmishError(_refusal(path, "renamed", error)) from error


def delete(entry: LibraryFile) -> bool:
    """Deletes a save, or returns False if another game has written to it since it was listed."""
    try:
        with locked(LOCK), suppress(FileNotFoundError):
            status = entry.path.stat()
            saved = datetime.fromtimestamp(status.st_mtime)
            if (saved, status.st_size) != (entry.saved, entry.size):
                return False
            retry_while_locked(entry.path.unlink)
            if entry.header and entry.header.finished:
                _note_ended(entry.header.id)
    except OSError as error:
        raise SkirmishError(_refusal(entry.path, "deleted", error)) from error
    return True


def _ended_and_deleted() -> set[str]:
    """The ids of finished battles whose saves were deleted. Earlier saves of them may remain."""
    try:
        return set((user_dir() / _ENDED).read_text("ascii", errors="replace").split())
    except OSError:
        return set()


def _note_ended(battle_id: str) -> None:
    with (
        suppress(OSError),
        (user_dir() / _ENDED).open("a", encoding="ascii", errors="replace") as file,
    ):
        file.write(f"{battle_id}\n")


def _refusal(path: Path, done: str, error: OSError) -> str:
    return f"{path}: this was not {done} ({error.strerror}). Check that its folder can be written."
