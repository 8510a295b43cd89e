"""The sides of a scenario: their names, teams, players and objectives."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from skirmish.files.scenario.document import SIDE_NAMES
from skirmish.files.scenario.figures import PendingFigure
from skirmish.files.scenario.objectives import objective_from
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import NameIndex, match, quoted
from skirmish.model.objectives import Objective
from skirmish.model.scenario import HUMAN, STAND_IN, Side


def named_sides(scenario: Section) -> dict[str, Section]:
    """Each side's entry by its name. A side with no name is named after a colour."""
    entries: list[Section] = scenario.get("sides", [])
    if len(entries) < 2 and not (scenario.place / "sides").failed:
        (scenario.place / "sides").error("a battle needs two to four sides. Add a [[sides]] table.")
    given = [entry["name"] for entry in entries if "name" in entry]
    sides: dict[str, Section] = {}
    for entry in entries:
        name = entry.get("name")
        if name and match(name, sides):
            (entry.place / "name").error(f"two sides are named {quoted(name)}. Rename one.")
            name = None
        spare = (colour for colour in SIDE_NAMES if not match(colour, [*given, *sides]))
        sides[name or next(spare)] = entry
    return sides


def teams_of(sides: Mapping[str, Section]) -> dict[str, str]:
    """Each side's team, in one spelling."""
    teams: dict[str, str] = {}
    for name, entry in sides.items():
        team = entry.get("team", name)
        teams[name] = match(team, sides) or match(team, teams.values()) or team
    if len(sides) > 1 and len(set(teams.values())) == 1:
        place = list(sides.values())[-1].place / "team"
        place.error("every side is on one team, with nobody to fight. Put one on another team.")
    return teams


@dataclass(frozen=True)
class Roster:
    """Who and what an objective may name. `zones` is None when the board could not be read."""

    teams: Mapping[str, str]  # by side
    figures: Sequence[PendingFigure]  # those that arrive later included
    zones: Collection[str] | None
    prizes: int
    turncoats: Collection[str] = ()  # who may change sides, and so be friend or enemy to anyone

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(figure.character.name for figure in self.figures)

    @cached_property
    def _friends_and_enemies(self) -> dict[str, tuple[NameIndex, NameIndex]]:
        def those(team: str, within: bool) -> NameIndex:
            found = (f for f in self.figures if (self.teams[f.side] == team) == within)
            return NameIndex([*(figure.character.name for figure in found), *self.turncoats])

        return {side: (those(team, True), those(team, False)) for side, team in self.teams.items()}

    def objectives(self, side: str, entries: Sequence[Section]) -> tuple[Objective, ...]:
        friends, enemies = self._friends_and_enemies[side]
        return tuple(objective_from(x, self.zones, friends, enemies, self.prizes) for x in entries)


def sides_from(entries: Mapping[str, Section], roster: Roster) -> tuple[Side, ...]:
    """Builds the sides. The first defaults to a human player, unless another side has one."""
    human_seated = any(entry.get("player") == HUMAN for entry in entries.values())
    sides: list[Side] = []
    for name, entry in entries.items():
        objectives = roster.objectives(name, entry.get("objectives", []))
        usual_player = STAND_IN if sides or human_seated else HUMAN
        side = Side(name, roster.teams[name], entry.get("player", usual_player))
        sides.append(replace(side, objectives=objectives) if objectives else side)
    return tuple(sides)
