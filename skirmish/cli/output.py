"""What commands print. Users' text goes out as text, never as markup or escape codes."""

import io
import json
import os
import sys
from collections.abc import Container, Sequence
from contextlib import suppress

from skirmish.files.typed.spelling import printable


def prepare_streams() -> None:
    """A stream that the caller closed is None, and `print` would drop what it is given."""
    if sys.stdout is None:  # open for reading, so that a write fails as it does on a closed file
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal has dashes and card suits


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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = (
            cell.rjust(widths[column]) if column in right else cell.ljust(widths[column])
            for column, cell in enumerate(row)
        )
        lines.append(f"  {'  '.join(cells)}".rstrip())
    return "\n".join(lines)
