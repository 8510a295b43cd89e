"""The terminal game's loop: let the computer play, tell what happened, ask, and save."""

from collections.abc import Mapping
from math import inf
from pathlib import Path

from skirmish import lessons, words
from skirmish.bots.orders import Orders
from skirmish.cli.output import for_the_shell
from skirmish.cli.text import coaching, orders
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.commands import ALIASES, COMMANDS
from skirmish.cli.text.context import GameContext, Prompt
from skirmish.cli.text.terminal import Terminal
from skirmish.errors import SkirmishError
from skirmish.files.settings import load_settings
from skirmish.files.typed.spelling import nearest, quoted
from skirmish.match import AnyMatch
from skirmish.match.orders.giving import TURNS, figures_of
from skirmish.model.decisions import Decision
from skirmish.model.state import State
from skirmish.rules.systems import has_secrets
from skirmish.words.tells import revealed

RECAP = 8  # how many entries a resumed battle opens with
_PAUSE = "Enter plays the round; cancel takes your figures back; run stops pausing. "


def tell_result(state: State, path: Path) -> None:
    """Prints the result of a saved battle that is already over."""
    terminal = Terminal()
    terminal.say(words.result(state), "bold")
    offer_replay(terminal, path)


def offer_replay(terminal: Terminal, path: Path) -> None:
    terminal.path("To watch it again:", f"skirmish replay {for_the_shell(path)}")


