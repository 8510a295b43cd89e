"""What commands print. Users' text goes out as text, never as markup or escape codes."""

import codecs
import io
import json
import os
import shlex
import sys
from collections.abc import Collection, Container, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import list2cmdline

from anyascii import anyascii
from rich.cells import cell_len

from skirmish.files.typed.spelling import match, printable

_SPELL_OUT = "skirmish-spell-out"
_SIGNS = str.maketrans(
    {"♠": "-spades", "♥": "-hearts", "♦": "-diamonds", "♣": "-clubs", "→": "->", "×": "x"}
)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """For what the output's code page lacks: `10♠` is `10-spades`, and `Иван` is `Ivan`."""
    assert isinstance(error, UnicodeEncodeError), "it is registered for output alone"
    lacking = error.object[error.start : error.end].translate(_SIGNS)
    return anyascii(lacking) or "?", error.end


codecs.register_error(_SPELL_OUT, _spell_out)


def for_stdout(text: str) -> str:
    """What standard output will make of it, which is what a column must have room for."""
    encoding = sys.stdout.encoding or "utf-8"
    return printable(text).encode(encoding, _SPELL_OUT).decode(encoding)


def named(typed: str, names: Collection[str]) -> str | None:
    """The name that was typed, as it is or as it was spelt out."""
    printed = {for_stdout(name): name for name in names}
    return match(typed, names) or printed.get(match(typed, printed) or "")


def for_the_shell(path: Path) -> str:
    """Quoted for a command that is to be copied. Windows knows only double quotes."""
    return list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


def prepare_streams() -> None:
    """A stream that the caller closed is None, and `print` would drop what it is given."""
    if sys.stdout is None:  # open for reading, so that a write fails as it does on a closed file
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_SPELL_OUT)


def drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and would complain of the same pipe or disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str = "") -> None:
    print(printable(text))


def complain(text: str) -> None:
    """To standard error, which `--json` leaves free."""
    with suppress(OSError):  # there is nowhere left to say it
        print(printable(text), file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document))


def aligned(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> str:
    """Rows of equal length as an indented table. `right` numbers the columns of figures."""
    shown = [[for_stdout(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*shown, strict=True)]
    lines = []
    for row in shown:
        gaps = (" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True))
        cells = (
            gap + cell if column in right else cell + gap
            for column, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        lines.append(f"  {'  '.join(cells)}".rstrip())
    return "\n".join(lines)
