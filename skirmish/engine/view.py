"""What one side knows."""

from collections.abc import Callable, Sequence
from copy import copy
from random import Random
from typing import Protocol, Self

from skirmish.engine.imagine import guess_answers, guess_hands, with_hands
from skirmish.engine.odds import Odds
from skirmish.engine.prospects import StrikeUnderWay, prospects, strike_under_way
from skirmish.engine.stream import LoadedStream, Stream
from skirmish.engine.tables import StrikeTable
from skirmish.model.decisions import Decision
from skirmish.model.events import Event, Rolled
from skirmish.model.options import Option
from skirmish.model.state import State


class Chance(Protocol):
    """Python's and numpy's generators both serve."""

    def random(self) -> float: ...


class Imagined(Protocol):
    """A `Battle`. That class makes views, so this module cannot name it."""

    state: State
    decision: Decision | None

    def answer(self, option: Option) -> None: ...

    def view(self, side: str | None) -> "View": ...

    def fork(self) -> Self: ...


class View:
    """A battle at one moment, without the other sides' secrets or the dice to come."""

    def __init__(
        self,
        side: str | None,
        state: State,
        decision: Decision | None,
        history: list[Event],
        action_start: State,
        action: tuple[Event, ...],
        start_battle: Callable[[State, Stream, Sequence[Event]], Imagined],
    ) -> None:
        self.side = side
        self.state = state
        self.decision = decision
        self.action = action  # the events of the action under way
        self._action_start, self._start_battle = action_start, start_battle
        # The list is shared and still growing, so only its first `_known` events are this view's.
        self._history, self._known = history, len(history)

    @property
    def events(self) -> tuple[Event, ...]:
        return self.events_since(0)

    @property
    def event_count(self) -> int:
        return self._known + len(self.action)

    def events_since(self, count: int) -> tuple[Event, ...]:
        """All but the first `count` events, at a cost that does not grow with those."""
        return (*self._history[count : self._known], *self.action[max(0, count - self._known) :])

    def asked(self, decision: Decision) -> "View":
        """With a side's options but not its secrets, for a screen that two players share."""
        twin = copy(self)
        twin.decision = decision
        return twin

    def strike_under_way(self) -> StrikeUnderWay | None:
        return strike_under_way(self._action_start, self.action)

    def strike_table(self, exact: bool = False) -> StrikeTable | None:
        """The aims and defences of the strike under way, from the rolls made so far."""
        strike = self.strike_under_way()
        return strike.table(exact) if strike else None

    def prospects(self, exact: bool = False) -> dict[Option, Odds]:
        """The odds of each option of a decision within a blow. Other decisions have none."""
        if self.decision is None or not self.decision.options:
            return {}
        return prospects(self.state, self.decision, self._action_start, self.action, exact)

    def imagine(self, rng: Chance) -> Imagined:
        """A battle that looks just like this one, with the secrets and the dice drawn afresh."""
        own = Random(rng.random())
        hands = guess_hands(self.state, self.events, own)
        start = with_hands(self._action_start, self.state, hands, self.action)
        faces = [face for event in self.action if isinstance(event, Rolled) for face in event.faces]
        stream = LoadedStream(own.getrandbits(63), faces)
        return self._start_battle(start, stream, guess_answers(self.action, own))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._all() == other._all()

    def __repr__(self) -> str:
        return f"<View of {self.side}: round {self.state.round}, {self.event_count} events>"

    def _all(self) -> tuple[object, ...]:
        return self.side, self.state, self.decision, self._action_start, self.events
