"""The things to fetch: those that a scenario lists, and its map's `prize` objects."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from skirmish.files.scenario.battlefield import Battlefield, off_board
from skirmish.files.scenario.objectives import MOST_PRIZES
from skirmish.files.scenario.regions import Regions
from skirmish.files.typed.problems import Place, Problems
from skirmish.files.typed.shapes import Section, Text
from skirmish.files.typed.spelling import printable, quoted
from skirmish.model.effects import Enter, MoveTo, SetObjectives
from skirmish.model.objectives import Goal, Prize
from skirmish.model.scenario import Scenario

UNNAMED = "prize"


def prizes_from(scenario: Section, field: Battlefield | None) -> dict[Prize, Place]:
    """Each with where it was written. One that the scenario lists replaces the map's namesake."""
    prizes = {}
    for name, cell in scenario.get("prizes", {}).items():
        prizes[Prize(name, cell)] = place = scenario.place / "prizes" / name
        if field and not field.board.contains(cell):
            place.error(off_board(cell, field.board))
    if field:
        _add_the_maps(prizes, field, scenario.place.problems)
    return prizes


def _add_the_maps(prizes: dict[Prize, Place], field: Battlefield, problems: Problems) -> None:
    """Its faults are only warnings, since another game's map may have objects of this class."""
    markers = field.tiled.prizes if field.tiled else ()
    listed = {prize.name for prize in prizes}
    names = [" ".join(printable(m.name)[: Text.longest].split()) or UNNAMED for m in markers]
    sharing, taken = Counter(names), {*listed, *names}
    for name, marker in zip(names, markers, strict=True):
        place = Place(f"{field.file}, {marker.place}", problems)
        if len(prizes) == MOST_PRIZES:
            place.warn(f"the prizes from here on are past the limit of {MOST_PRIZES}. Use fewer.")
            break
        if not field.board.contains(marker.cell):
            place.warn(f"this prize is not used: {off_board(marker.cell, field.board)}")
        elif name not in listed:
            numbered = (f"{name} {n}" for n in count(1) if f"{name} {n}" not in taken)
            taken.add(unique := name if sharing[name] == 1 else next(numbered))
            prizes[Prize(unique, marker.cell)] = place


def check_prizes(scenario: Scenario, places: Mapping[Prize, Place], regions: Regions) -> None:
    """Warns of those that nobody wants, or can come into contact with."""
    effects = [step.effect for trigger in scenario.triggers for step in trigger.steps]
    aims = [(side.name, side.objectives) for side in scenario.sides]
    aims += [(x.side, x.objectives) for x in effects if isinstance(x, SetObjectives)]
    teams = {scenario.side(s).team for s, listed in aims for o in listed if o.kind is Goal.FETCH}
    if places and not teams:
        next(iter(places.values())).warn(
            'no side is out to fetch prizes, so nobody can pick this up. Add "fetch ZONE" to a '
            "side's objectives."
        )
        return
    placed = [*scenario.figures, *(x.placement for x in effects if isinstance(x, Enter))]
    starts = [each.at for each in placed if scenario.side(each.side).team in teams]
    starts += [x.cell for x in effects if isinstance(x, MoveTo)]
    reached = set(map(regions.region, starts)) - {0}
    board = scenario.board
    for prize, place in places.items():
        around = filter(board.contains, (prize.cell, *board.grid.neighbours(prize.cell)))
        terrain = board.terrain(prize.cell)
        if terrain.cost is None and not regions.region(prize.cell):
            place.warn(f"{quoted(prize.name)} lies in {terrain.name}. Move it to open ground.")
        elif reached.isdisjoint(map(regions.region, around)):
            place.warn(
                f"nobody who is to fetch {quoted(prize.name)} can reach it. Open a way, or move it."
            )
