"""What the terminal game's loop and its typed commands both work with."""

from typing import NamedTuple

from skirmish import lessons
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.display import Display
from skirmish.cli.text.news import News
from skirmish.cli.text.tags import Tags
from skirmish.cli.text.terminal import Terminal
from skirmish.engine.view import View
from skirmish.match import AnyMatch
from skirmish.model.decisions import Decision


class Prompt(NamedTuple):
    """The question that the player is being asked."""

    view: View
    decision: Decision
    choices: Choices
    remark: lessons.Remark | None
    """The coach's comment on this question, in a lesson."""


class GameContext:
    """A match and the terminal that shows it."""

    def __init__(self, match: AnyMatch, terminal: Terminal | None = None) -> None:
        self.match = match
        self.terminal, self.tags = terminal or Terminal(), Tags(match.seats[None].view.state)
        self.display = Display(self.terminal, self.tags)
        self.narration = ""  # a line from `say`, to be logged with the next answer
        self.news = {side: News(match.scenario) for side in match.humans or (None,)}

    def _view(self, side: str | None) -> View:
        view = self.match.seats[side].view
        self.tags.cover(view.state)
        return view

    def agrees(self, question: str) -> bool:
        return self.terminal.ask(f"{question} (y/n) ").lower() in ("y", "yes")

    def undo(self, side: str | None) -> None:
        self.match.seats[side].undo()
        self.news[side].skip(self._view(side), but=0)
        self.terminal.say("Taken back.")
