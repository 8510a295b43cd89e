"""One line for all of a side's figures that do nothing in a round, and one for all that march."""

from collections.abc import Sequence

from msgspec.structs import replace

from skirmish.words.entry import Entry
from skirmish.words.grammar import listed

_MOST_NAMED = 3
_LEAST_MARCHING = 3  # fewer moves than this are told one by one


def fold(entries: Sequence[Entry]) -> dict[int, Entry]:
    """The entries that remain, by their index. A group is told where the last of it was."""
    groups: dict[tuple[int, str | None, str], list[int]] = {}
    for index, entry in enumerate(entries):
        if deed := "hold" if entry.holds else entry.marches:
            groups.setdefault((entry.round, entry.side, deed), []).append(index)
    lines = dict(enumerate(entries))
    for (_, _, deed), indices in groups.items():
        group = [entries[index] for index in indices]
        if len(group) >= (_LEAST_MARCHING if group[0].marches else 2):
            for index in indices[:-1]:
                del lines[index]
            lines[indices[-1]] = _together(group, deed)
    return lines


def _together(group: Sequence[Entry], deed: str) -> Entry:
    names = tuple(entry.figures[0] for entry in group)
    text = f"{listed(names)} {deed}."
    details = tuple(entry.text for entry in group if entry.marches)
    if len(names) > _MOST_NAMED:
        text, details = f"{names[0]} and {len(names) - 1} more {deed}.", details or (text,)
    return replace(group[-1], text=text, figures=names, details=details)
