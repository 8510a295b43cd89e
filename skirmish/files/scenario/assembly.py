"""Checking a document and building a self-contained scenario from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.figures import check_figure_limit
from skirmish.files.definitions.library import Definitions
from skirmish.files.definitions.rules import RULES
from skirmish.files.paths import is_file
from skirmish.files.scenario.absences import without
from skirmish.files.scenario.battlefield import Battlefield, battlefield_from
from skirmish.files.scenario.deployment import Deployment
from skirmish.files.scenario.document import SCENARIO, Document, names_battles
from skirmish.files.scenario.events import EventReader, arrivals, turncoats
from skirmish.files.scenario.figures import (
    PendingFigure,
    apply_changes,
    expand_figures,
)
from skirmish.files.scenario.guests import Guests, guest_figures, seated, with_their_definitions
from skirmish.files.scenario.in_play import in_play
from skirmish.files.scenario.including import with_included
from skirmish.files.scenario.map_events import map_events
from skirmish.files.scenario.mustering import mustered
from skirmish.files.scenario.plot import check_plot, opened_up
from skirmish.files.scenario.prizes import check_prizes, prizes_from
from skirmish.files.scenario.reachability import reachability_warnings, round_limit_warnings
from skirmish.files.scenario.sides import Roster, named_sides, sides_from, teams_of
from skirmish.files.scenario.spawns import check_markers, spawned_figures
from skirmish.files.typed.problems import Place, Problems
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import printable, quoted
from skirmish.files.warbands import is_warband
from skirmish.model.character import Placement
from skirmish.model.objectives import Prize
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Ambush, Scenario

Rules = str | Mapping[str, Any] | RuleSet
Changes = Mapping[str, Mapping[str, Any]]

_AS_WRITTEN = ("briefing", "rounds", "darkness", "encounter_distance")


@dataclass(frozen=True)
class CheckedScenario:
    scenario: Scenario
    warnings: tuple[str, ...] = ()
    inferred: tuple[str, ...] = ()  # what was guessed about a map made for another game
    spawns: tuple[tuple[str | None, Cell], ...] = ()  # each with its side
    definitions: Definitions | None = None  # all that its file could name


def examine(
    document: Document, *, rules: Rules | None = None, changes: Changes | None = None
) -> CheckedScenario:
    """Checks a document and builds its scenario.

    Raises SkirmishError with every fault, one to a line, and then the warnings. On a bare map with
    no room to stand, a side may be left without figures.
    """
    if names_battles(document.data):
        raise SkirmishError(
            f"{document.file}: this is a campaign, not one battle. Play it with `skirmish "
            f"campaign`, or name a battle in it, as in {document.file}/1."
        )
    if is_warband(document.data):
        raise SkirmishError(
            f"{document.file}: this is a warband, with no board or sides. Load it in a quick "
            f"battle, or give a scenario's side warband = {quoted(Path(document.file).name)}."
        )
    problems = Problems(warnings=list(document.warnings))
    top = Place(
        document.file, problems, document.locate, top_keys=SCENARIO.keys, folder=document.folder
    )
    entry = SCENARIO.read(document.data, top) or Section(top)
    known = catalogue.definitions().under(with_included(entry, document.folder))
    known = with_their_definitions(known, document.guests)
    rule_set = _rule_set(entry, document.folder, rules)
    field = battlefield_from(entry, document, known.terrains)

    listed = named_sides(entry)
    events = [*entry.get("events", []), *(map_events(field, problems) if field else ())]
    guests = seated(document.guests, listed, top)
    pending, everyone = _pending_figures(listed, events, field, known, document, guests)
    present, absent = guest_figures(guests, listed, everyone, known)
    for side in guests:  # they have the first pick of the spawns
        pending[side][:0] = [figure for figure in present if figure.side == side]
    everyone += [*present, *absent]
    apply_changes(everyone, changes or {}, known, Place("the change", problems))
    prizes = prizes_from(entry, field)
    zones = field.zones if field else None
    roster = Roster(teams_of(listed), everyone, zones, len(prizes), turncoats(events, everyone))
    sides = sides_from(listed, roster)
    settings = _settings(entry, listed)
    if field is None:
        raise problems.as_error()
    problems.warnings += field.tiled.warnings if field.tiled else ()
    check_markers(field, listed, problems)
    figures = _deployed(field, pending, document, top)
    triggers = tuple(map(EventReader(known, field, roster).trigger, events))
    scenario = Scenario(
        name=printable(document.name),
        title=entry.get("title") or title_from(document.name),
        board=field.board,
        art=field.tiled.art if field.tiled else None,
        zones=field.zones,
        rules=rule_set,
        sides=sides,
        figures=figures,
        prizes=tuple(prizes),
        triggers=triggers,
        **in_play(figures, triggers, known),
        **settings,
    )
    if not problems.errors:
        check_plot(scenario, events, top)
    if not (problems.errors and (triggers or prizes)):  # faulty ones would mislead these checks
        _check_reach(scenario, field, prizes, top)
    problems.raise_errors()
    return CheckedScenario(
        without(scenario, {figure.character.name for figure in absent}),
        definitions=known,
        warnings=tuple(problems.warnings),
        inferred=(*field.tiled.inferred, *field.inferred) if field.tiled else (),
        spawns=tuple((spawn.side, spawn.cell) for spawn in field.spawns),
    )


def _check_reach(
    scenario: Scenario, field: Battlefield, prizes: Mapping[Prize, Place], top: Place
) -> None:
    board = opened_up(scenario)
    regions = field.regions if board is field.board else Battlefield(board).regions
    for warning in chain(reachability_warnings(scenario, regions), round_limit_warnings(scenario)):
        top.warn(warning)
    check_prizes(scenario, prizes, regions)


def title_from(name: str) -> str:
    words = printable(name).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def _rule_set(entry: Section, folder: Path, chosen: Rules | None) -> RuleSet:
    layers = [(entry["rules"], folder)] if "rules" in entry else []
    if chosen is not None and not isinstance(chosen, RuleSet):
        override = RULES.read(chosen, Place("the chosen rules", entry.place.problems))
        if override is not None:
            here = is_file(Path(override.get("table", "")))
            layers.append((override, Path() if here else folder))
    written = catalogue.rules_from(layers)
    return chosen if isinstance(chosen, RuleSet) else written


def _pending_figures(
    sides: Mapping[str, Section],
    events: Sequence[Section],
    field: Battlefield | None,
    known: Definitions,
    document: Document,
    guests: Mapping[str, Guests],
) -> tuple[dict[str, list[PendingFigure]], list[PendingFigure]]:
    """Those that start on the board, by side; and everyone, those who arrive later too.

    A side that is given no figures has those that its spawns describe. Guests take the place
    of those and of stock figures, but on a bare map its described figures stay.
    """
    listed = mustered(sides, document.folder, known)
    spawned: list[Section] = []
    for name, side in sides.items():
        if name in guests and name in document.stock_sides:
            listed[name] = []
        if field and not listed[name] and (name not in guests or document.tiled):
            listed[name] = spawned_figures(field, name, side.place.problems)
            spawned += listed[name]
        if field and not (listed[name] or name in guests or side.place.failed):
            mend = 'Add some: figures = [{ profile = "swordsman" }]'
            if not guests:
                mend += f". If it awaits a campaign's company, name CAMPAIGN/{document.name}."
            side.place.error(f"{name} has no figures. {mend}")
    starting = {name: sum(entry.get("count", 1) for entry in listed[name]) for name in sides}
    later = arrivals(events, sides)
    check_figure_limit([*chain(*listed.values()), *chain(*later.values())])
    for name, arriving in later.items():
        listed[name] = [*listed[name], *arriving]
        for entry in listed[name] if "habit" in sides[name] else ():
            entry.setdefault("habit", sides[name]["habit"])
    copied = {entry["name"] for entry in spawned if "name" in entry}
    everyone = expand_figures(listed, known, copied)
    return {name: everyone[name][: starting[name]] for name in sides}, [*chain(*everyone.values())]


def _settings(entry: Section, sides: Iterable[str]) -> dict[str, Any]:
    settings = {key: entry[key] for key in _AS_WRITTEN if key in entry}
    if "defender" in entry:
        settings["defender"] = (entry.place / "defender").choose(entry["defender"], sides, "side")
    if (ambush := entry.get("surprise")) and "by" in ambush:
        by = (ambush.place / "by").choose(ambush["by"], sides, "side")
        settings["surprise"] = by and Ambush(by, ambush.get("distraction", 0))
    for zone in entry.get("zones", {}).values():
        if "side" in zone:
            (zone.place / "side").choose(zone["side"], sides, "side")
    return settings


def _deployed(
    field: Battlefield,
    pending: Mapping[str, Sequence[PendingFigure]],
    document: Document,
    top: Place,
) -> tuple[Placement, ...]:
    Deployment(field).deploy(pending)
    for side, group in pending.items():
        if left := [figure for figure in group if figure.at is None]:
            more = f" and {len(left) - 1} more" if len(left) > 1 else ""
            cause = f"there is no room on the board for {left[0].character.name}{more}."
            if side in document.stock_sides and not left[0].character.id:
                top.warn(f"{cause} Give the map more open ground.")
            else:
                left[0].place.error(f"{cause} Field fewer or smaller figures, or enlarge it.")
    taken = {figure.character.id for figure in chain(*pending.values())}
    placed = []
    for side, group in pending.items():
        ids = (id_ for number in count(1) if (id_ := f"{side}-{number}") not in taken)
        for figure in group:
            character = replace(figure.character, id=figure.character.id or next(ids))
            placed += (
                [Placement(character, side, figure.at)] if figure.standing and figure.at else []
            )
    return tuple(placed)
