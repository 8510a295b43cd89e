"""Which figures a name stands for: one figure, a group, all of a profile, or a whole side."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.files.consequences import entrances
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import fold, match
from skirmish.model.scenario import Scenario

_NUMBER = re.compile(r" \d+$")


class Listed(NamedTuple):
    """A figure of a scenario, or an entry of its file, which may stand for several."""

    key: str  # a figure's name, or an entry's path
    side: str
    group: str  # "Orc", of "Orc 2" and of "Blue orc 2"
    profile: str


def figures_of(scenario: Scenario) -> list[Listed]:
    """Those that arrive later too."""
    arriving = [each.placement for each in entrances(scenario)]
    return [
        Listed(
            placed.name,
            placed.side,
            fold(_NUMBER.sub("", placed.name)).removeprefix(f"{fold(placed.side)}-"),
            placed.character.profile or "",
        )
        for placed in (*scenario.figures, *arriving)
    ]


def entries_of(read: Section, sides: Sequence[str]) -> Iterator[Listed]:
    """Of a document that has no faults."""

    def listed(path: str, side: str, entries: Sequence[Section]) -> Iterator[Listed]:
        for number, entry in enumerate(entries, 1):
            profile = fold(entry.get("profile", ""))
            group = fold(entry.get("name", profile or "fighter")).removeprefix(f"{fold(side)}-")
            yield Listed(f"{path}.{number}", side, group, profile)

    for number, (side, entry) in enumerate(zip(sides, read["sides"], strict=True), 1):
        yield from listed(f"sides.{number}.figures", side, entry.get("figures", ()))
    for number, event in enumerate(read.get("events", ()), 1):
        for order, step in enumerate(event["do"], 1):
            if "arrive" in step:
                side = match(step["side"], sides) or ""
                yield from listed(f"events.{number}.do.{order}.arrive", side, step["arrive"])


def named(name: str, among: Sequence[Listed]) -> list[Listed]:
    """The narrowest meaning that fits any. A side's name before it, as in `red.orc`, narrows it."""
    if exact := match(name, (each.key for each in among)):
        return [each for each in among if each.key == exact]
    word = fold(name)
    for meaning in ("group", "profile"):
        if found := [x for x in among if word in _spellings(x.side, getattr(x, meaning))]:
            return found
    return [each for each in among if fold(each.side) == word]


def _spellings(side: str, name: str) -> tuple[str, ...]:
    return (name, f"{fold(side)}.{name}", f"{fold(side)}-{name}") if name else ()
