"""How a combat results table is written."""

import re
from pathlib import Path

from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Key, Keys, ListOf, Named, OneOf, Section
from skirmish.files.typed.spelling import quoted
from skirmish.files.typed.toml import read_shaped
from skirmish.model.ruleset import Column, Severity, Table, ratio

FACES = 6

_RESULTS = ListOf(OneOf("result", tuple(Severity)), most=100, separator=r"[\s,;|]+")
_TABLE = Keys(
    {
        "columns": Key(
            Named(_RESULTS, most=100, folded=False),
            'a [columns] table with lines such as "1:1" = "- - S W X K"',
            required=True,
        )
    }
)
_ODDS = re.compile(r"1:([1-9]\d?)|([1-9]\d?):1")


def read_table(path: Path) -> Table:
    """Raises SkirmishError with every fault in the file."""
    entry = read_shaped(path, _TABLE)
    columns = _columns(entry["columns"]) if "columns" in entry else {}
    if not entry.place.failed:
        _require_unbroken(columns, entry.place / "columns")
    entry.place.problems.raise_errors()
    return Table(path.stem, min(columns), tuple(columns[column] for column in sorted(columns)))


def _columns(typed: Section) -> dict[Column, tuple[Severity, ...]]:
    columns: dict[Column, tuple[Severity, ...]] = {}
    for odds, results in typed.items():
        place = typed.place / odds
        found = _ODDS.fullmatch(odds.replace(" ", ""))
        if not found:
            place.error(f'{quoted(odds)} is not a column. Write odds such as "3:1" or "1:2".')
            continue
        column = 1 - int(found[1]) if found[1] else int(found[2]) - 1
        if column in columns:
            place.error("this column is given twice. Remove one.")
        if len(results) != FACES and not place.failed:
            place.error(f"this column has {len(results)} results. Give six, one for each face.")
        columns[column] = tuple(results)
    return columns


def _require_unbroken(columns: dict[Column, tuple[Severity, ...]], place: Place) -> None:
    span = range(min(columns, default=0), max(columns, default=0) + 1)
    if missing := [ratio(column) for column in span if column not in columns]:
        place.error(f"the table has a gap. Add a column for {', '.join(missing)}.")
