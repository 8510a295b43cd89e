"""A cache for questions that the checks of one turn ask about the same few figures."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

Found = TypeVar("Found")


def per_state(look: Callable[[State, Figure], Found]) -> Callable[[State, Figure], Found]:
    """Keeps the latest answer for each figure on the state itself, so the answers go when it does.

    Callers share an answer, and must not change it.
    """
    name = look.__name__

    @wraps(look)
    def cached(state: State, figure: Figure) -> Found:
        answers: dict[FigureId, tuple[Figure, Found]] = state.__dict__.setdefault(name, {})
        known = answers.get(figure.name)
        if known is None or known[0] is not figure:  # it may be on trial in another place
            known = answers[figure.name] = figure, look(state, figure)
        return known[1]

    return cached
