"""A mission on a map, between two forces: as a scenario's data, or ready to fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace as changed
from math import ceil
from random import Random
from typing import Any

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.campaign.missions.forces import Force, enrolled, in_waves
from skirmish.campaign.missions.ground import Battleground, Survey
from skirmish.campaign.missions.kinds import CAPTAINS, Mission
from skirmish.campaign.missions.layout import Muster, pits, prize_cells, sites_of
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.figures import FIGURE, character_from
from skirmish.files.definitions.library import Definitions
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.assembly import Rules
from skirmish.files.scenario.in_play import in_play
from skirmish.files.scenario.quick import starting_ground
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Text
from skirmish.files.typed.spelling import fold, printable
from skirmish.files.warbands.warband import Warband, as_written
from skirmish.model.character import Character, Placement
from skirmish.model.effects import Enter
from skirmish.model.scenario import Scenario
from skirmish.model.triggers import Step

RULES = {"preset": "skirmish", "morale": True}


def mission_data(
    field: Battleground, mission: Mission, ours: Force, theirs: Force, seed: int
) -> dict[str, Any]:
    """The mission as a scenario file would have it, all but the map."""
    script = _Script(field, mission, ours, theirs, seed)
    return script.data(lambda each: as_written(Warband("", (each,)))[0])


def mission_battle(
    field: Battleground,
    mission: Mission,
    ours: Force,
    theirs: Force,
    seed: int,
    *,
    title: str | None = None,
    rules: Rules | None = None,
    known: Definitions | None = None,
) -> Scenario:
    """The same arguments give the same scenario, and `deployment_cells` says where sides may start.

    Characters arrive as given, but one whose name or id is empty or taken gets another. Pass
    `known` if they have traits, weapons or spells that are not built in. Some of `theirs` may be
    held back to arrive later, though never the captain.
    """
    field = field.opened_for([*ours.figures, *theirs.figures])
    script = _Script(field, mission, ours, theirs, seed)
    # The reader checks places and events with stand-ins, as a file cannot say all of a character.
    cast = {script.stand_in(each): each for each in script.everyone}
    data = script.data(lambda each: {"name": script.stand_in(each), "size": each.base.value})
    scenario = scenario_from(changed(field.document(data), name=mission.name), rules=rules)

    def recast(placed: Placement) -> Placement:
        return replace(placed, character=cast[placed.name])

    def arriving(step: Step) -> Step:
        if not isinstance(step.effect, Enter):
            return step
        return replace(step, effect=replace(step.effect, placement=recast(step.effect.placement)))

    figures = tuple(map(recast, scenario.figures))
    triggers = tuple(replace(x, steps=tuple(map(arriving, x.steps))) for x in scenario.triggers)
    camps = zip(scenario.sides, script.muster.camps, strict=True)
    return replace(
        scenario,
        title=title or scenario.title,
        figures=figures,
        triggers=triggers,
        zones=scenario.zones | {starting_ground(s.name): tuple(sorted(c)) for s, c in camps},
        **in_play(figures, triggers, known or catalogue.definitions()),
    )


class _Script:
    """A mission with its parts cast, its places found and its lines chosen."""

    def __init__(
        self, field: Battleground, mission: Mission, ours: Force, theirs: Force, seed: int
    ) -> None:
        for force in (ours, theirs):
            if not force.figures:
                raise SkirmishError(f"{force.name} has no figures. Add at least one.")
        self._mission, self._forces = mission, (ours, theirs)
        self._rng = rng = Random(f"{mission.name} {seed}")
        self._words: dict[str, Any] = {"place": field.name, "feature": field.feature}
        self._cast(ours, theirs)

        survey = Survey(field.board)
        self._sites = sites_of(survey, field.zones)
        if "pits" in mission.zones:
            self._sites["pits"] = pits(survey, self._sites, rng)
        self._words |= {site: self._filled(name) for site, name in mission.zones.items()}
        names = rng.choice(mission.prizes) if mission.prizes else ()
        cells = prize_cells(survey, self._sites["stash"], len(names))
        self._prizes: dict[str, Cell] = dict(zip(names, cells, strict=False))

        self.muster = Muster(survey, self._sites)
        self.muster.draw_up(self._ours, mission.ours.start[0], self._theirs, mission.theirs.start)
        self.muster.move(self._ours, ours.cells, 0)
        self.muster.move(self._theirs, theirs.cells, 1)

    def _cast(self, ours: Force, theirs: Force) -> None:
        mission, rng = self._mission, self._rng
        captain, *followers = theirs.figures
        captain = replace(captain, name=_plain(captain.name) or rng.choice(CAPTAINS))
        wards = [_ward(rng.choice(mission.wards))] if mission.wards else []
        sides = enrolled(
            {"ours": ours.figures, "theirs": [captain, *followers], "ward": wards},
        )
        self._ours = [*sides["ours"], *sides["ward"]]
        self.everyone = [*self._ours, *sides["theirs"]]
        shares = [step["arrive"] for x in mission.events for step in x["do"] if "arrive" in step]
        self._theirs, *self._waves = in_waves(sides["theirs"], shares)
        self._named = dict(
            zip(("captain", "ward"), [self._theirs[0], *sides["ward"]], strict=False)
        )
        self._words |= {part: each.name for part, each in self._named.items()}
        self._words |= {
            "ours": _plain(ours.name),
            "theirs": _plain(theirs.name),
            "our_half": ceil(len(ours.figures) / 2),
            "their_half": ceil(len(theirs.figures) / 2),
        }
        if fold(ours.name) == fold(theirs.name):
            self._words["theirs"] = "the enemy"

    def stand_in(self, character: Character) -> str:
        """Events call the captain and the ward by name. Any other name may be hard to write."""
        if character in self._named.values():
            return character.name
        return f"stand-in #{self.everyone.index(character)}"

    def data(self, written: Callable[[Character], dict[str, Any]]) -> dict[str, Any]:
        """Call it once: it draws the lines."""
        mission, places = self._mission, self.muster.places
        sides = [
            {
                "name": self._words[part],
                "player": force.player,
                "objectives": self._filled(role.objectives),
                "figures": [written(each) | {"at": list(places[each.id])} for each in figures],
            }
            for part, force, role, figures in zip(
                ("ours", "theirs"),
                self._forces,
                (mission.ours, mission.theirs),
                (self._ours, self._theirs),
                strict=True,
            )
        ]
        zones = {self._words[site]: self._sites[site] for site in mission.zones}
        events = self._events([[*map(written, wave)] for wave in self._waves])
        foretold = [event.pop("foretold") for event in events if "foretold" in event]
        story, orders = self._filled([self._rng.choice(mission.briefings), mission.orders])
        data = {
            "title": f"{mission.title} at {self._words['place']}",
            "briefing": f"{story}\n\n{' '.join([orders, *foretold])}",
            "rules": dict(RULES),
            **self._filled(mission.settings),
            "zones": {name: {"cells": [*map(list, x)]} for name, x in zones.items() if x},
            "prizes": {name: list(cell) for name, cell in self._prizes.items()},
            "sides": sides,
            "events": events,
        }
        return {key: value for key, value in data.items() if value}

    def _events(self, waves: Sequence[Any]) -> list[dict[str, Any]]:
        """An event is left out if nobody is left to arrive by it, or its site has no cells."""
        events, coming = [], iter(waves)
        lacking = {self._words[site] for site in self._mission.zones if not self._sites[site]}
        for event in self._filled(self._mission.events):
            for step in event["do"]:
                if isinstance(step.get("say"), list):
                    step["say"] = self._rng.choice(step["say"])
                if "arrive" in step:
                    step |= {"arrive": next(coming), "side": self._words["theirs"]}
            if not any(x.get("arrive") == [] or x.get("zone") in lacking for x in event["do"]):
                events.append(event)
        return events

    def _filled(self, value: Any) -> Any:
        """A copy with each `{word}` filled in."""
        if isinstance(value, str):
            return value.format_map(self._words)
        if isinstance(value, Mapping):
            return {key: self._filled(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self._filled(part) for part in value]
        return value


def _ward(written: Mapping[str, Any]) -> Character:
    entry = FIGURE.read(written, place := Place("a mission's ward"))
    assert entry is not None
    ward = replace(character_from(entry, catalogue.definitions()), name=entry["name"], id="ward")
    place.problems.raise_errors()
    return ward


def _plain(name: str) -> str:
    """As a scenario's reader will have it, with room for a number after it."""
    short = printable(name)[: Text.longest - 4]
    return Text(may_be_empty=True).read(short, Place("a name")) or ""
