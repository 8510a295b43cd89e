"""How a figure is listed, in a scenario or a warband."""

from skirmish.files.definitions.library import Definitions
from skirmish.files.definitions.profiles import FIELDS, NOBODY, with_fields
from skirmish.files.typed.shapes import CellAt, Key, Keys, Section, Text, Whole
from skirmish.limits import MAX_FIGURES
from skirmish.model.character import Character

FIGURE = Keys(
    {
        "name": Key(Text(), "its name; several get numbers after it"),
        "profile": Key(Text(), "the profile that gives its other fields"),
        "count": Key(Whole(1, MAX_FIGURES), "how many such figures there are"),
        "at": Key(CellAt(), "[column, row] from the top left, counting from 0"),
        **FIELDS,
    }
)


def character_from(entry: Section, known: Definitions, start: Character = NOBODY) -> Character:
    if "profile" in entry:
        name = (entry.place / "profile").choose(entry["profile"], known.profiles, "profile")
        start = known.profiles[name] if name else start
    return with_fields(start, entry, known.names)


def check_figure_limit(entries: list[Section]) -> None:
    total = 0
    for entry in entries:
        total += entry.get("count", 1)
        if total > MAX_FIGURES:
            entry.place.error(f"this passes the limit of {MAX_FIGURES:,} figures. Field fewer.")
            entry.place.problems.raise_errors()
