"""The battle screen: it puts each question to its player, and plays out what follows."""

import logging
from pathlib import Path

import pygame
from msgspec.structs import replace

from skirmish import words
from skirmish.board import Cell
from skirmish.bots.orders import Orders
from skirmish.draw import palette
from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.lessons import orders_for
from skirmish.match import AnyMatch
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Answered, BlowEnded, Opening
from skirmish.model.state import opening_state
from skirmish.ui.battle import keys
from skirmish.ui.battle.answer_bar import OrderTools
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.command_post import CommandPost
from skirmish.ui.battle.display import BattleDisplay
from skirmish.ui.battle.hand_over import READY, draw_hand_over
from skirmish.ui.battle.hints import hinted_choice
from skirmish.ui.battle.pause import PauseMenu, spare_notice
from skirmish.ui.battle.peeking import HINT, Peek
from skirmish.ui.battle.pointing import needed_for
from skirmish.ui.battle.privacy import ScreenPrivacy, hides_cards
from skirmish.ui.battle.question import Question
from skirmish.ui.battle.skip_guard import SkipGuard
from skirmish.ui.battle.strip import HALTED, REPORT, Strip, StripCommands, StripStatus
from skirmish.ui.canvas import Canvas, ControlId
from skirmish.ui.dialogs import Dialog
from skirmish.ui.keyboard import key_of
from skirmish.ui.keys import Shortcut
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.window import centre_pointer

_LOG = logging.getLogger(__name__)
_NOTICED_SECONDS = 0.3
_SPEEDS = (1.0, 2.0, 4.0)
_ABOUT_DICE = (Kind.NUDGE, Kind.EFFECT)


