"""How a figure is listed, in a scenario or a warband."""

from collections.abc import Mapping
from dataclasses import dataclass

from skirmish.files.definitions.profiles import FIELDS, NOBODY, with_fields
from skirmish.files.typed.shapes import CellAt, Key, Keys, Section, Text, Whole
from skirmish.limits import MAX_FIGURES
from skirmish.model.character import Character
from skirmish.model.weapons import Weapon

FIGURE = Keys(
    {
        "name": Key(Text(), "its name; several get numbers after it"),
        "profile": Key(Text(), "the profile that gives its other fields"),
        "count": Key(Whole(1, MAX_FIGURES), "how many such figures there are"),
        "at": Key(CellAt(), "[column, row] from the top left, counting from 0"),
        **FIELDS,
    }
)


@dataclass(frozen=True)
class FigureFactory:
    """Makes characters from figure entries, with the profiles and weapons that are available."""

    profiles: Mapping[str, Character]
    weapons: Mapping[str, Weapon]

    def character(self, entry: Section, start: Character = NOBODY) -> Character:
        if "profile" in entry:
            name = (entry.place / "profile").choose(entry["profile"], self.profiles, "profile")
            start = self.profiles[name] if name else start
        return with_fields(start, entry, self.weapons)


def check_figure_limit(entries: list[Section]) -> None:
    total = 0
    for entry in entries:
        total += entry.get("count", 1)
        if total > MAX_FIGURES:
            entry.place.error(f"this passes the limit of {MAX_FIGURES:,} figures. Field fewer.")
            entry.place.problems.raise_errors()
