"""The figures that a side takes from a warband file, or draws at random for a budget."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from skirmish.errors import SkirmishError
from skirmish.files.definitions.library import Definitions
from skirmish.files.scenario.including import find_beside
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import quoted
from skirmish.files.warbands import random_warband
from skirmish.files.warbands.warband import read_entries

_LONGEST_NAME, _LONGEST_SIDE = 50, 20  # so that "name (side)" fits the limit on a name's length


def mustered(
    sides: Mapping[str, Section], folder: Path, known: Definitions
) -> dict[str, list[Section]]:
    """Each side's figure entries: those that it lists, then its warband's, then its budget's."""
    listed = {name: side.get("figures", []) for name, side in sides.items()}
    joining = {name: _from_file(side, folder) for name, side in sides.items()}
    tell_apart(joining, [entry["name"] for entry in chain(*listed.values()) if "name" in entry])
    return {
        name: [*listed[name], *joining[name], *_drawn(side, number, known)]
        for number, (name, side) in enumerate(sides.items(), 1)
    }


def tell_apart(members: Mapping[str, Sequence[dict[str, Any]]], taken: Iterable[str] = ()) -> None:
    """Adds the side to each repeated name, as when a warband fights a copy of itself."""
    sharing = Counter([*taken, *(member.get("name") for member in chain(*members.values()))])
    seen: Counter[str] = Counter()
    for side, listed in members.items():
        for member in listed:
            if "name" in member and sharing[member["name"]] > 1:
                name = f"{member['name'][:_LONGEST_NAME]} ({side[:_LONGEST_SIDE]})"
                seen[name] += 1
                member["name"] = name if seen[name] == 1 else f"{name} {seen[name]}"


def _from_file(side: Section, folder: Path) -> list[Section]:
    """The entries keep their own places, so a fault in one names the warband's file and line."""
    place = side.place / "warband"
    path = find_beside(side["warband"], folder, place, "warband") if "warband" in side else None
    if path is None:
        return []
    faults = len(place.problems.errors)
    try:
        members: list[Section] = read_entries(path, place.problems).get("figures", [])
    except SkirmishError as error:
        place.error(str(error))
        return []
    if not members:
        unread = len(place.problems.errors) > faults
        cause = "has faults. Mend them" if unread else "has no figures. Add some"
        place.error(f"{quoted(side['warband'])} {cause}, or name another warband.")
    return members


def _drawn(side: Section, number: int, known: Definitions) -> list[Section]:
    """`draw` defaults to the side's number, so that equal budgets do not buy the same warband."""
    place = side.place / "budget"
    if "budget" not in side:
        if "draw" in side and side.lacks("budget"):
            (side.place / "draw").error("a draw needs its points. Add budget = 120, or remove it.")
        return []
    if "warband" in side:
        place.warn("this adds a random warband, and does not limit the named one.")
    draw = side.get("draw", number)
    try:
        warband = random_warband(side["budget"], draw, known)
    except SkirmishError as error:
        place.error(str(error))
        return []
    return [Section(place, {"profile": character.profile}) for character in warband.figures]
