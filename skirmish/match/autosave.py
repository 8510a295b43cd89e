"""Keeping a battle on the disk as it is played, without holding up the screen."""

import tempfile
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.saves import SUFFIX, Saved
from skirmish.files.saves.library import autosave_folder, file_stem
from skirmish.match.bests import is_played_through, note_result
from skirmish.match.files import BattleFiles
from skirmish.model.record import Record

BRANCHED = "This battle has gone on differently in another save, so both are kept."


class Autosave:
    """Does all of one battle's writing on one thread, in order. Python waits for it at exit."""

    def __init__(
        self, start: Record, origin: Saved | None, files: BattleFiles | None = None
    ) -> None:
        """Without `files`, it writes in the library."""
        self._files = files or BattleFiles(origin)
        self._may_be_a_best = is_played_through(start, origin.record if origin else None)
        self._unsaved: Record | None = None  # whose write has failed
        self._has_failed = False
        self._spare: Path | None = None  # a folder
        self._notices: list[str] = []
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="autosave")
        self._thread.submit(self._files.prepare, start)
        self._job: Future[None] | None = None

    @property
    def path(self) -> Path | None:
        """The autosave, or until there is one, the file from which the battle was resumed."""
        return self._files.path

    def update(self, record: Record) -> None:
        """Returns at once. A write that has not yet begun gives way to this one."""
        if self._job:
            self._job.cancel()
        self._job = self._thread.submit(self._write, record)

    def flush(self, patience: float | None = None) -> bool:
        """Waits at most so many seconds, and says whether the last update is done with."""
        if self._job:
            if wait([self._job], patience).not_done:
                return False
            self._job.result()
        return True

    def notice(self) -> str | None:
        """Something to tell the player, once. Play can go on."""
        return self._notices.pop(0) if self._notices else None

    def save_copy(self, record: Record, path: Path | None) -> Future[Path]:
        """Without a path, as a quick save."""
        return self._thread.submit(self._files.save_copy, record, path)

    def would_lose(self, path: Path) -> bool:
        return self._thread.submit(self._files.would_lose, path).result()

    def close(self) -> Path | None:
        """Where the battle now is, if anywhere. Raises SkirmishError if nothing can be written.

        Where the autosave keeps failing, that is in the system's temporary folder.
        """
        self.flush()
        if self._unsaved:
            self.update(self._unsaved)
            self.flush()
        if self._unsaved:
            return self._rescue(self._unsaved)
        with suppress(SkirmishError):  # the file is whole as it is
            self._thread.submit(self._files.tidy).result()
        return self.path

    def _write(self, record: Record) -> None:
        known_as = self._files.id
        try:
            self._files.autosave(record)
        except SkirmishError as error:
            if not self._has_failed:
                self._notices.append(f"Autosave failed, and play goes on. {error}")
            self._unsaved, self._has_failed = record, True
        else:
            self._unsaved = None
        if self._files.id != known_as:
            self._notices.append(BRANCHED)
        if self._may_be_a_best and record.finished:
            note_result(record)

    def _rescue(self, record: Record) -> Path:
        name = f"{file_stem(record.scenario.title)}{SUFFIX}"
        try:
            self._spare = self._spare or Path(tempfile.mkdtemp(prefix="skirmish-"))
            return self.save_copy(record, self._spare / name).result()
        except (OSError, SkirmishError) as error:
            if self._spare:
                with suppress(OSError):
                    self._spare.rmdir()  # unless it holds an earlier rescue
            earlier = f" An earlier part of it is in {self.path}" if self.path else ""
            raise SkirmishError(
                f"The battle could not be saved in {autosave_folder()}, nor in a temporary folder. "
                f"Free some space, or check that those can be written.{earlier}"
            ) from error
