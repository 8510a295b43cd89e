"""Users' text in Markdown, where it must stay text."""

import re
from collections.abc import Iterable, Sequence

from skirmish.files.typed.spelling import printable

# Inline marks; the start of a bare link or address; and what opens a list at the start of a line.
_MARKS = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def plain(text: str) -> str:
    """On one line, and with nothing that a renderer would take for markup, HTML or a link."""
    line = " ".join(printable(text).split()).translate(_ENTITIES)
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *([plain(str(c)) for c in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
