"""Putting a finished remote battle into files. Each function raises SkirmishError if it cannot."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from anyascii import anyascii

from skirmish.errors import SkirmishError
from skirmish.files.locks import locked
from skirmish.files.saves import entries, read_record
from skirmish.files.saves.header import ID_DIGITS, SUFFIX
from skirmish.files.saves.library import LOCK, autosave_folder, file_stem
from skirmish.files.saves.writing import Writer, saving
from skirmish.model.record import Record


def shelve(record: Record) -> Path:
    """Into the library, unless it is there already. No name or id in it is the server's choice."""
    battle_id = _id_of(record)
    with saving(autosave_folder()), locked(LOCK):
        for entry in entries():
            if entry.header and entry.header.id == battle_id and holds(entry.path, record):
                return entry.path
        stem = file_stem(anyascii(record.scenario.title))[:50]
        return write(record, autosave_folder() / f"{stem} {token_hex(8)}{SUFFIX}")


def write(record: Record, path: Path) -> Path:
    Writer().write(record, path, _id_of(record))
    return path


def holds(path: Path, record: Record) -> bool:
    with suppress(SkirmishError):
        return read_record(path) == record
    return False


def _id_of(record: Record) -> str:
    return save_id(record.pledge.commitment if record.pledge else "")


def save_id(commitment: str) -> str:
    """The same for every player, and never that of a battle which was played on this machine."""
    return sha256(f"remote {commitment}".encode()).hexdigest()[:ID_DIGITS]
