"""A recorded battle at any moment. It applies events and runs no rules, so it never goes stale."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from skirmish.engine.secrets import record_seen_by
from skirmish.model.apply import apply_all
from skirmish.model.events import Event, Fell, RoundBegan
from skirmish.model.record import Record
from skirmish.model.references import FigureId
from skirmish.model.state import State, opening_state

# A seek applies fewer actions than this. Keeping every state would cost figures x actions.
CHECKPOINT_EVERY = 16


class Casualty(NamedTuple):
    moment: int  # the first at which the figure is out
    figure: FigureId


class Timeline:
    """Moment n is the battle after n actions. An action that was under way counts as the last.

    Of an unfinished battle it holds only what `side` has seen, by default an onlooker. So whatever
    is drawn, told or reviewed from a timeline keeps the secrets.
    """

    def __init__(self, record: Record, side: str | None = None) -> None:
        self.record = record = record_seen_by(side, record)
        self.actions = [action.events for action in record.actions]
        if record.pending.events:
            self.actions.append(record.pending.events)
        self.length = len(self.actions)
        self.events_before = list(accumulate(map(len, self.actions), initial=0))  # each moment
        self.round_starts: list[int] = []  # for each round, the moment when its order is known
        self.casualties: list[Casualty] = []
        state = opening_state(record.scenario)
        self._checkpoints = [state]
        for moment, events in enumerate(self.actions, 1):
            state = apply_all(state, events)
            if moment % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(state)
            for event in events:
                if isinstance(event, RoundBegan):
                    self.round_starts.append(moment)
                elif isinstance(event, Fell):
                    self.casualties.append(Casualty(moment, event.figure))
        self.end = state

    def state_at(self, moment: int) -> State:
        """Raises IndexError unless the moment is from 0 to `length`."""
        if not 0 <= moment <= self.length:
            raise IndexError(f"no moment {moment} in a battle of {self.length} actions")
        index = moment // CHECKPOINT_EVERY
        state = self._checkpoints[index]
        for events in self.actions[index * CHECKPOINT_EVERY : moment]:
            state = apply_all(state, events)
        return state

    def steps(self) -> Iterator[tuple[int, State, tuple[Event, ...]]]:
        """Each action in turn: the moment before it, the state then, and its events."""
        state = self._checkpoints[0]
        for moment, events in enumerate(self.actions):
            yield moment, state, events
            state = apply_all(state, events)

    def moment_of(self, event: int) -> int:
        """The one before the action that holds this event, counted through the whole battle."""
        return bisect_right(self.events_before, event) - 1

    def round_at(self, moment: int) -> int:
        """0 before the first round begins."""
        return bisect_right(self.round_starts, moment)

    def next_round(self, moment: int) -> int:
        """The start of the next round, or else the end."""
        index = self.round_at(moment)
        return self.round_starts[index] if index < len(self.round_starts) else self.length

    def previous_round(self, moment: int) -> int:
        """The last start of a round that lies before this moment, or else 0."""
        index = bisect_left(self.round_starts, moment)
        return self.round_starts[index - 1] if index else 0
