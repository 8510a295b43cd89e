"""The log's entries, kept up as events arrive at a cost that does not grow with the battle."""

from bisect import bisect_left
from collections.abc import Iterable

from msgspec.structs import replace

from skirmish.model.apply import apply_all
from skirmish.model.decisions import Kind
from skirmish.model.events import Answered, Event
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state
from skirmish.words.entry import Entry
from skirmish.words.log import narrate


class RunningLog:
    """Only the latest turn is told afresh, since its last entry may be unfinished."""

    def __init__(self, scenario: Scenario, events: Iterable[Event] = ()) -> None:
        self.entries: list[Entry] = []
        self._turn: list[Event] = []
        self._state = opening_state(scenario)  # before that turn
        self._events_before = self._entries_before = 0
        self.add(events)

    @property
    def event_count(self) -> int:
        return self._events_before + len(self._turn)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Answered) and event.kind in (Kind.ACT, Kind.INTENT):
                self._tell_turn()
                self._state = apply_all(self._state, self._turn)
                self._events_before, self._entries_before = self.event_count, len(self.entries)
                self._turn = []
            self._turn.append(event)
        self._tell_turn()

    def told_by(self, events: int) -> int:
        """How many entries begin within the first so many events."""
        return bisect_left(self.entries, events, key=lambda entry: entry.start)

    def _tell_turn(self) -> None:
        self.entries[self._entries_before :] = [
            replace(entry, start=entry.start + self._events_before)
            for entry in narrate(self._turn, self._state)
        ]
