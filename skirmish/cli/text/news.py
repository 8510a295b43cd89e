"""The log as one side sees it, handed out as it grows."""

from skirmish import words
from skirmish.engine.view import View
from skirmish.model.apply import apply_all
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state


class News:
    def __init__(self, scenario: Scenario) -> None:
        self.log: list[words.Entry] = []  # of the actions that are complete
        self._opening = self._state = opening_state(scenario)
        self._read = 0  # the events of those actions, which have led to `_state`
        self._told = 0  # how much of the log has been handed out
        self._told_early: list[words.Entry] = []  # of the action that was then under way

    def fresh(self, view: View) -> list[words.Entry]:
        """The entries not handed out before. A blow under way comes again once it has grown."""
        settled = self.settled(view)
        told, self._told_early = self._told_early, words.narrate(view.action, self._state)
        self._told = len(self.log)
        return settled + [entry for entry in self._told_early if entry not in told]

    def settled(self, view: View) -> list[words.Entry]:
        """Those of them that belong to complete actions, without handing them out."""
        done = view.event_count - len(view.action)
        events = view.events_since(self._read)[: done - self._read]
        self.log += words.narrate(events, self._state)
        self._state, self._read = apply_all(self._state, events), done
        return [entry for entry in self.log[self._told :] if entry not in self._told_early]

    def skip(self, view: View, but: int) -> None:
        """Take all that has happened as told, but the last few entries."""
        self._state, self._read, self._told_early, self.log = self._opening, 0, [], []
        self.settled(view)
        self._told = max(0, len(self.log) - but)
