"""The zip file of a pack, checked against the limits before any member is read."""

import posixpath
import re
import stat
import zlib
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from skirmish.errors import SkirmishError
from skirmish.files.inputs import note_input
from skirmish.files.paths import MAP_SUFFIXES, Stamp, is_file, is_folder, stamp
from skirmish.limits import MAX_UNPACKED, MAX_UNPACKED_TEXT

SUFFIX = ".zip"
MOST_MEMBERS = 10_000
LONGEST_NAME = 1_024
# Besides its own error, zipfile lets these out when headers are damaged or ask for a password.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError, OSError)

_ZIP_START, _ENTRY_START = b"PK\x03\x04", b"PK\x01\x02"
_NO_PACK = (".skirmish", ".toml", *MAP_SUFFIXES)  # even if it is a zip, as a word processor's is
_UNIX = 3
_ANYONE_MAY_READ = 0o100644 << 16
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a member
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._|Icon\r$)")  # what macOS adds to a folder
_CONTROL_CODE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_AGAIN = "Make it again with `skirmish pack`."
_COPY_AGAIN = "Copy or download it again."


class Pack:
    """Raises SkirmishError if the zip is damaged, passes a limit or names a place outside it."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        if content.count(_ENTRY_START) > MOST_MEMBERS:  # zipfile would first list them all
            raise self._fault(f"it is past the limit of {MOST_MEMBERS:,} files in a pack")
        try:
            self._zip = ZipFile(BytesIO(content))
        except ZIP_ERRORS:
            raise SkirmishError(f"{path}: this is not a whole zip file. {_COPY_AGAIN}") from None
        if sum(info.file_size for info in self._zip.infolist()) > MAX_UNPACKED:
            raise self._fault(f"it unpacks to more than the limit of {MAX_UNPACKED_TEXT}")
        self.comment = self._zip.comment.decode(errors="replace")
        self.members: dict[str, ZipInfo] = {}
        for info in self._zip.infolist():
            self._admit(info)
        self._by_fold = {name.casefold(): name for name in sorted(self.members, reverse=True)}

    def _admit(self, info: ZipInfo) -> None:
        name = _name_of(info)
        if _OUTSIDE.search(name):
            raise self._fault("leads out of the pack", name)
        if stat.S_ISLNK(info.external_attr >> 16):
            raise self._fault("is a link, and a pack holds only files", name)
        if name.endswith("/") or _LITTER.search(name):
            return
        if len(name) > LONGEST_NAME or _CONTROL_CODE.search(name):
            raise self._fault("has a name that no file may have", name)
        if (name := posixpath.normpath(name)) in self.members:
            raise self._fault("is in it twice", name)
        if info.flag_bits & _ENCRYPTED:
            raise self._fault("needs a password", name)
        # The other methods unpack without a bound, whatever size the member declares.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self._fault("is compressed by another method than Deflate", name)
        self.members[name] = info

    def find(self, name: str) -> str | None:
        """The member that a name means. Packs travel between computers, so case is forgiven."""
        name = posixpath.normpath(normalize("NFC", name))
        return name if name in self.members else self._by_fold.get(name.casefold())

    def read(self, name: str, most: int = MAX_UNPACKED) -> bytes:
        """At most so many bytes of a member."""
        info = self.members[name]
        try:
            with self._zip.open(info) as member:
                return member.read(min(most, info.file_size + 1))
        except ZIP_ERRORS:
            raise self._fault("is damaged", name, _COPY_AGAIN) from None

    def _fault(self, cause: str, member: str | None = None, mend: str = _AGAIN) -> SkirmishError:
        whose = "" if member is None else f"{member[:80]!r} "
        return SkirmishError(f"{self.path}: {whose}{cause}. {mend}")


def _name_of(info: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and some Windows tools write backslashes."""
    name = info.orig_filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return normalize("NFC", name).replace("\\", "/")


def bare_entry(name: str) -> ZipInfo:
    """For writing a pack or a save: no date and no owner, so the same on every computer."""
    info = ZipInfo(name)
    info.create_system, info.external_attr = _UNIX, _ANYONE_MAY_READ
    return info


def starts_as_a_zip(path: Path) -> bool:
    with suppress(OSError):
        if is_file(path):
            with path.open("rb") as file:
                return file.read(len(_ZIP_START)) == _ZIP_START
    return False


def is_pack(path: Path) -> bool:
    """Whether a file is meant as one, by its name or else by how it starts."""
    suffix = path.suffix.lower()
    return is_file(path) if suffix == SUFFIX else suffix not in _NO_PACK and starts_as_a_zip(path)


def open_pack(path: Path) -> Pack:
    note_input(path)
    return _opened(path, stamp(path))


@lru_cache(maxsize=2)
def _opened(path: Path, version: Stamp | None) -> Pack:
    """Held in memory, so that the file is never kept open and cannot change beneath a reader."""
    if version and version[1] > MAX_UNPACKED:
        raise SkirmishError(f"{path}: it is past the limit of {MAX_UNPACKED_TEXT}. {_AGAIN}")
    try:
        return Pack(path, path.read_bytes())
    except OSError as error:
        raise SkirmishError(f"{path}: cannot be read ({error.strerror}). Check the file.") from None


def locate(path: Path) -> tuple[Pack, str] | None:
    """The pack that a path leads through, and the rest of the path. None for a path on the disk."""
    for parent in path.parents:
        if is_folder(parent):
            break
        if is_pack(parent):
            return open_pack(parent), path.relative_to(parent).as_posix()
    return None
