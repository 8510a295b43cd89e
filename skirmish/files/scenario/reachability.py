"""Warnings about enemies that can never be reached, and objectives that can never be met."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, combinations, filterfalse, islice

from skirmish.board import Size
from skirmish.files.scenario.regions import Regions
from skirmish.files.typed.spelling import quoted
from skirmish.model.character import Placement
from skirmish.model.scenario import Scenario

# A big base that can come this near to where an enemy starts is not shut in.
NEAR_ENOUGH = 4


def reachability_warnings(scenario: Scenario, regions: Regions) -> Iterator[str]:
    stands_in = defaultdict(set)
    for placed in scenario.figures:
        stands_in[placed.side].add(regions.region(placed.at))
    present = [side for side in scenario.sides if side.name in stands_in]
    firing = cache(partial(_overlooks_the_enemy, scenario, regions))
    apart = [
        (one.name, other.name)
        for one, other in combinations(present, 2)
        if one.team != other.team and stands_in[one.name].isdisjoint(stands_in[other.name])
    ]
    for pair in apart:
        if not any(firing(placed) for placed in scenario.figures if placed.side in pair):
            yield f"{' and '.join(pair)} cannot reach each other. Open a way, or move one of them."
    for side in present:
        for zone in dict.fromkeys(goal.zone for goal in side.objectives if goal.zone):
            cells = scenario.zones[zone]
            if cells and stands_in[side.name].isdisjoint(map(regions.region, cells)):
                yield f"{side.name} cannot reach the zone {quoted(zone)}. Open a way, or move it."
    if not apart:
        for placed in filterfalse(firing, _shut_in(scenario, regions)):
            yield f"{placed.name} has no way to any enemy. Open one wide enough, or move it."


def round_limit_warnings(scenario: Scenario) -> Iterator[str]:
    for side in scenario.sides:
        for goal in side.objectives:
            if goal.rounds > scenario.rounds:
                yield (
                    f"{side.name} must {goal.kind} for {goal.rounds} rounds, and the battle ends "
                    f"after {scenario.rounds}. Raise `rounds`, or ask for fewer."
                )


def _shut_in(scenario: Scenario, regions: Regions) -> Iterator[Placement]:
    team_of = {side.name: side.team for side in scenario.sides}
    for team in scenario.teams:
        enemies = [placed.at for placed in scenario.figures if team_of[placed.side] != team]
        ours = [placed for placed in scenario.figures if team_of[placed.side] == team and enemies]
        near = list(chain(*islice(regions.rings(enemies), NEAR_ENOUGH + 1)))
        sizes = {_walks_as(placed) for placed in ours}
        within_reach = {size: {regions.region(cell, size) for cell in near} for size in sizes}
        for placed in ours:
            if regions.region(placed.at, _walks_as(placed)) not in within_reach[_walks_as(placed)]:
                yield placed


def _overlooks_the_enemy(scenario: Scenario, regions: Regions, placed: Placement) -> bool:
    """Whether it can shoot or cast, from where it starts, at ground that an enemy can get to."""
    character, team = placed.character, scenario.side(placed.side).team
    ranges = [scenario.weapons[name].range for name in character.weapons]
    ranges += [scenario.spells[name].range for name in character.spells]
    if not any(ranges):
        return False
    theirs = {regions.region(f.at) for f in scenario.figures if scenario.side(f.side).team != team}
    cells = scenario.board.grid.footprint(placed.at, placed.base)
    return not theirs.isdisjoint(
        map(regions.region, scenario.board.visible_from(cells, max(ranges)))
    )


def _walks_as(placed: Placement) -> Size:
    return Size.MEDIUM if placed.base is Size.SMALL else placed.base
