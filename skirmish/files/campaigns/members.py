"""The members of a company: those that it begins with, and those who join."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.files.campaigns.keys import MOST_MEMBERS
from skirmish.files.definitions.figures import character_from
from skirmish.files.definitions.library import Definitions
from skirmish.files.scenario.including import find_beside
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import fold, quoted
from skirmish.files.warbands.warband import read_entries
from skirmish.model.character import Character


def founders(campaign: Section, folder: Path) -> list[Section]:
    """The entries of its `company`. A fault in one names the warband's file and line."""
    place = campaign.place / "company"
    name = campaign.get("company")
    path = find_beside(name, folder, place, "warband") if name else None
    if path is None:
        return []
    faults = len(place.problems.errors)
    try:
        entries: list[Section] = read_entries(path, place.problems).get("figures", [])
    except SkirmishError as error:
        place.error(str(error))
        return []
    if not entries and len(place.problems.errors) == faults:
        place.error(f"{quoted(name)} has no figures. Add some, or name another warband.")
    return entries


class Enrolment:
    """Gives each member an id, in the file's order, and a name that no other has."""

    def __init__(self, known: Definitions) -> None:
        self._known = known
        self._names: set[str] = set()
        self.enrolled: list[Character] = []

    def enrol(self, entries: Sequence[Section]) -> tuple[Character, ...]:
        first = len(self.enrolled)
        characters = [character_from(entry, self._known) for entry in entries]
        pairs = list(zip(entries, characters, strict=True))
        sharing = Counter(_stem(*pair) for pair in pairs)
        reserved = {fold(entry["name"]) for entry in entries if _is_named(entry)}
        for entry, character in pairs:
            stem, number = _stem(entry, character), entry.get("count", 1)
            if len(self.enrolled) + number > MOST_MEMBERS:
                entry.place.error(
                    f"this passes the limit of {MOST_MEMBERS} members of a company. List fewer."
                )
                raise entry.place.problems.as_error()
            for _ in range(number):
                if _is_named(entry) and fold(stem) not in self._names:
                    self._add(character, stem)
                else:
                    self._add(character, self._spare(stem, number * sharing[stem] > 1, reserved))
        return tuple(self.enrolled[first:])

    def _spare(self, stem: str, numbered: bool, reserved: set[str]) -> str:
        taken = self._names | reserved
        if not numbered and fold(stem) not in taken:
            return stem
        names = (f"{stem} {number}" for number in count(2 if fold(stem) in taken else 1))
        return next(name for name in names if fold(name) not in taken)

    def _add(self, character: Character, name: str) -> None:
        self._names.add(fold(name))
        self.enrolled.append(replace(character, id=f"member-{len(self.enrolled) + 1}", name=name))


def _is_named(entry: Section) -> bool:
    return "name" in entry and entry.get("count", 1) == 1


def _stem(entry: Section, character: Character) -> str:
    kind = (character.profile or "fighter").replace("-", " ")
    name: str = entry.get("name", kind.capitalize())
    return name
