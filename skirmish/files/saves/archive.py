"""The zip file around a saved battle. Members are only ever read into memory."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from skirmish.errors import SkirmishError
from skirmish.files import packs
from skirmish.files.inputs import note_input
from skirmish.files.packs.archive import ZIP_ERRORS, bare_entry
from skirmish.files.saves.faults import DamageError, require
from skirmish.files.saves.header import BATTLE, HEADER, SUFFIX
from skirmish.files.saves.journal import after_the_zip, replayed
from skirmish.files.saves.limits import require_decodable, require_shallow, require_small
from skirmish.rules.acts import decode_option

Decoded = TypeVar("Decoded")

_QUICK_DEFLATE = 3


def is_save(file: str | Path) -> bool:
    """Whether a file is meant as a saved battle, by its name or else by what it holds."""
    path = Path(file)
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        return packs.starts_as_a_zip(path) and HEADER in packs.open_pack(path).members
    except SkirmishError:
        return path.suffix.lower() != packs.SUFFIX


def zipped(members: Mapping[str, bytes]) -> bytes:
    """The same members always give the same bytes: no date is stored."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            method = ZIP_DEFLATED if name.endswith(".json") else ZIP_STORED
            archive.writestr(bare_entry(name), content, method, _QUICK_DEFLATE)
    return buffer.getvalue()


class Archive(Mapping[str, bytes]):
    """An open save's members as its journal leaves them, each unpacked when it is asked for."""

    def __init__(self, opened: ZipFile, journal: bytes) -> None:
        self._zip = opened
        self._members = {info.filename: info for info in opened.infolist()}
        require_small(info.file_size for info in opened.infolist())
        self._latest: dict[str, bytes] = {}
        self.is_whole = True  # False if the end of the journal is damaged
        if journal:
            stored = member(self, HEADER), member(self, BATTLE)
            header, battle, self.is_whole = replayed(journal, *stored)
            self._latest = {HEADER: header, BATTLE: battle}

    def __getitem__(self, name: str) -> bytes:
        if name in self._latest:
            return self._latest[name]
        info = self._members[name]
        # The other methods unpack without a bound, whatever size the member declares.
        require(info.compress_type in (ZIP_STORED, ZIP_DEFLATED), f"{name} is not deflated")
        try:
            with self._zip.open(info) as member:
                return member.read(info.file_size + 1)
        except ZIP_ERRORS as error:
            raise DamageError(f"{name} cannot be unpacked") from error

    def __contains__(self, name: object) -> bool:
        return name in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Raises OSError where the file itself cannot be opened."""
    note_input(path)
    with path.open("rb") as file, archive_in(file) as archive:
        yield archive


@contextmanager
def archive_in(file: BinaryIO) -> Iterator[Archive]:
    try:
        opened = ZipFile(file)
    except ZIP_ERRORS as error:
        raise DamageError("it is not a whole zip file") from error
    with opened:
        yield Archive(opened, after_the_zip(file))


def member(members: Mapping[str, bytes], name: str) -> bytes:
    require(name in members, f"it has no {name}")
    return members[name]


def decoded(members: Mapping[str, bytes], name: str, shape: type[Decoded]) -> Decoded:
    text = member(members, name)
    require_decodable(name, text)
    require_shallow(name, text)
    try:
        return msgspec.json.decode(text, type=shape, dec_hook=decode_option)
    except (msgspec.DecodeError, ValueError) as error:
        raise DamageError(f"{name}: {str(error)[:200]}") from error
