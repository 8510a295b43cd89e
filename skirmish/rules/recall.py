"""Sparing the rules from working out the same thing twice in a row."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from skirmish.model.figure import Figure
from skirmish.model.state import State

Found = TypeVar("Found")


def recalled(look: Callable[[State, Figure], Found]) -> Callable[[State, Figure], Found]:
    """Remember the last answer: each check of a turn asks about the same figure in the same state.

    Both are frozen, so identity is enough. Callers share the answer, and must not change it.
    """
    last: tuple[object, object, Any] = (None, None, None)

    @wraps(look)
    def recall(state: State, figure: Figure) -> Found:
        nonlocal last
        known = last  # read once, for another thread may replace it
        if known[0] is not state or known[1] is not figure:
            known = last = (state, figure, look(state, figure))
        found: Found = known[2]
        return found

    return recall