class BattleScreen(Screen):
    """Plays a match. Everything that it shows comes from a seat's view, so no secret leaks."""

    def __init__(self, app: ScreenHost, match: AnyMatch) -> None:
        super().__init__(app)
        self.match = match
        self.privacy = ScreenPrivacy(match.humans)
        self.display = BattleDisplay(app, opening_state(match.scenario))
        self.display.side, self.display.board.on_click = self.privacy.watcher, self._click
        self.picker: AnswerPicker | None = None
        self.handing_over: Decision | None = None
        self.coach: Coach | None = None
        self._pause = PauseMenu(app, match, self._concede)
        self.post = CommandPost(app, match, self.display, self.controls, self._orders_changed)
        self._peek, self._guard = Peek(app, self.controls, self._show_cards), SkipGuard()
        commands = StripCommands(
            hint=self.hint,
            undo=self.undo,
            skip=self._skip_by_click,
            next_speed=self.next_speed,
            try_again=self.try_again,
            open_report=self.report,
        )
        self._strip = Strip(self.display, commands)
        self.halted = self.ended = self._skipping = False
        self._waited = 0.0  # seconds, for the computer's answer
        self._show_from_scratch()
        if not any(isinstance(event, Answered) for event in self.view.events):
            self.display.playback.recite(self.view.events)  # the battle's opening words

    @property
    def view(self) -> View:
        """What everyone at the screen may see."""
        return self.match.seats[self.privacy.watcher].view

    @property
    def computer_is_slow(self) -> bool:
        """Whether the computer has thought for long enough that the screen should say so."""
        return self._waited > _NOTICED_SECONDS

    def shown(self) -> None:
        self._guard.forget()
        self._peek.hide()
        self.match.orders = orders_for(self.match.scenario, Orders(**self.app.settings.orders))
        if not self.match.waits_for_human and (self.picker or self.handing_over):
            self._stop_asking()  # a new standing order covers it
            self.handing_over = None

    def closed(self) -> None:
        """Saves the battle. The window may be closing too, so trouble is logged, not shown."""
        try:
            if (path := self.rescue()) != self.match.path:
                _LOG.warning(spare_notice(path))
        except SkirmishError as error:
            _LOG.warning(error)

    def rescue(self) -> Path | None:
        return self.match.close()

    def back(self) -> None:
        if self.post.picker:
            self.post.close()
        else:
            self._pause.open()

    # Time

    @property
    def _mid_blow(self) -> bool:
        """Whether the battle itself waits for an answer in the middle of a blow."""
        marks = [event for event in self.view.action if isinstance(event, Opening | BlowEnded)]
        return bool(marks) and isinstance(marks[-1], Opening)

    def update(self, seconds: float) -> bool:
        if notice := self.match.notice():
            self.app.toast(notice)
        speed = 0 if self._skipping else self.app.settings.animation_speed
        self._guard.update(seconds, animating=self.display.busy and speed > 0)
        moved = self.display.update(seconds, speed * self.post.haste)
        moved |= self._peek.update(seconds, self._may_peek)
        moved |= bool(self.picker and self.picker.is_pricing)
        self._skipping &= self._mid_blow and not self.match.waits_for_human
        waiting = self.picker or self.post.picker or self.handing_over
        if waiting or self.halted or self.ended or self.display.busy:
            return moved
        if (decision := self.view.decision) is None:
            self._end()
        elif not self.match.waits_for_human:
            return self._let_computer_answer(seconds) or moved
        else:
            self._ask(decision)
        return True

    def _let_computer_answer(self, seconds: float) -> bool:
        was_slow = self.computer_is_slow
        self._waited += seconds
        try:
            answered = self.match.advance()
        except SkirmishError as error:
            self._halt(error)
            return True
        if answered:
            self._catch_up()
        return answered or self.computer_is_slow != was_slow

    def _halt(self, error: SkirmishError) -> None:
        """A bot has failed, or the scenario's events have. The save has all but that answer."""
        self.halted = True
        self._catch_up()
        answers = {"Try again": self.try_again, "Leave the battle": self.app.pop}
        message = f"{error}\n\nThe battle is saved as it stood before this."
        self.app.push(Dialog(self.app, HALTED, message, answers))

    def try_again(self) -> None:
        self.halted = False

    def _show_from_scratch(self) -> None:
        """Shows the battle as it is now, with no animation."""
        view = self.view
        self.display.tell(view.events)
        self.display.show(view.state, view.event_count, view.action)
        self._catch_up()

    def _catch_up(self) -> None:
        view, journal, self._waited = self.view, self.display.log.journal, 0
        events = view.events_since(journal.event_count)
        journal.add(events)
        self.display.play(events, view.action)

    def _end(self) -> None:
        result, scenario = self.view.state.verdict, self.match.scenario
        teams = {scenario.side(side).team for side in self.privacy.humans}
        lost = result is not None and teams and result.winner not in teams
        self.app.play_sound("defeat" if lost else "victory")
        if result:
            self.display.headline = words.headline(result, teams)
        self.ended, self.controls.focus = True, REPORT
        if self.coach:
            self.coach.say_farewell(self.view)
            self.controls.focus = self.coach.onward[0].id

    def report(self) -> None:

        self.app.navigator.open_report(self.match.replay(), self._pause.save_as, replace=True)

    # Questions

    def _ask(self, decision: Decision) -> None:
        if self.privacy.needs_hand_over(decision):
            self._hand_over(decision)
            return
        question, display = self._question(decision), self.display
        self.post.tell_why_asked(decision.side)
        self.picker = AnswerPicker(self.app, question, display.board, self.controls, self._choose)
        if self.coach:
            self.coach.speak(self.picker)
        display.playback.state, display.side = question.state, decision.side
        display.subject, display.dice_in_panel = decision.figure, decision.kind in _ABOUT_DICE
        display.board.settle_on(needed_for(question), question.places)

    def _question(self, decision: Decision) -> Question:
        """With the asked side's secrets only if the screen is its alone."""
        view = self.match.seats[decision.side].view
        decision = view.decision or decision
        return Question(view if self.privacy.viewer else self.view.asked(decision), decision)

    def _hand_over(self, decision: Decision) -> None:
        self.handing_over, self.controls.focus = decision, READY

    def _take_over(self) -> None:
        if decision := self.handing_over:
            self.privacy.private_to, self.handing_over = decision.side, None
            self._ask(decision)

    def _stop_asking(self) -> None:
        """Takes the question off the screen, and with it any secrets that it showed."""
        display = self.display
        self.picker = self.controls.focus = display.marks = display.forecast = None
        self.privacy.private_to, display.dice_in_panel = None, False
        display.playback.state = self.view.state
        self._peek.hide()

    def _choose(self, choice: Choice) -> None:
        if (picker := self.picker) is None:
            return
        decision = picker.question.decision
        self._stop_asking()
        if decision.secret and self.privacy.shared:
            centre_pointer(self.app.window)  # left where it clicked, it would give the aim away
        try:
            self.match.seats[decision.side].answer(choice.answers, picker.narration)
        except SkirmishError as error:
            self._halt(error)
        self._catch_up()

    def undo(self) -> None:
        if (side := self.undo_side) is not None:
            self._stop_asking()
            self.match.seats[side].undo()
            self._show_from_scratch()

    def _concede(self, side: str) -> None:
        self.display.skip()
        self._stop_asking()
        self.handing_over, self.post.picker, self.halted = None, None, False
        self.match.seats[side].concede()
        self._catch_up()

    @property
    def undo_side(self) -> str | None:
        return next((side for side, seat in self.match.seats.items() if seat.may_undo), None)

    def hint(self) -> None:
        if (picker := self.picker) is None:
            return
        view = self.match.seats[picker.question.decision.side].view
        choice = hinted_choice(picker.turn, view)
        if self.coach and choice not in self.coach.choices:  # a hint must not contradict the lesson
            choice = self.coach.choices[0]
        picker.suggest(choice)

    # Orders

    @property
    def _asked(self) -> Decision | None:
        return self.picker.question.decision if self.picker else None

    def _order_tools(self) -> OrderTools:
        """A lesson is played by hand, and a face-down aim is not left on show."""
        asked = self._asked
        secret = asked and asked.secret and self.privacy.shared
        return OrderTools() if self.coach or secret else self.post.tools(asked)

    def _orders_changed(self) -> None:
        """The question is asked afresh, unless an order now answers it."""
        if not self.display.busy:
            self._stop_asking()

    # Peeking

    @property
    def _may_peek(self) -> bool:
        asked = self._asked
        if asked is None or asked.secret or not self.privacy.shared:
            return False
        return hides_cards(self.view.state, asked.side)

    def _show_cards(self, held: ControlId | None) -> None:
        if picker := self.picker:
            decision, focus = picker.question.decision, self.controls.focus
            self.privacy.private_to = decision.side if held else None
            picker.reword(self._question(decision))
            self.display.playback.state = picker.question.state
            if held == HINT:
                self.hint()
                self.controls.focus = focus  # on the hinted answer, it would outlast the peek

    # Input

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        self._peek.notice(event)
        if self._guard.swallows(event):
            self.skip()
            return True
        if key == "escape" and self.picker and self.picker.question.matter and not self.post.picker:
            self.picker.back()
            return True
        if self.handing_over or key == "escape":
            return False
        if key and self.display.playback.speech:
            self._guard.skipped_by(event)
            self.display.playback.end_speech()
            return True
        for shortcut, action in (
            (keys.SAVE, self._pause.save),
            (keys.QUICK_SAVE, self._pause.quick_save),
            (keys.OBJECTIVES, self._pause.objectives),
            (keys.SPEED, self.next_speed),
        ):
            if self.app.pressed(event, shortcut):
                action()
                return True
        if ordering := self.post.picker:
            return ordering.handle(event) or self.display.handle(event)
        return self.display.handle(event) or bool(key and self._key(event, key))

    def _key(self, event: pygame.Event, key: str) -> bool:
        take_back, give = self._order_tools()
        for tool in (*take_back, *give):
            if isinstance(tool.key, Shortcut) and self.app.pressed(event, tool.key):
                self._guard.spend(event)
                tool.press()
                return True
        if self.display.busy and not self.app.pressed(event, keys.UNDO):
            self._guard.skipped_by(event)
            self.skip()
            return True
        if self._may_peek and self._peek.press(event):
            self._guard.spend(event)  # or, still held, it would show the next player's cards
            return True
        return bool(self.picker and self.picker.key(event, key))

    def next_speed(self) -> None:
        settings = self.app.settings
        speed = next((each for each in _SPEEDS if each > settings.animation_speed), _SPEEDS[0])
        self.app.change_settings(replace(settings, animation_speed=speed))

    def skip(self) -> None:
        """Skips to the end of the blow, even if the computer has yet to answer within it."""
        self.display.skip()
        self._skipping = self._mid_blow

    def _skip_by_click(self) -> None:
        self._guard.skipped_by_click()
        self.skip()

    def _click(self, cell: Cell) -> None:
        if self.picker and not self._guard.swallows_click:
            self.picker.click(cell)
        else:
            self._skip_by_click()

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if self.app.screen is not self:  # a dialog would take the release of the key
            self._peek.hide()
        display, picker, note = self.display, self.picker, ("", palette.TEXT)
        if self.handing_over:
            look = display.board.scene.styles[self.handing_over.side]
            draw_hand_over(canvas, self.handing_over, look, self._take_over)
            return
        if picker:
            choice, display.marks, line, ink = picker.look(canvas)
            display.forecast = choice.forecast if choice else picker.question.likeliest
            note = line, ink
        self.post.point(canvas)
        strip = display.draw(canvas, self.back, above=self.coach.HEIGHT if self.coach else 0)
        self.post.draw_marks(canvas, self._asked)
        if self.post.picker:
            self.post.draw_strip(canvas, strip)
        else:
            self._strip.draw(canvas, strip, self._status(), note)
        display.reuse_panels = False
        if self.coach:
            self.coach.draw(canvas, display.board, picker)

    def _status(self) -> StripStatus:
        decision = self.view.decision
        return StripStatus(
            picker=self.picker,
            coach=self.coach,
            may_peek=self._may_peek,
            may_undo=self.undo_side is not None,
            orders=self._order_tools(),
            halted=self.halted,
            waiting_for=decision.side if decision and self.computer_is_slow else None,
            verdict=self.view.state.verdict if self.ended else None,
        )