class TerminalGame(GameContext):
    def __init__(self, match: AnyMatch, terminal: Terminal | None = None) -> None:
        super().__init__(match, terminal)
        match.orders = lessons.orders_for(match.scenario, Orders(**load_settings().orders))
        # Whose secrets are on the screen. With several players, nobody's until the first hand-over.
        self._viewer = match.humans[0] if len(match.humans) == 1 else None
        self._lesson = lessons.lesson_of(match.scenario)
        self._last_prompted: dict[str, float] = {}  # the round, by side

    def run(self) -> None:
        self._open(self.match.players)
        while decision := self._view(None).decision:
            self._attend_to(decision)
        self._tell_the_end()

    def _attend_to(self, decision: Decision) -> None:
        if self._is_due_a_pause(decision):
            if self._hand_over(decision.side):
                self._pause(decision.side)
            return
        answered = self.match.step()
        self._tell_notices()
        if answered:
            if not self.match.humans:
                self._tell_news()
        elif self._hand_over(decision.side):
            self._ask(decision.side)

    def _open(self, players: Mapping[str, str]) -> None:
        self.display.briefing(self._view(None).state, players)
        self._tell_notices()
        if self.match.humans:
            self.terminal.say("Type a number to answer, or help for all else.")
        for side, news in self.news.items():
            news.skip(self._view(side), but=RECAP)

    def _tell_the_end(self) -> None:
        view = self._view(self._viewer)
        self.terminal.say()
        self._tell_news()
        self.terminal.say()
        self.display.figures(view.state, view.state.figures.values())
        ours = {view.state.side(side).team for side in self.match.humans}
        self.terminal.say(words.result(view.state, ours), "bold")
        if self._lesson:
            coaching.take_leave(self.terminal, self._lesson, view)

    def leave(self) -> None:
        """Saves the battle and says where. It saves first, in case the terminal has been closed."""
        state = self._view(None).state
        lessons.note_if_finished(state)
        path = self.match.close()
        self.terminal.say()
        self._tell_notices()
        if path is None:
            self.terminal.say("You gave no answer, so there is nothing to save.")
        elif self.match.replay().finished:  # a referee may still owe the dice for bleeding
            offer_replay(self.terminal, path)
        else:
            self.terminal.path("Saved. To go on:", f"skirmish play --text {for_the_shell(path)}")

    def _tell_notices(self) -> None:
        while notice := self.match.notice():
            self.terminal.say(notice)

    def _tell_news(self) -> None:
        side = self._viewer if self._viewer in self.news else next(iter(self.news))
        for entry in self.news[side].fresh(self._view(side)):
            # The question describes an unfinished blow, so show one only if it has rolled dice.
            if not entry.under_way or entry.details[1:]:
                self.display.entries([entry], details=entry.under_way)

    def _hand_over(self, side: str) -> bool:
        """Clears the screen between two players, to hide the cards and any face-down aim.

        Returns False if the previous player takes an answer back instead.
        """
        rules = self.match.scenario.rules
        if side != self._viewer and has_secrets(rules):
            if self._viewer is not None:
                self.terminal.wipe()
                # Both may read these: only an entry's details and a blow under way hold secrets.
                news = self.news[self._viewer].settled(self._view(self._viewer))
                self.display.entries(news)
            while typed := self.terminal.ask(
                f"{words.side(side)} to play. Others look away; press Enter. "
            ).lower():
                word = ALIASES.get(typed, typed)
                if word == "quit":
                    raise EOFError
                if word != "undo":
                    self.terminal.say("Press Enter alone to go on, or type undo or quit.")
                elif self._try_undo():
                    return False
        self._viewer = side
        return True

    def _try_undo(self) -> bool:
        """Undoes an answer during a hand-over, and returns whether that was allowed.

        A new hand-over follows, since either player may now be at the keyboard.
        """
        try:
            self.undo(self._viewer)
        except SkirmishError as refusal:
            self.terminal.say(str(refusal))
            return False
        self._viewer = None
        return True

    def _is_due_a_pause(self, decision: Decision) -> bool:
        """Once a round, a side whose figures all have orders gets the chance to change them."""
        seat = self.match.seats.get(decision.side)
        if seat is None or not seat.orders or decision.kind not in TURNS:
            return False
        state = seat.view.state
        all_ordered = seat.orders.keys() >= set(figures_of(state, decision.side))
        return all_ordered and self._last_prompted.get(decision.side, 0) < state.round

    def _pause(self, side: str) -> None:
        prompt = self._prompt(side)
        view = prompt.view
        self.display.field(view.state, view.state.figures[prompt.decision.figure])
        self.terminal.say()
        self._tell_news()
        orders.tell_orders(self, self.match.seats[side])
        while self._view(side) is view and (typed := self.terminal.ask(_PAUSE)):
            if typed.lower() == "run":
                self._last_prompted[side] = inf
                return
            try:
                if not self._command(prompt, typed):
                    self.terminal.say("Your figures have orders: type cancel to answer for them.")
            except SkirmishError as refusal:
                self.terminal.say(str(refusal))

    def _prompt(self, side: str) -> Prompt:
        view = self._view(side)
        decision = view.decision
        assert decision, "the battle waits for this side"
        self._last_prompted[side] = view.state.round
        remark = lessons.remark(self._lesson, view, decision) if self._lesson else None
        return Prompt(view, decision, Choices(view, decision, self.tags), remark)

    def _ask(self, side: str) -> None:
        """Returns once the decision has been answered, undone, or left to an order."""
        prompt, seat = self._prompt(side), self.match.seats[side]
        view, decision = prompt.view, prompt.decision
        if prompt.choices.cells or decision.kind in TURNS:
            figure = view.state.figures[decision.figure]
            self.display.field(view.state, figure, prompt.choices.cells)
        self.terminal.say()
        self._tell_news()
        if seat.orders_ended:
            self.terminal.say(seat.orders_ended, "bold")
        if decision.kind in TURNS:
            orders.tell_orders(self, seat)
        self._show_question(prompt)
        while self._view(side) is view and self.match.waits_for_human:
            if (typed := self._read(prompt)) is None:
                continue
            try:
                self._obey(prompt, typed)
            except SkirmishError as refusal:
                self.terminal.say(str(refusal))

    def _read(self, prompt: Prompt) -> str | None:
        """A game that must attend to other things gives None while no line has come."""
        return self.terminal.ask(f"{self.tags.of[prompt.decision.figure]}> ")

    def _show_question(self, prompt: Prompt) -> None:
        view, decision, choices, remark = prompt
        colour = self.tags.colours[decision.side]
        if choices.submenu:
            self.terminal.say(choices.submenu.question, f"bold {colour}")
            if meaning := choices.shared_meaning():
                self.terminal.say(meaning)
            self.terminal.table(choices.rows())
            self.terminal.say("Type a number or a tag. Enter goes back.", "dim")
            return
        self.terminal.say(words.question(decision, view.state, view.action), f"bold {colour}")
        if at_range := choices.at_range():
            self.terminal.say(at_range)
        if lacking := words.defences_lacking(decision, view.state):
            self.terminal.say(lacking)
        if shown := revealed(view, decision):
            self.terminal.say(shown)
        if choices.listed:
            self.terminal.table(choices.rows())
        if choices.cells and len(choices.listed) != len(choices.cells):
            self.terminal.say("Type any cell marked * as column,row to go there.", "dim")
        if remark:
            coaching.speak(self.terminal, remark, choices)

    def _command(self, prompt: Prompt, typed: str) -> bool:
        """Carries out a command or an order. False if the line is neither."""
        word, _, rest = typed.partition(" ")
        if command := COMMANDS.get(ALIASES.get(word.lower(), word.lower())):
            command.run(self, prompt, rest.strip())
        return command is not None or orders.obey(self, prompt, typed)

    def _obey(self, prompt: Prompt, typed: str) -> None:
        if not typed:
            prompt.choices.submenu = None
            self._show_question(prompt)
        elif self._command(prompt, typed):
            return
        elif submenu := prompt.choices.submenu_for(typed):
            prompt.choices.submenu = submenu
            self._show_question(prompt)
        elif answers := prompt.choices.read(typed):
            self.match.seats[prompt.decision.side].answer(answers, self.narration)
            self.narration = ""
        else:
            labels = map(prompt.choices.label, prompt.choices.listed)
            close = nearest(typed, [*COMMANDS, *orders.NAMES, *labels])
            fix = f"Did you mean {quoted(close)}?" if close else "Type a number, or help."
            raise SkirmishError(f"{quoted(typed)} is no answer or command. {fix}")
