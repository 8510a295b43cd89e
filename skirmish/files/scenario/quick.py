"""A quick battle: any map, and a warband for each side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from os import PathLike
from typing import TYPE_CHECKING

from msgspec import structs

from skirmish.board import Cell
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario import find, scenario_from
from skirmish.files.scenario.assembly import Rules
from skirmish.files.scenario.bare_map import map_only_document, side_names
from skirmish.files.scenario.battlefield import Battlefield
from skirmish.files.scenario.document import Document
from skirmish.files.scenario.mustering import tell_apart
from skirmish.files.scenario.regions import Regions
from skirmish.files.scenario.spacing import spread_out
from skirmish.files.typed.spelling import match
from skirmish.files.warbands.warband import Warband, as_written
from skirmish.limits import MAX_SIDES
from skirmish.model.scenario import Scenario

if TYPE_CHECKING:
    from skirmish.files.tiled import Marker, TiledBoard

APART = 3  # steps between sides at the start, where the map has the room
DEPLOYMENT_STEPS = 3  # how far a figure may be set from where its side would stand
NO_MANS_LAND = 2  # a figure must be this many steps nearer its own side than any other


def quick_battle(
    map_name_or_path: str | PathLike[str],
    warbands: Sequence[Warband],
    rules: Rules | None = None,
    placements: Mapping[str, Cell] | None = None,
) -> Scenario:
    """A deployed scenario that is won by rout. Only the map's ground, zones and spawns are used.

    `placements` moves figures to other cells. Its keys are the names in the scenario that this
    function returns without it.
    """
    built_in = match(str(map_name_or_path), catalogue.maps())
    document, _ = map_only_document(
        catalogue.maps()[built_in] if built_in else find(map_name_or_path)
    )
    return quick_battle_on(document, warbands, rules, placements)


def quick_battle_on(
    document: Document,
    warbands: Sequence[Warband],
    rules: Rules | None = None,
    placements: Mapping[str, Cell] | None = None,
) -> Scenario:
    """As `quick_battle`, for a document that has its map already, and perhaps zones."""
    if not 2 <= len(warbands) <= MAX_SIDES:
        raise SkirmishError(f"a battle needs 2 to {MAX_SIDES} warbands, not {len(warbands)}.")
    for warband in warbands:
        if not warband.figures:
            raise SkirmishError(f"{warband.name} has no figures. Add at least one.")
    tiled = document.tiled
    assert tiled is not None
    members = dict(zip(side_names(tiled, len(warbands)), map(as_written, warbands), strict=False))
    tell_apart(members)
    data = {
        **document.data,
        "briefing": f"{' against '.join(warband.name for warband in warbands)}.",
        "sides": [{"name": side, "figures": figures} for side, figures in members.items()],
    }
    scenario, document = _deployed_apart(replace(document, data=data), tiled, [*members], rules)
    field = Battlefield(tiled.board, tiled)
    gaps = range(APART, _gap(scenario), -1)
    wider = (spread_out(scenario, steps, field.starting_ground) for steps in gaps)
    placements = {**next((places for places in wider if places), {}), **(placements or {})}
    if not placements:
        return scenario
    changes = {name: {"at": cell} for name, cell in placements.items()}
    return scenario_from(document, rules=rules, changes=changes)


def starting_ground(side: str) -> str:
    """The name of the zone in which a mission has this side deploy."""
    return f"{side} rallying point"


def deployment_cells(scenario: Scenario, side: str) -> frozenset[Cell]:
    """The cells on which a side may set its bases.

    They are its starting ground, if it has one; else around where it stands, clear of the rest.
    """
    if marked := scenario.zone_cells.get(starting_ground(side)):
        return marked
    regions = Regions(scenario.board)
    ours, theirs = _ours_and_theirs(scenario, side)
    our_rings = list(islice(regions.rings(ours), DEPLOYMENT_STEPS + 1))
    their_rings = list(islice(regions.rings(theirs), DEPLOYMENT_STEPS + NO_MANS_LAND))
    cells = set(ours)
    for steps, ring in enumerate(our_rings):
        cells |= set(ring) - set(chain(*their_rings[: steps + NO_MANS_LAND]))
    return frozenset(cells)


def _deployed_apart(
    document: Document, tiled: "TiledBoard", sides: list[str], rules: Rules | None
) -> tuple[Scenario, Document]:
    """Deploys the sides at least `APART` steps apart, or as far apart as it can.

    A map's spawns may be close together. If so, the sides' spawns and zones are dropped one side at
    a time, starting with the last.
    """
    tries: list[tuple[int, tuple[Scenario, Document]]] = []
    for kept in range(len(sides), -1, -1):
        spawns, zones = (
            _markers_for(sides[:kept], tiled.spawns),
            _markers_for(sides[:kept], tiled.zones),
        )
        if tries and (spawns, zones) == (tiled.spawns, tiled.zones):
            continue
        tiled = structs.replace(tiled, spawns=spawns, zones=zones)
        document = replace(document, tiled=tiled)
        scenario = scenario_from(document, rules=rules)
        if (gap := _gap(scenario)) == APART:
            return scenario, document
        tries.append((gap, (scenario, document)))
    return max(tries, key=lambda each: each[0])[1]


def _markers_for(sides: list[str], markers: "tuple[Marker, ...]") -> "tuple[Marker, ...]":
    """The markers that belong to one of these sides, or to no side."""
    return tuple(each for each in markers if not each.side or match(each.side, sides))


def _gap(scenario: Scenario) -> int:
    """The fewest steps from one side to another, counted no further than `APART`."""
    regions, gap = Regions(scenario.board), APART
    for side in scenario.sides[1:]:
        ours, theirs = _ours_and_theirs(scenario, side.name)
        rings = enumerate(islice(regions.rings(ours), gap))
        gap = next((steps for steps, ring in rings if set(ring) & set(theirs)), gap)
    return gap


def _ours_and_theirs(scenario: Scenario, side: str) -> tuple[list[Cell], list[Cell]]:
    """The cells under a side's bases, and those under all the others."""
    bases = [(s.side, scenario.board.grid.footprint(s.at, s.base)) for s in scenario.figures]
    ours = [cell for owner, cells in bases if owner == side for cell in cells]
    return ours, [cell for owner, cells in bases if owner != side for cell in cells]
