"""All that has been chosen for a quick battle, and the scenario that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from skirmish.campaign.fields import Field
from skirmish.campaign.missions import MISSIONS, Force, mission_battle
from skirmish.campaign.missions.any_map import ground_of
from skirmish.files.scenario.document import SIDE_NAMES, Document
from skirmish.files.scenario.quick import quick_battle, quick_battle_on
from skirmish.files.warbands import Warband
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import STAND_IN, Scenario
from skirmish.ui.menus.warband import any_warband


@dataclass(frozen=True)
class Army:
    warband: Warband
    player: str = STAND_IN
    chosen: bool = False
    """A warband that the player built or loaded is kept when the budget changes."""


@dataclass(frozen=True)
class QuickSetup:
    map: Path | Field
    budget: int
    armies: tuple[Army, ...]
    rules: RuleSet
    mission: str = ""  # empty for a plain fight; with one, there are two armies
    seed: int = 0  # for the mission's names and lines
    corrected: Document | None = None  # another game's map, as the player has corrected it

    def budget_of(self, number: int) -> int:
        """A mission's enemy has the points that make an even fight."""
        odds = MISSIONS[self.mission].odds if self.mission and number else 1
        return round(self.budget * odds)

    def redrawn(self, first: int = 0) -> Self:
        """With new random warbands from the `first` on, to suit their budgets."""
        armies = self.armies[:first]
        for number, army in enumerate(self.armies[first:], first):
            drawn = army.warband if army.chosen else rival(self.budget_of(number), armies)
            armies += (replace(army, warband=drawn),)
        return replace(self, armies=armies)

    def with_mission(self, mission: str) -> Self:
        return replace(self, mission=mission, armies=self.armies[:2], seed=self.seed + 1).redrawn(1)

    def with_sides(self, count: int) -> Self:
        """A third side ends the mission."""
        setup = self.with_mission("") if self.mission and count > 2 else self
        armies = setup.armies[:count]
        while len(armies) < count:
            armies += (Army(rival(self.budget, armies)),)
        return replace(setup, armies=armies)

    def scenario(self) -> Scenario:
        where, warbands = self.map, [army.warband for army in self.armies]
        if self.mission:
            ground = (
                where
                if isinstance(where, Field)
                else ground_of(self.corrected or where, map_name(where))
            )
            ours, theirs = map(Force, SIDE_NAMES, (warband.figures for warband in warbands))
            mission = MISSIONS[self.mission]
            battle = mission_battle(ground, mission, ours, theirs, self.seed, rules=self.rules)
        elif isinstance(where, Field):
            where = where.opened_for([each for band in warbands for each in band.figures])
            ends = zip(SIDE_NAMES, ("home", "far") if len(warbands) == 2 else (), strict=False)
            zones = {f"{s} lines": {"side": s, "cells": where.zones[site]} for s, site in ends}
            document = where.document({"title": where.name, "zones": zones})
            battle = quick_battle_on(document, warbands, self.rules)
        elif self.corrected:
            battle = quick_battle_on(self.corrected, warbands, self.rules)
        else:
            battle = quick_battle(where, warbands, self.rules)
        return battle.seated([army.player for army in self.armies])


def rival(budget: int, armies: Sequence[Army]) -> Warband:
    """A random warband whose name tells it apart from these."""
    return any_warband(budget, unlike=[army.warband.name for army in armies])


def map_name(path: Path) -> str:
    return path.stem.replace("-", " ").capitalize()
