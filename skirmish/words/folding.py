"""One line for all of a side's figures that do nothing in a round."""

from collections.abc import Sequence

from msgspec.structs import replace

from skirmish.words.entry import Entry
from skirmish.words.grammar import listed

_MOST_NAMED = 3


def fold(entries: Sequence[Entry]) -> dict[int, Entry]:
    """The entries that remain, by their index. Holds are told where the last of them was."""
    holds: dict[tuple[int, str | None], list[int]] = {}
    for index, entry in enumerate(entries):
        if entry.holds:
            holds.setdefault((entry.round, entry.side), []).append(index)
    lines = dict(enumerate(entries))
    for *earlier, last in holds.values():
        if earlier:
            names = [lines.pop(index).figures[0] for index in earlier]
            lines[last] = _together(lines[last], [*names, *lines[last].figures])
    return lines


def _together(last: Entry, names: list[str]) -> Entry:
    entry = replace(last, text=f"{listed(names)} hold.", figures=tuple(names))
    if len(names) <= _MOST_NAMED:
        return entry
    return replace(entry, text=f"{names[0]} and {len(names) - 1} more hold.", details=(entry.text,))
