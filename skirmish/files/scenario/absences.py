"""Taking out of a scenario all that names figures who are not there, such as a company's dead."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from skirmish.model.effects import Enter, SetObjectives
from skirmish.model.objectives import Goal, Objective
from skirmish.model.scenario import Scenario
from skirmish.model.triggers import Step


def without(scenario: Scenario, absent: Collection[str]) -> Scenario:
    """Events that they would set off never fire, and effects on them, speech too, are skipped."""
    if not absent:
        return scenario
    triggers = tuple(
        replace(trigger, steps=tuple(_steps(scenario, trigger.steps, absent)))
        for trigger in scenario.triggers
        if trigger.when.whom.figure not in absent
    )
    sides = tuple(
        replace(side, objectives=_attainable(scenario, side.name, side.objectives, absent))
        for side in scenario.sides
    )
    return replace(scenario, triggers=triggers, sides=sides)


def _steps(scenario: Scenario, steps: Sequence[Step], absent: Collection[str]) -> Iterator[Step]:
    for step in steps:
        if isinstance(effect := step.effect, SetObjectives):
            objectives = _attainable(scenario, effect.side, effect.objectives, absent)
            yield replace(step, effect=replace(effect, objectives=objectives))
        elif step.on is None or step.on.figure not in absent:
            yield step


def _attainable(
    scenario: Scenario, side: str, objectives: Sequence[Objective], absent: Collection[str]
) -> tuple[Objective, ...]:
    """Anyone may go where an absent ward was to be taken, and no more need escape than there are.

    A side that is left with no objective fights for a rout.
    """
    effects = (step.effect for trigger in scenario.triggers for step in trigger.steps)
    arriving = (effect.placement for effect in effects if isinstance(effect, Enter))
    strength = sum(placed.side == side for placed in (*scenario.figures, *arriving))
    kept = []
    for objective in objectives:
        if objective.figure not in absent:
            kept.append(replace(objective, figures=max(1, min(objective.figures, strength))))
        elif objective.kind is Goal.ESCORT:
            kept.append(Objective(Goal.ESCAPE, zone=objective.zone))
    return tuple(kept) if kept or not objectives else (Objective(Goal.ROUT),)
