"""Which files are one battle's own, when other games may be using the same folder.

A file is replaced only if it has this battle's id and holds nothing that this game lacks. If the
autosave has gone on without this game, this one becomes a battle of its own, with a new id.
"""

from contextlib import suppress
from itertools import count
from pathlib import Path
from secrets import token_hex

from anyascii import anyascii

from skirmish.errors import SkirmishError
from skirmish.files.atomic import remove_stale_drafts
from skirmish.files.locks import locked
from skirmish.files.paths import Stamp, stamp
from skirmish.files.saves import SUFFIX, Saved, entries, read_saved, save_folder
from skirmish.files.saves.growing import GrowingSave
from skirmish.files.saves.header import ID_DIGITS
from skirmish.files.saves.library import (
    LOCK,
    autosave_folder,
    file_stem,
    is_quick_save,
    quick_save_paths,
)
from skirmish.files.saves.writing import Writer, saving
from skirmish.model.record import Record


class BattleFiles:
    """For one thread. Whatever writes raises SkirmishError if it cannot."""

    def __init__(self, origin: Saved | None) -> None:
        self.id = origin.id if origin else _new_id()
        self.path = origin.path if origin else None  # where the battle was last read or autosaved
        self._stored = origin.record if origin else None  # what that file held
        self._autosave: GrowingSave | None = None
        self._copies: dict[Path, Stamp | None] = {}
        self._writer = Writer()

    def prepare(self, record: Record) -> None:
        """Trims the map's art now, so that the first answer does not wait for it."""
        self._writer.members(record)

    def autosave(self, record: Record) -> None:
        with saving(self._autosave.path if self._autosave else autosave_folder()), locked(LOCK):
            if not (self._autosave and self._autosave.is_untouched):
                self._autosave = GrowingSave(self._find_autosave(record))
            write = self._autosave.rewrite if record.finished else self._autosave.add
            write(self._autosave_members(record))
        self.path, self._stored = self._autosave.path, record

    def tidy(self) -> None:
        """Folds the autosave's journal into its zip, unless another game has taken it over."""
        if self._autosave and self._autosave.has_journal and self._stored:
            with saving(self._autosave.path), locked(LOCK):
                if self._autosave.is_untouched:
                    self._autosave.rewrite(self._autosave_members(self._stored))

    def save_copy(self, record: Record, path: Path | None) -> Path:
        """Without a path, it goes over this battle's own quick save, or beside the others."""
        if path is None:
            with saving(save_folder()), locked(LOCK):
                return self.save_copy(record, self._quick_save_path(record.scenario.title))
        self._writer.write(record, path, self.id)
        self._copies[path] = stamp(path)
        return path

    def would_lose(self, path: Path) -> bool:
        """Whether a save there would replace anything but an earlier state of this battle."""
        if stamp(path) in (None, self._copies.get(path)):
            return False
        with suppress(SkirmishError):
            there = read_saved(path)
            if there.id == self.id and self._stored:
                events = there.record.events
                return self._stored.events[: len(events)] != events
        return True

    def _autosave_members(self, record: Record) -> dict[str, bytes]:
        return self._writer.members(record, self.id)

    def _quick_save_path(self, title: str) -> Path:
        for entry in entries(save_folder()):
            ours = entry.header and entry.header.id == self.id
            if ours and is_quick_save(entry.path, title) and not self.would_lose(entry.path):
                return entry.path
        return next(path for path in quick_save_paths(title) if stamp(path) is None)

    def _find_autosave(self, record: Record) -> Path:
        folder = autosave_folder()
        remove_stale_drafts(folder)
        listed = entries(folder) if self._stored else ()
        ours = [entry.path for entry in listed if entry.header and entry.header.id == self.id]
        for path in sorted(ours, key=lambda path: path != self.path):
            if not self.would_lose(path):
                return path
        if ours:
            self.id, self._copies = _new_id(), {}
        stem = file_stem(anyascii(record.scenario.title))[:50]  # so that any terminal can print it
        paths = (folder / f"{stem} {token_hex(4)}{SUFFIX}" for _ in count())
        return next(path for path in paths if stamp(path) is None)


def _new_id() -> str:
    return token_hex(ID_DIGITS // 2)
