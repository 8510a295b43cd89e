"""A run's folder: the run itself, and a save for each of its battles.

Each battle's save also holds the run as it was when that battle began. So any one file may be lost:
the run is its latest sound copy, with whatever battle has been finished since.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from skirmish.campaign.checks import check_run
from skirmish.campaign.run import FORMAT, Run
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.paths import is_file
from skirmish.files.saves import SUFFIX, Saved
from skirmish.files.saves.archive import decoded, open_archive, zipped
from skirmish.files.saves.faults import DamageError, LimitError
from skirmish.match.files import BattleFiles
from skirmish.model.record import Record

RUN_FILE = "run.campaign"
MEMBER = "campaign.json"


class _RunStamp(Struct):
    """All that is read of a run before its format is known."""

    format: int = field(name="format")


def battle_path(folder: Path, number: int) -> Path:
    return folder / f"battle-{number:02}{SUFFIX}"


def write_run(folder: Path, run: Run) -> None:
    with explaining(folder / RUN_FILE, "the campaign"):
        write_atomically(folder / RUN_FILE, zipped({MEMBER: _encoded(run)}))


def read_run(folder: Path) -> tuple[Run, bool]:
    """The latest sound copy, and whether the run's own file was sound."""
    own = _copy_in(folder / RUN_FILE)
    later = (path for number, path in _battles(folder) if not own or number >= own.number)
    copies = list(filter(None, [own, next(filter(None, map(_copy_in, later)), None)]))
    if not copies:
        raise SkirmishError(
            f"{folder}: this campaign is damaged, and has no sound battle to be rebuilt from. "
            "Restore the folder from a copy, or start a new run."
        )
    return max(copies, key=lambda run: run.revision), own is not None


def holds_a_run(folder: Path) -> bool:
    return is_file(folder / RUN_FILE) or any(_battles(folder))


def _battles(folder: Path) -> Iterator[tuple[int, Path]]:
    """The latest first."""
    named = ((re.fullmatch(r"battle-(\d+)", p.stem), p) for p in folder.glob(f"*{SUFFIX}"))
    return iter(sorted(((int(found[1]), path) for found, path in named if found), reverse=True))


def _copy_in(path: Path) -> Run | None:
    """None if it is missing or damaged."""
    if not is_file(path):
        return None
    try:
        with suppress(DamageError, LimitError), open_archive(path) as archive:
            if (version := decoded(archive, MEMBER, _RunStamp).format) > FORMAT:
                raise SkirmishError(
                    f"{path}: this campaign is from a newer Skirmish (format {version}). "
                    "Update Skirmish to go on with it."
                )
            run = decoded(archive, MEMBER, Run)
            check_run(run)
            return run
    except OSError as error:  # no sign of damage, so an earlier copy must not take its place
        raise SkirmishError(
            f"{path}: this cannot be read ({error.strerror}). Check the file and its folder."
        ) from error
    return None


def _encoded(run: Run) -> bytes:
    return msgspec.json.format(msgspec.json.encode(run), indent=1) + b"\n"


class RunBattleFiles(BattleFiles):
    """The battle that a run is engaged in has one place, in the run's folder."""

    def __init__(self, folder: Path, run: Run, origin: Saved | None) -> None:
        super().__init__(origin)
        self._place, self._run = battle_path(folder, run.number), _encoded(run)

    def _find_autosave(self, record: Record) -> Path:
        return self._place

    def _autosave_members(self, record: Record) -> dict[str, bytes]:
        return super()._autosave_members(record) | {MEMBER: self._run}
