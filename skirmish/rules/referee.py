"""What a rule may ask of whoever runs it.

A paused action is run again from its start, so a rule mutates nothing, and never lets the
order of a set reach its options or its dice.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Protocol, TypeVar, TypeVarTuple

from skirmish.model.cards import Card
from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Event
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.model.state import State

Chosen = TypeVar("Chosen", bound=Option)
Found = TypeVar("Found")
Values = TypeVarTuple("Values")
Stage = TypeVar("Stage", bound=Callable[..., None])

LIKENESSES: dict[Callable[..., None], Callable[..., Hashable]] = {}


def alike_by(likeness: Callable[..., Hashable]) -> Callable[[Stage], Stage]:
    """Marks a stage whose odds are the same for all values that have the same `likeness`."""

    def mark(stage: Stage) -> Stage:
        LIKENESSES[stage] = likeness
        return stage

    return mark


class StageReferee(Protocol):
    """A referee without the state. What needs no more than this can have its odds worked out."""

    def ask(
        self,
        kind: Kind,
        figure: FigureId,
        options: Sequence[Chosen],
        other: FigureId | None = None,
        secret: bool = False,
    ) -> Chosen:
        """The choice of the figure's side. A lone option is taken without asking."""

    def roll(self, dice: Dice, purpose: Purpose, figure: FigureId | None) -> int:
        """The dice's reading."""

    def passes(self, dice: Dice, needs: int, purpose: Purpose, figure: FigureId) -> bool:
        """Whether the dice read `needs` or more."""

    def announce(self, event: Event) -> None:
        """Make something happen."""

    def then(self, stage: Callable[["StageReferee", *Values], None], *values: *Values) -> None:
        """Run a stage. Its values are small and frozen, for the odds are cached on them."""

    def result_of(
        self, step: Callable[["StageReferee", *Values], Found], *values: *Values
    ) -> Found:
        """Run a step that harms nobody, and turns many rolls or picks into one frozen result.

        The odds then follow the rest of the rule once for each result, not for each way to it.
        """


class Referee(StageReferee, Protocol):
    state: State

    def draw(self, count: int, among: int) -> tuple[int, ...]:
        """`count` different numbers below `among`, in random order."""

    def deal(self, counts: Mapping[FigureId, int], deck: Sequence[Card]) -> Sequence[Card]:
        """So many cards off the shuffled deck for each figure, one hand after another."""

    def aside(self, step: Callable[["Referee", *Values], None], *values: *Values) -> None:
        """Run a step on whose dice nothing later depends, such as a spell's roll for one victim.

        The odds then work it out alone, and not once for each way that its fellows could go.
        """

    def once(self, look: Callable[[State, *Values], Found], *values: *Values) -> Found:
        """`look(state, *values)`, remembered for when the action is run again."""
