"""Keeping a battle on the disk as it is played, without holding up the screen."""

import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files.atomic import DRAFTS, mend_for
from skirmish.files.saves.faults import LimitError
from skirmish.files.saves.header import SUFFIX
from skirmish.files.saves.library import autosave_folder, file_stem, newest_first
from skirmish.files.saves.writing import Writer
from skirmish.model.record import Record

BATTLES_KEPT = 30
_STALE_SECONDS = 3600  # no game that is still running has a draft this old


class Autosaver:
    """One autosave for one battle, rewritten on another thread. The oldest battles make room.

    Call `update` after each answer. So long as no answer is given until `settled` (or after
    `wait`), the file is never more than one decision behind, whenever the game is killed.
    """

    def __init__(self, battle: Battle) -> None:
        self.path: Path | None = None  # None until something has been written
        self._battle = battle
        self._folder = autosave_folder()
        self._writer = Writer()
        self._target: Path | None = None
        self._spare: Path | None = None  # a folder
        self._failing = False
        self._troubles: list[str] = []
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="autosave")
        # This first job is never dropped: it is what finds a resumed battle's own file.
        self._job: Future[None] = self._thread.submit(self._write, battle.record())
        self._first_job = self._job

    def update(self) -> None:
        """Returns at once. A write that has not yet begun gives way to this one."""
        if self._job is not self._first_job:
            self._job.cancel()
        self._job = self._thread.submit(self._write, self._battle.record())

    @property
    def settled(self) -> bool:
        """Whether the last update has been written, or has failed."""
        return self._job.done()

    def wait(self) -> Path | None:
        """Blocks until settled. Gives the file, or None if the last write failed."""
        self._job.result()
        return None if self._failing else self.path

    def flush(self) -> Path | None:
        """Save the battle as it is now, and wait: for leaving it, and for a crash."""
        self.update()
        return self.wait()

    def rescue(self) -> Path:
        """As `flush`, but falls back on the system's temporary folder. Raises if that fails too."""
        if path := self.flush():
            return path
        record = self._battle.record()
        try:
            self._spare = self._spare or Path(tempfile.mkdtemp(prefix="skirmish-"))
        except OSError as error:
            raise SkirmishError(
                f"The battle could not be saved in {self._folder}, nor in a temporary folder. "
                f"{mend_for(error)}"
            ) from error
        path = self._spare / f"{file_stem(record.scenario.title)}{SUFFIX}"
        self._writer.write(record, path)
        return path

    def trouble(self) -> str | None:
        """A message for the player, given once for each run of failed writes. Play can go on."""
        return self._troubles.pop() if self._troubles else None

    def _write(self, record: Record) -> None:
        self._target = self._target or self._resumed_from(record) or self._new_path(record)
        try:
            self._writer.write(record, self._target)
        except SkirmishError as error:
            if not self._failing:
                self._troubles.append(f"Autosave failed, and play goes on. {error}")
            self._failing = True
            return
        if self.path is None:
            self._rotate()
        self.path, self._failing = self._target, False

    def _resumed_from(self, record: Record) -> Path | None:
        """The autosave that holds just this moment, which goes on as this battle's own."""
        with suppress(OSError, LimitError):
            content = self._writer.packed(record)
            for _, path in newest_first(self._folder):
                if path.stat().st_size == len(content) and path.read_bytes() == content:
                    return path
        return None

    def _new_path(self, record: Record) -> Path:
        return self._folder / f"{file_stem(record.scenario.title)[:50]} {token_hex(4)}{SUFFIX}"

    def _rotate(self) -> None:
        others = [path for _, path in newest_first(self._folder) if path != self._target]
        with suppress(OSError):
            for path in others[BATTLES_KEPT - 1 :]:
                path.unlink()
            for draft in self._folder.glob(DRAFTS):
                if draft.stat().st_mtime < time.time() - _STALE_SECONDS:
                    draft.unlink()
