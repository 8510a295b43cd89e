"""The terminal game's loop: let the computer play, tell what happened, ask, and save."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skirmish import lessons, words
from skirmish.bots.driver import Driver
from skirmish.bots.orders import Orders
from skirmish.cli.text import coaching
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.commands import ALIASES, COMMANDS
from skirmish.cli.text.display import Display
from skirmish.cli.text.news import News
from skirmish.cli.text.tags import Tags
from skirmish.cli.text.terminal import Terminal
from skirmish.engine.battle import Battle
from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.files.saves import Autosaver
from skirmish.files.settings import load_settings
from skirmish.files.typed.spelling import nearest, quoted
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Option

RECAP = 8  # how many entries a resumed battle opens with


class Prompt(NamedTuple):
    view: View
    decision: Decision
    choices: Choices
    remark: lessons.Remark | None
    """What the coach says to it, in a lesson."""


def play_text(battle: Battle, players: Sequence[str] | None = None) -> None:
    """Play until the battle ends, or the input does. However it stops, the battle is saved."""
    with suppress(ImportError):
        import readline  # noqa: F401 - it gives `input` its history and line editing

    game = Game(battle, players)
    try:
        game.run()
    except EOFError:
        pass
    finally:
        game.leave()


def tell_result(battle: Battle, path: Path) -> None:
    """For a save of a battle that is over."""
    terminal = Terminal()
    terminal.say(words.result(battle.state), "bold")
    _offer_replay(terminal, path)


def _offer_replay(terminal: Terminal, path: Path) -> None:
    terminal.path("To watch it again:", f"skirmish replay {shlex.quote(str(path))}")


class Game:
    def __init__(self, battle: Battle, players: Sequence[str] | None) -> None:
        orders = Orders(**load_settings().orders)
        self.battle, self.driver = battle, Driver(battle, players, orders)
        self.terminal, self.tags = Terminal(), Tags(battle.scenario)
        self.display = Display(self.terminal, self.tags)
        self.narration = ""  # waits for the next answer
        humans = self.driver.humans
        self.news = {side: News(battle.scenario) for side in humans or (None,)}
        # Whose secrets are on the screen. With several players, nobody's until the first hand-over.
        self._viewer = humans[0] if len(humans) == 1 else None
        self._saver = Autosaver(battle)
        self._saver.wait()  # or a kill just after the first answer could find no file yet
        self._lesson = lessons.lesson_of(battle.scenario)

    def run(self) -> None:
        self.display.briefing(self.battle.state, self.driver.players)
        for notice in self.battle.notices:
            self.terminal.say(notice)
        if self.driver.humans:
            self.terminal.say("Type a number to answer, or help for all else.")
        for side, news in self.news.items():
            news.skip(self.battle.view(side), but=RECAP)
        while decision := self.battle.decision:
            if self.driver.step():
                self._keep()
                if not self.driver.humans:
                    self._tell_news()
            elif self._hand_over(decision.side):
                self._ask(decision)
        self.terminal.say()
        self._tell_news()
        self.terminal.say()
        self.display.figures(self.battle.state, self.battle.state.figures.values())
        self.terminal.say(words.result(self.battle.state), "bold")
        if self._lesson:
            coaching.take_leave(self.terminal, self._lesson, self.battle.view(self._viewer))

    def leave(self) -> None:
        self.terminal.say()
        try:
            path = self._saver.rescue()
        except SkirmishError as error:
            self.terminal.say(str(error))
            return
        if self.battle.result:
            _offer_replay(self.terminal, path)
        else:
            self.terminal.path("Saved. To go on:", f"skirmish play --text {shlex.quote(str(path))}")

    def agrees(self, question: str) -> bool:
        return self.terminal.ask(f"{question} (y/n) ").lower() in ("y", "yes")

    def undo(self, side: str | None) -> None:
        if side is None or not self.battle.can_undo(side):
            raise SkirmishError(words.NO_UNDO)
        self.driver.undo(side)
        self.news[side].skip(self.battle.view(side), but=0)
        self._keep()
        self.terminal.say("Taken back.")

    def _keep(self) -> None:
        self._saver.update()
        self._saver.wait()
        if trouble := self._saver.trouble():
            self.terminal.say(trouble)

    def _tell_news(self) -> None:
        side = self._viewer if self._viewer in self.news else next(iter(self.news))
        for entry in self.news[side].fresh(self.battle.view(side)):
            # A blow under way is in the question; only the dice that it has rolled are news.
            if not entry.under_way or entry.details[1:]:
                self.display.entries([entry], details=entry.under_way)

    def _hand_over(self, side: str) -> bool:
        """Between two players, wipe away the cards and any face-down aim.

        False if the last player takes an answer back instead.
        """
        rules = self.battle.scenario.rules
        if side != self._viewer and "cards" in (rules.initiative, rules.melee):
            if self._viewer is not None:
                self.terminal.wipe()
                # Both may read these: only an entry's details and a blow under way hold secrets.
                news = self.news[self._viewer].settled(self.battle.view(self._viewer))
                self.display.entries(news)
            while typed := self.terminal.ask(
                f"{words.side(side)} to play. Others look away; press Enter. "
            ).lower():
                word = ALIASES.get(typed, typed)
                if word == "quit":
                    raise EOFError
                if word != "undo":
                    self.terminal.say("Press Enter alone to go on, or type undo or quit.")
                elif self._undone():
                    return False
        self._viewer = side
        return True

    def _undone(self) -> bool:
        """At a hand-over. The seat is then handed back, since either player may be in it."""
        try:
            self.undo(self._viewer)
        except SkirmishError as refusal:
            self.terminal.say(str(refusal))
            return False
        self._viewer = None
        return True

    def _ask(self, decision: Decision) -> None:
        """Returns once the decision has been answered, undone, or left to a standing order."""
        view = self.battle.view(decision.side)
        remark = lessons.remark(self._lesson, view, decision) if self._lesson else None
        prompt = Prompt(view, decision, Choices(view, decision, self.tags), remark)
        if prompt.choices.cells or decision.kind in (Kind.ACT, Kind.INTENT):
            figure = view.state.figures[decision.figure]
            self.display.field(view.state, figure, prompt.choices.cells)
        self.terminal.say()
        self._tell_news()
        self._pose(prompt)
        while self.battle.decision is decision and self.driver.waits_for_human:
            try:
                self._obey(prompt, self.terminal.ask(f"{self.tags.of[decision.figure]}> "))
            except SkirmishError as refusal:
                self.terminal.say(str(refusal))

    def _pose(self, prompt: Prompt) -> None:
        view, decision, choices, remark = prompt
        colour = self.tags.colours[decision.side]
        self.terminal.say(words.question(decision, view.state, view.action), f"bold {colour}")
        if lacking := words.defences_lacking(decision, view.state):
            self.terminal.say(lacking)
        if choices.listed:
            self.terminal.table(choices.rows())
        if choices.cells and len(choices.listed) != len(choices.cells):
            self.terminal.say("Type any cell marked * as column,row to go there.", "dim")
        if remark:
            coaching.speak(self.terminal, remark, choices)

    def _obey(self, prompt: Prompt, typed: str) -> None:
        word, _, rest = typed.partition(" ")
        word = ALIASES.get(word.lower(), word.lower())
        if not typed:
            self._pose(prompt)
        elif word in COMMANDS:
            COMMANDS[word].run(self, prompt, rest.strip())
        elif answers := prompt.choices.read(typed):
            self._answer(answers)
        else:
            labels = map(prompt.choices.label, prompt.choices.listed)
            close = nearest(typed, [*COMMANDS, *labels])
            mend = f"Did you mean {quoted(close)}?" if close else "Type a number, or help."
            raise SkirmishError(f"{quoted(typed)} is no answer or command. {mend}")

    def _answer(self, options: list[Option]) -> None:
        for place, option in enumerate(options):
            if reason := self.battle.why_not(option):
                raise SkirmishError(words.refusal(reason))
            self.driver.answer(option, self.narration, chosen=place == 0)
            self.narration = ""
            self._keep()
