"""Keeping the sides of a quick battle apart on a cramped map."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from skirmish.board import Cell
from skirmish.files.scenario.camps import StartingGround
from skirmish.files.scenario.deployment import MAX_STEPS_APART
from skirmish.files.scenario.regions import Regions
from skirmish.model.character import Placement
from skirmish.model.scenario import Scenario

_SHUFFLES = 3  # times that each home moves away from the others


def spread_out(
    scenario: Scenario, steps: int, ground: StartingGround | None = None
) -> dict[str, Cell] | None:
    """A cell for every figure, with `steps` between the sides. None if it finds no way.

    On another game's map, everyone keeps to the dry part of its starting `ground`.
    """
    regions = Regions(scenario.board)
    armies = [[f for f in scenario.figures if f.side == side.name] for side in scenario.sides]
    in_turn = [placed for rank in zip_longest(*armies) for placed in rank if placed]
    in_turn.sort(key=lambda placed: -len(scenario.board.grid.footprint(placed.at, placed.base)))
    for homes in dict.fromkeys(_homes(regions, [army[0].at for army in armies])):
        home_of = {side.name: home for side, home in zip(scenario.sides, homes, strict=True)}
        if places := _place_around_homes(scenario, regions, in_turn, home_of, steps, ground):
            return places
    return None


def _homes(regions: Regions, starts: Sequence[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Ways to give each side a far corner of the map. A big army may need the roomiest one."""
    for first in range(len(starts)):
        homes = list(starts)
        for turn in range(first, first + _SHUFFLES * len(homes)):
            moving = turn % len(homes)
            *_, last = islice(
                regions.rings(homes[:moving] + homes[moving + 1 :]), MAX_STEPS_APART + 1
            )
            homes[moving] = min(last)
        for shift in range(len(homes)):
            yield (*homes[shift:], *homes[:shift])


def _place_around_homes(
    scenario: Scenario,
    regions: Regions,
    figures: list[Placement],
    homes: dict[str, Cell],
    steps: int,
    sound: StartingGround | None,
) -> dict[str, Cell] | None:
    """Puts each figure on the free, stable cell nearest its side's home, `steps` from enemies."""
    board, places = scenario.board, {}
    barred: dict[str, set[Cell]] = {side: set() for side in homes}
    ground = {
        side: list(chain(*islice(regions.rings([homes[side]]), MAX_STEPS_APART))) for side in homes
    }
    for placed in figures:
        for at in ground[placed.side]:
            cells = board.grid.footprint(at, placed.base)
            free = barred[placed.side].isdisjoint(cells) and board.cost(at, placed.base) is not None
            if free and not board.terrain(at).unstable and (not sound or sound.dry[at[::-1]]):
                break
        else:
            return None
        places[placed.name], near = at, set(chain(*islice(regions.rings(cells), steps)))
        for side in homes:
            barred[side].update(cells if side == placed.side else near)
    return places
