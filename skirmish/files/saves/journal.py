"""The answers that follow an autosave's zip, so that each costs a few bytes and not a map's art.

An entry holds the new header, and the new end of battle.json. Entries are only ever added, so a
kill or a full disk can spoil none but the last. Zip readers pass over what follows a zip.
"""

import os
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from skirmish.files.saves.faults import DamageError

# A zip reader looks for its closing record only so near the end of a file.
LONGEST = 60_000
_SEARCHED = 2**16 + 22
_ZIP_END = b"PK\x05\x06"
_ZIP_END_RECORD = struct.Struct("<20xH")  # it ends with the length of a comment
_FRAME = struct.Struct("<HI")  # an entry's length and CRC-32, as packed
_RAW = -zlib.MAX_WBITS


class Journal:
    """Makes the entries that follow one zip, whose battle.json it is given."""

    def __init__(self, battle: bytes) -> None:
        self.written = b""
        self._battle = battle
        self._packer = zlib.compressobj(9, wbits=_RAW)

    def entry(self, header: bytes, battle: bytes) -> bytes | None:
        """The bytes to append to the file. None means that the zip must be written again."""
        kept = _common_length(self._battle, battle)
        text = b"%d\0%b\0%b" % (kept, header, battle[kept:])
        packed = self._packer.compress(text) + self._packer.flush(zlib.Z_SYNC_FLUSH)
        if len(self.written) + _FRAME.size + len(packed) > LONGEST:
            return None
        entry = _FRAME.pack(len(packed), zlib.crc32(packed)) + packed
        self.written, self._battle = self.written + entry, battle
        return None if _ZIP_END in self.written else entry


def after_the_zip(file: BinaryIO) -> bytes:
    """The journal after a save's zip. Only an autosave in play, or left by a crash, has one."""
    file.seek(max(file.seek(0, os.SEEK_END) - _SEARCHED, 0))
    tail = file.read()
    record = tail[tail.rfind(_ZIP_END) :]
    if len(record) < _ZIP_END_RECORD.size:
        return b""
    return record[_ZIP_END_RECORD.size + _ZIP_END_RECORD.unpack_from(record)[0] :]


def replayed(journal: bytes, header: bytes, battle: bytes) -> tuple[bytes, bytes, bool]:
    """The header and battle.json after the last intact entry, and whether all were intact."""
    unpacker, latest, read = zlib.decompressobj(_RAW), bytearray(battle), 0
    try:
        for packed in _intact_entries(journal):
            kept, header, end = unpacker.decompress(packed).split(b"\0", 2)
            latest[int(kept) :] = end
            read += _FRAME.size + len(packed)
    except (zlib.error, ValueError) as error:
        raise DamageError("the journal after its zip cannot be unpacked") from error
    return header, bytes(latest), read == len(journal)


def _intact_entries(journal: bytes) -> Iterator[bytes]:
    start = 0
    while start + _FRAME.size < len(journal):
        length, check = _FRAME.unpack_from(journal, start)
        start += _FRAME.size + length
        packed = journal[start - length : start]
        if not 0 < len(packed) == length or zlib.crc32(packed) != check:
            return
        yield packed


def _common_length(old: bytes, new: bytes) -> int:
    length = min(len(old), len(new))
    differs = np.frombuffer(old, np.uint8, length) != np.frombuffer(new, np.uint8, length)
    return int(differs.argmax()) if differs.any() else length
