"""Firing the scenario's triggers that are due."""

from collections import Counter
from itertools import count

from skirmish.errors import SkirmishError
from skirmish.model.effects import Say
from skirmish.model.events import DueTaken
from skirmish.model.references import FigureId
from skirmish.model.state import Due, State
from skirmish.model.triggers import Step, Whom
from skirmish.rules.cues import fits, may_fire
from skirmish.rules.effects import take_effects
from skirmish.rules.falling import clear_up_everyone
from skirmish.rules.objectives import call_off_if_decided
from skirmish.rules.referee import Referee

LONGEST_CHAIN = 20  # of triggers that each set the next one off, with no act in between


def fire_due(referee: Referee) -> None:
    """All of them, then all that those set off, and so on."""
    firings: Counter[Due] = Counter()
    for link in count():
        if not referee.state.due or referee.state.verdict:
            break
        for due in referee.state.due:
            if referee.state.verdict is None and _fire(referee, due):
                firings[due] += 1
            if (
                link > LONGEST_CHAIN + len(referee.state.scenario.triggers)
                or firings[due] > LONGEST_CHAIN
            ):
                raise SkirmishError(_endless(firings))
    if firings and not referee.state.verdict:
        call_off_if_decided(referee)


def _fire(referee: Referee, due: Due) -> bool:
    fires = may_fire(referee.state, due.trigger)
    referee.announce(DueTaken(fires))
    for step in referee.state.scenario.triggers[due.trigger].steps if fires else ():
        for name in _aimed_at(referee.state, step, due.figure):
            take_effects(referee, [step.effect], None, name)
        if not referee.state.verdict:
            clear_up_everyone(referee)
    return fires


def _aimed_at(state: State, step: Step, cause: FigureId | None) -> list[FigureId | None]:
    """Of the fallen, only the one who set the trigger off may still speak."""
    if step.on is None:
        return [None]
    whom = Whom(figure=cause or "") if step.on == Whom() else step.on
    speaks = isinstance(step.effect, Say)
    found: list[FigureId | None] = [
        figure.name
        for figure in state.figures.values()
        if fits(state, whom, figure) and (not figure.fate or (speaks and figure.name == cause))
    ]
    return found[:1] if speaks else found


def _endless(firings: Counter[Due]) -> str:
    times = Counter(due.trigger + 1 for due in firings.elements())
    numbers = sorted(number for number in times if times[number] > 2)
    which = " and ".join(map(str, numbers))
    fault = (
        f"events {which} set each other off" if numbers[1:] else f"event {which} sets itself off"
    )
    return (
        f"The scenario's {fault} without end. "
        "Take `repeat` off, or add an `if` with a flag that the event sets."
    )
