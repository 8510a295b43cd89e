"""Sparing the rules from working out the same thing twice."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

Found = TypeVar("Found")


def recalled(look: Callable[[State, Figure], Found]) -> Callable[[State, Figure], Found]:
    """Remember the answers for the last state: the checks of a turn ask about the same few figures.

    Both are frozen, so identity is enough. Callers share the answer, and must not change it.
    """
    last: tuple[object, dict[FigureId, tuple[Figure, Found]]] = (None, {})

    @wraps(look)
    def recall(state: State, figure: Figure) -> Found:
        nonlocal last
        asked, answers = last  # read once, for another thread may replace it
        if asked is not state:
            answers = {}
            last = state, answers
        elif (known := answers.get(figure.name)) and known[0] is figure:
            return known[1]
        found = look(state, figure)
        answers[figure.name] = figure, found
        return found

    return recall


def by_arms(look: Callable[[State, Figure], Found]) -> Callable[[State, Figure], Found]:
    """Remember an answer that follows from a figure's character, gear, limbs and footing alone.

    Callers share the answer, and must not change it.
    """

    @wraps(look)
    def recall(state: State, figure: Figure) -> Found:
        key = (
            look,
            figure.character,
            figure.held,
            figure.shield,
            figure.close_grip,
            figure.stuck_in is None,
            figure.disabled,
            figure.prone,
        )
        try:
            found: Found = state.scenario.remembered[key]
        except KeyError:
            found = state.scenario.remembered[key] = look(state, figure)
        return found

    return recall
