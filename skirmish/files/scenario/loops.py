"""Finding events that are sure to set each other off without end, once one of them fires.

Only the plain cases are found: repeating events that each put a figure into the next one's zone.
The rules stop any other as it happens.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter

from skirmish.board import Cell
from skirmish.model import effects as fx
from skirmish.model.scenario import Scenario
from skirmish.model.triggers import Cue, Trigger, Whom

BY_A_FIGURE = (Cue.ENTERS, Cue.OUT, Cue.ATTACKED)

_MAY_BREAK_A_LOOP = fx.End | fx.Leave | fx.Harm | fx.ChangeSide


def endless_loop(scenario: Scenario) -> list[int]:
    """The indices of the triggers in one such loop, in order. Empty if there is none."""
    relentless = _relentless(scenario.triggers)
    leads_to = _Links(scenario)
    graph = {
        index: [other for other, then in relentless.items() if leads_to(trigger, then)]
        for index, trigger in relentless.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        loop = sorted(set(error.args[1]))
        return loop if _can_all_fire([relentless[index] for index in loop]) else []
    return []


def _relentless(triggers: Sequence[Trigger]) -> dict[int, Trigger]:
    """Those that fire whenever their zone is entered, and that nothing in a chain switches off."""
    chained = (step.effect for t in triggers if t.when.cue in BY_A_FIGURE for step in t.steps)
    switched = {(x.flag, x.on) for x in chained if isinstance(x, fx.SetFlag)}
    return {
        index: trigger
        for index, trigger in enumerate(triggers)
        if trigger.repeat
        and trigger.when.cue is Cue.ENTERS
        and switched.isdisjoint((flag, False) for flag in trigger.needs)
        and switched.isdisjoint((flag, True) for flag in trigger.unless)
        and not any(isinstance(step.effect, _MAY_BREAK_A_LOOP) for step in trigger.steps)
    }


def _can_all_fire(triggers: Sequence[Trigger]) -> bool:
    """Under one state of the flags, and for one figure unless new ones arrive."""
    needs = {flag for trigger in triggers for flag in trigger.needs}
    if any(not needs.isdisjoint(trigger.unless) for trigger in triggers):
        return False
    if any(isinstance(step.effect, fx.Enter) for t in triggers for step in t.steps):
        return True
    whom = [trigger.when.whom for trigger in triggers]
    return _agree(one.side for one in whom) and _agree(one.figure for one in whom)


def _agree(names: Iterable[str | None]) -> bool:
    return len(set(names) - {None}) <= 1


class _Links:
    """Whether one trigger is sure to set another off. Zones are large, so answers are kept."""

    def __init__(self, scenario: Scenario) -> None:
        zones = scenario.zone_cells
        self._within: Callable[[str | Cell, str], bool] = cache(
            lambda to, zone: zones[to] <= zones[zone] if isinstance(to, str) else to in zones[zone]
        )
        self._apart = cache(lambda one, other: zones[one].isdisjoint(zones[other]))

    def __call__(self, trigger: Trigger, then: Trigger) -> bool:
        cause, whom = trigger.when.whom, then.when.whom
        zone = whom.zone or ""
        moved_to: str | Cell | None = None
        for step in trigger.steps:
            match step.effect:
                case fx.MoveTo(cell, to) if step.on in (Whom(), Whom(cause.figure)):
                    moved_to = to or cell
                case fx.Enter(placed, to) if not whom.figure and _agree([whom.side, placed.side]):
                    if self._within(to or placed.at, zone):
                        return True
        return (
            moved_to is not None
            and self._within(moved_to, zone)
            and self._apart(cause.zone, zone)
            and _can_all_fire([trigger, then])
        )
