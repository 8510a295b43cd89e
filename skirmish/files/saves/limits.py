"""Measuring a save before it is decoded, so that a small file cannot ask for gigabytes."""

import re
from collections.abc import Iterable

from skirmish.files.saves.faults import LimitError
from skirmish.limits import MAX_NESTING, MAX_UNPACKED, MAX_UNPACKED_TEXT

# What Python spends, roughly, on a decoded array or object, and on each item in one.
_BYTES_PER_CONTAINER = 48
_BYTES_PER_ITEM = 16

_AS_SQUARE_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_BRACKETS_AND_QUOTES = bytes(set(range(256)) - set(b'[]{}"'))
_STRING = re.compile(rb'"[^"]*"')


def require_small(sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_UNPACKED:
        raise LimitError(f"it unpacks to more than the limit of {MAX_UNPACKED_TEXT}")


def require_decodable(member: str, text: bytes) -> None:
    # Closing brackets count too: that bounds the work of `require_shallow` on any text at all.
    containers = sum(map(text.count, b"[]{}")) // 2
    if containers * _BYTES_PER_CONTAINER + text.count(b",") * _BYTES_PER_ITEM > MAX_UNPACKED:
        raise LimitError(f"{member} decodes to more than the limit of {MAX_UNPACKED_TEXT}")


def require_shallow(member: str, text: bytes) -> None:
    """Refuses JSON that is nested too deeply. Invalid JSON is left for the decoder to report."""
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_AS_SQUARE_BRACKETS, _ALL_BUT_BRACKETS_AND_QUOTES)
    brackets = _STRING.sub(b"", marks.replace(b'""', b""))
    for _ in range(MAX_NESTING):
        if b"[]" not in brackets:
            break
        brackets = brackets.replace(b"[]", b"")  # takes off the innermost level
    if b"[]" in brackets or b"[" * (MAX_NESTING + 1) in brackets:
        raise LimitError(f"{member} is nested past the limit of {MAX_NESTING} levels")
