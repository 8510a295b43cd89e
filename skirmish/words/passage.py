"""Consecutive events that are told as one entry of the log."""

from typing import TypeVar
from zlib import crc32

from skirmish.model.dice import Purpose
from skirmish.model.events import Event, Opening, Rolled
from skirmish.model.state import State

Found = TypeVar("Found", bound=Event)


class Passage:
    def __init__(self, start: int, state: State) -> None:
        self.start = start  # the index of its first event
        self.state = state  # before that event
        self.steps: list[tuple[Event, State]] = []  # each event, with the state before it

    def add(self, event: Event, before: State) -> None:
        self.steps.append((event, before))

    def all(self, kind: type[Found]) -> list[Found]:
        return [event for event, _ in self.steps if isinstance(event, kind)]

    def last(self, kind: type[Found]) -> Found | None:
        found = self.all(kind)
        return found[-1] if found else None

    def has(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event, _ in self.steps)

    def roll(self, purpose: Purpose) -> Rolled | None:
        """The latest roll for this purpose."""
        return next((roll for roll in reversed(self.all(Rolled)) if roll.purpose is purpose), None)

    def one_of(self, choices: tuple[str, ...]) -> str:
        """One of the words, chosen by a hash so that a blow always reads the same."""
        key = " ".join([str(self.state.round), *self.all(Opening)[0].parties])
        return choices[crc32(key.encode(errors="replace")) % len(choices)]
