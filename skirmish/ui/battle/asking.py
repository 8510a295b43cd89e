"""Puts a question on the battle screen and takes it off again, keeping each side's secrets."""

from collections.abc import Callable

from skirmish.engine.view import View
from skirmish.match import AnyMatch
from skirmish.model.decisions import Decision, Kind
from skirmish.model.state import State
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.display import BattleDisplay
from skirmish.ui.battle.hand_over import READY
from skirmish.ui.battle.hints import hinted_choice
from skirmish.ui.battle.peeking import HINT, Peek
from skirmish.ui.battle.pointing import needed_for
from skirmish.ui.battle.privacy import ScreenPrivacy, hides_cards
from skirmish.ui.battle.question import Question
from skirmish.ui.canvas import ControlId
from skirmish.ui.controls import Controls
from skirmish.ui.screen import ScreenHost
from skirmish.ui.window import centre_pointer

_ABOUT_DICE = (Kind.NUDGE, Kind.EFFECT)


class Asker:
    """`answered` gets the side, its choice and its narration, once the question is off the screen.

    So a second click finds nothing to answer, however long the first takes to have its effect.
    """

    def __init__(
        self,
        app: ScreenHost,
        match: AnyMatch,
        display: BattleDisplay,
        controls: Controls,
        answered: Callable[[str, Choice, str], None],
    ) -> None:
        self._app, self._match, self._display = app, match, display
        self._controls, self._answered = controls, answered
        self.privacy = ScreenPrivacy(match.humans)
        self.peek = Peek(app, controls, self._show_cards)
        self.picker: AnswerPicker | None = None
        self.handing_over: Decision | None = None
        self.coach: Coach | None = None
        self._shown_to_all: State | None = None  # to come back to, while a question is up

    @property
    def view(self) -> View:
        """What everyone at the screen may see."""
        return self._match.seats[self.privacy.watcher].view

    @property
    def asked(self) -> Decision | None:
        return self.picker.question.decision if self.picker else None

    @property
    def is_asking(self) -> bool:
        return bool(self.picker or self.handing_over)

    @property
    def may_peek(self) -> bool:
        asked = self.asked
        if asked is None or asked.secret or not self.privacy.shared:
            return False
        return hides_cards(self.view.state, asked.side)

    def ask(self, decision: Decision) -> None:
        """A face-down choice at a shared screen waits for `take_over`."""
        if self.privacy.needs_hand_over(decision):
            self.handing_over, self._controls.focus = decision, READY
            return
        question, display = self.question(decision), self._display
        self.picker = AnswerPicker(self._app, question, display.board, self._controls, self._choose)
        if self.coach:
            self.coach.speak(self.picker)
        self._shown_to_all = self.view.state
        display.playback.state, display.side = question.state, decision.side
        display.subject, display.dice_in_panel = decision.figure, decision.kind in _ABOUT_DICE
        display.board.settle_on(needed_for(question), question.places)

    def question(self, decision: Decision) -> Question:
        """With the asked side's secrets only if the screen is its alone."""
        view = self._match.seats[decision.side].view
        decision = view.decision or decision
        return Question(view if self.privacy.viewer else self.view.asked(decision), decision)

    def take_over(self) -> None:
        if decision := self.handing_over:
            self.privacy.private_to, self.handing_over = decision.side, None
            self.ask(decision)

    def stop(self) -> None:
        """Takes the question off the screen, and with it any secrets that it showed."""
        display = self._display
        self.picker = self.handing_over = self._controls.focus = None
        display.marks = display.forecast = None
        self.privacy.private_to, display.dice_in_panel = None, False
        if self._shown_to_all:
            display.playback.state, self._shown_to_all = self._shown_to_all, None
        self.peek.hide()

    def hint(self) -> None:
        if (picker := self.picker) is None:
            return
        view = self._match.seats[picker.question.decision.side].view
        choice = hinted_choice(picker.turn, view)
        if self.coach and choice not in self.coach.choices:  # a hint must not contradict the lesson
            choice = self.coach.choices[0]
        picker.suggest(choice)

    def _choose(self, choice: Choice) -> None:
        if (picker := self.picker) is None:
            return
        decision = picker.question.decision
        self.stop()
        if decision.secret and self.privacy.shared:
            centre_pointer(self._app.window)  # left where it clicked, it would give the aim away
        self._answered(decision.side, choice, picker.narration)

    def _show_cards(self, held: ControlId | None) -> None:
        if picker := self.picker:
            decision, focus = picker.question.decision, self._controls.focus
            self.privacy.private_to = decision.side if held else None
            picker.reword(self.question(decision))
            self._display.playback.state = picker.question.state
            if held == HINT:
                self.hint()
                self._controls.focus = focus  # on the hinted answer, it would outlast the peek
