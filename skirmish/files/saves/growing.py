"""A save that follows a battle in play: written whole once, and then added to."""

import os
from contextlib import suppress
from pathlib import Path

from skirmish.files.atomic import retry_while_locked, write_atomically, write_through
from skirmish.files.paths import Stamp, stamp
from skirmish.files.saves.archive import zipped
from skirmish.files.saves.header import BATTLE, HEADER
from skirmish.files.saves.journal import Journal


class GrowingSave:
    """A save file that stays valid between writes.

    Its methods take `Writer.members`, and raise OSError.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal: Journal | None = None
        self._left_as: Stamp | None = None

    @property
    def is_untouched(self) -> bool:
        """Whether the file is still as this object left it."""
        return self._left_as is not None and self._left_as == stamp(self.path)

    @property
    def has_journal(self) -> bool:
        return bool(self._journal and self._journal.written)

    def add(self, members: dict[str, bytes]) -> None:
        """Saves by appending a journal entry if it can, and otherwise rewrites the file."""
        journal, self._journal = self._journal, None  # after a failure, it would be out of step
        entry = journal and self.is_untouched and journal.entry(members[HEADER], members[BATTLE])
        if not entry:
            self.rewrite(members)
            return
        size = self.path.stat().st_size
        try:
            with retry_while_locked(lambda: self.path.open("ab")) as file:
                write_through(file, entry)
        except OSError:
            with suppress(OSError):
                os.truncate(self.path, size)  # half an entry would read as damage
            raise
        finally:
            self._left_as = stamp(self.path)
        self._journal = journal

    def rewrite(self, members: dict[str, bytes]) -> None:
        """Writes the whole file again as a plain zip, with no journal."""
        write_atomically(self.path, zipped(members))
        self._journal, self._left_as = Journal(members[BATTLE]), stamp(self.path)
