"""The log as one side sees it, handed out as it grows."""

from skirmish import words
from skirmish.engine.view import View
from skirmish.model.scenario import Scenario


class News:
    def __init__(self, scenario: Scenario) -> None:
        self.log: list[words.Entry] = []  # of the actions that are complete
        self._journal = words.RunningLog(scenario)
        self._told = 0  # how much of the log has been handed out
        self._told_early: list[words.Entry] = []  # of the action that was then under way

    def fresh(self, view: View) -> list[words.Entry]:
        """The entries not handed out before. A blow under way comes again once it has grown."""
        settled = self.settled(view)
        self._told = len(self.log)
        told, self._told_early = self._told_early, self._journal.entries[self._told :]
        return settled + [entry for entry in self._told_early if entry not in told]

    def settled(self, view: View) -> list[words.Entry]:
        """Those of them that belong to complete actions, without handing them out."""
        journal = self._journal
        journal.add(view.events_since(journal.event_count))
        self.log = journal.entries[: journal.told_by(view.event_count - len(view.action))]
        untold = [entry for entry in self.log[self._told :] if entry not in self._told_early]
        return list(words.fold(untold).values())

    def read_again(self, scenario: Scenario) -> None:
        """For when the action under way has been replaced."""
        self._journal = words.RunningLog(scenario)

    def skip(self, view: View, but: int) -> None:
        """Take all that has happened as told, but the last few entries."""
        self._journal, self._told_early = words.RunningLog(view.state.scenario), []
        self.settled(view)
        self._told = max(0, len(self.log) - but)
