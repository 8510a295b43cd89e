"""What a bot is, and where the built-in ones get their luck."""

from collections.abc import Mapping
from random import Random
from typing import Protocol, TypeVar

from skirmish.engine.matrix_game import Number
from skirmish.engine.view import View
from skirmish.model.decisions import Decision
from skirmish.model.options import Option

T = TypeVar("T")


class Bot(Protocol):
    def choose(self, view: View, decision: Decision) -> Option:
        """One of `decision.options`."""


def luck(seed: int, view: View) -> Random:
    """Random numbers for one decision. A bot keeps none between decisions, so after a load or
    an undo it plays just as it would have."""
    return Random(f"{seed} {view.event_count}")


def drawn_from(mix: Mapping[T, Number], rng: Random) -> T:
    return rng.choices(list(mix), [float(share) for share in mix.values()])[0]


class RandomBot:
    """Any legal answer, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: View, decision: Decision) -> Option:
        return luck(self._seed, view).choice(decision.options)
