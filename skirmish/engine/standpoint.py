"""Where a saved battle stands, as all can see it, for working out what may come next."""

from functools import cached_property
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.engine.secrets import record_seen_by
from skirmish.engine.view import View
from skirmish.model.apply import apply_all
from skirmish.model.record import Action, Record
from skirmish.model.state import State, opening_state


class Standpoint(Struct, frozen=True, dict=True):
    """It keeps only what has passed the gate, so nothing that follows from it can leak a secret."""

    seen: Record

    @classmethod
    def of(cls, record: Record, at: int | None = None) -> Self:
        """At the record's end, or after its first `at` actions."""
        if at is not None:
            record = replace(record, actions=record.actions[:at], pending=Action((), 0))
        return cls(record_seen_by(None, record))

    @property
    def state(self) -> State:
        return self._view.state

    def imagine(self, seed: int) -> Battle:
        """A battle from here, with the hidden cards, a face-down aim and the dice drawn afresh."""
        battle = self._view.imagine(Random(seed))
        assert isinstance(battle, Battle), "the view was given `Battle.at`"
        return battle

    @cached_property
    def _view(self) -> View:
        history = [event for action in self.seen.actions for event in action.events]
        start, action = apply_all(opening_state(self.seen.scenario), history), self.seen.pending
        now = apply_all(start, action.events)
        return View(None, now, None, history, start, action.events, Battle.at)
