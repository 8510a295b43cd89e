"""What commands print. Users' text goes out as text, never as markup or escape codes."""

import json
import sys
from collections.abc import Container, Sequence

from skirmish.files.typed.spelling import printable


def say(text: str = "") -> None:
    print(printable(text))


def complain(text: str) -> None:
    """To standard error, which `--json` leaves free."""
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
