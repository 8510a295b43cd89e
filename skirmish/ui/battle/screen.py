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
from skirmish.match import Match
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Hold
from skirmish.model.state import opening_state
from skirmish.ui.battle import keys
from skirmish.ui.battle.asking import Asking
from skirmish.ui.battle.audience import Audience
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.display import BattleDisplay
from skirmish.ui.battle.hand_over import READY, draw_hand_over
from skirmish.ui.battle.hints import hinted_choice
from skirmish.ui.battle.pause import Pause, spare_notice
from skirmish.ui.battle.question import Question, is_spent
from skirmish.ui.battle.strip import REPORT, Strip, StripCommands, StripStatus
from skirmish.ui.canvas import Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.keyboard import key_of
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.window import centre_pointer

_LOG = logging.getLogger(__name__)
_NOTICED_SECONDS = 0.3
_SPEEDS = (1.0, 2.0, 4.0)
_ABOUT_DICE = (Kind.NUDGE, Kind.EFFECT)


class BattleScreen(Screen):
    """It sits at a match, and all that it shows is from a seat's view."""

    def __init__(self, app: ScreenHost, match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.audience = Audience(match.humans)
        self.display = BattleDisplay(app, opening_state(match.scenario))
        self.display.side, self.display.board.on_click = self.audience.watcher, self._click
        self.asking: Asking | None = None
        self.handing_over: Decision | None = None
        self.coach: Coach | None = None
        self._pause = Pause(app, match)
        commands = StripCommands(
            peek=self.peek,
            hide=self.hide,
            hint=self.hint,
            undo=self.undo,
            skip=self.skip,
            next_speed=self.hasten,
            try_again=self.carry_on,
            open_report=self.report,
        )
        self._strip = Strip(self.display, commands)
        self.halted = self.ended = self._skipping = False
        self._waited = 0.0  # seconds, for the computer's answer
        self._retell()

    @property
    def view(self) -> View:
        """What everyone at the screen may see."""
        return self.match.seats[self.audience.watcher].view

    @property
    def ponders(self) -> bool:
        """Whether the computer has thought for long enough that the screen should say so."""
        return self._waited > _NOTICED_SECONDS

    def shown(self) -> None:
        self.match.orders = Orders(**self.app.settings.orders)
        if not self.match.waits_for_human and (self.asking or self.handing_over):
            self._stop_asking()  # a new standing order covers it
            self.handing_over = None

    def closed(self) -> None:
        """The window may be closing too, so the terminal is told of any trouble."""
        try:
            if (path := self.rescue()) != self.match.path:
                _LOG.warning(spare_notice(path))
        except SkirmishError as error:
            _LOG.warning(error)

    def rescue(self) -> Path | None:
        return self.match.close()

    def back(self) -> None:
        self._pause.open()

    # Time

    def update(self, seconds: float) -> bool:
        if notice := self.match.notice():
            self.app.toast(notice)
        speed = 0 if self._skipping else self.app.settings.animation_speed
        moved = self.display.update(seconds, speed)
        self._skipping &= self.display.playback.holding and not self.match.waits_for_human
        if self.asking or self.handing_over or self.halted or self.ended or self.display.busy:
            return moved
        if (decision := self.view.decision) is None:
            self._end()
        elif not self.match.waits_for_human:
            return self._let_computer_answer(seconds) or moved
        elif is_spent((seat := self.match.seats[decision.side]).view):
            seat.answer([Hold()], chosen=False)
            self._catch_up()
        else:
            self._ask(decision)
        return True

    def _let_computer_answer(self, seconds: float) -> bool:
        pondered = self.ponders
        self._waited += seconds
        try:
            answered = self.match.advance()
        except SkirmishError as error:
            self.halted = True
            answers = {"Try again": self.carry_on, "Leave the battle": self.app.pop}
            self.app.push(Dialog(self.app, "The computer could not answer", str(error), answers))
            return True
        if answered:
            self._catch_up()
        return answered or self.ponders != pondered

    def carry_on(self) -> None:
        self.halted = False

    def _retell(self) -> None:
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
        teams = {scenario.side(side).team for side in self.audience.humans}
        lost = result is not None and teams and result.winner not in teams
        self.app.play_sound("defeat" if lost else "victory")
        if result:
            self.display.headline = words.headline(result, teams)
        self.ended, self.controls.focus = True, REPORT
        if self.coach:
            self.coach.take_leave(self.view)
            self.controls.focus = self.coach.onward[0].id

    def report(self) -> None:

        self.app.navigator.open_report(self.match.replay(), self._pause.save_as, replace=True)

    # Questions

    def _ask(self, decision: Decision) -> None:
        if self.audience.needs_hand_over(decision):
            self._hand_over(decision)
            return
        view, display = self.match.seats[decision.side].view, self.display
        decision = view.decision or decision
        if self.audience.viewer is None:
            view = self.view.asked(decision)
        question = Question(view, decision)
        self.asking = Asking(self.app, question, display.board, self.controls, self._choose)
        if self.coach:
            self.coach.speak(self.asking)
        display.playback.state, display.side = view.state, decision.side
        display.subject, display.dice_in_panel = decision.figure, decision.kind in _ABOUT_DICE
        display.board.watch([*question.mover.cells, *question.places])

    def _hand_over(self, decision: Decision) -> None:
        self.handing_over, self.controls.focus = decision, READY

    def _take_over(self) -> None:
        if decision := self.handing_over:
            self.audience.alone, self.handing_over = decision.side, None
            self._ask(decision)

    def peek(self) -> None:
        if asking := self.asking:
            self._stop_asking()
            self._hand_over(asking.question.decision)

    def hide(self) -> None:
        if asking := self.asking:
            self._stop_asking()
            self._ask(asking.question.decision)

    def _stop_asking(self) -> None:
        """Takes the question off the screen, and with it any secrets that it showed."""
        display = self.display
        self.asking = self.controls.focus = display.marks = display.forecast = None
        self.audience.alone, display.dice_in_panel = None, False
        display.playback.state = self.view.state

    def _choose(self, choice: Choice) -> None:
        if (asking := self.asking) is None:
            return
        decision = asking.question.decision
        self._stop_asking()
        if decision.secret and self.audience.shared:
            centre_pointer(self.app.window)  # left where it clicked, it would give the aim away
        self.match.seats[decision.side].answer(choice.answers, asking.narration)
        self._catch_up()

    def undo(self) -> None:
        if (side := self.undoer) is not None:
            self._stop_asking()
            self.match.seats[side].undo()
            self._retell()

    @property
    def undoer(self) -> str | None:
        return next((side for side, seat in self.match.seats.items() if seat.may_undo), None)

    def hint(self) -> None:
        if (asking := self.asking) is None:
            return
        view = self.match.seats[asking.question.decision.side].view
        choice = hinted_choice(asking.question, view)
        if self.coach and choice not in self.coach.choices:  # a hint must not contradict the lesson
            choice = self.coach.choices[0]
        asking.suggest(choice)

    # Input

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        if self.handing_over or key == "escape":
            return False
        for shortcut, action in (
            (keys.SAVE, self._pause.save),
            (keys.QUICK_SAVE, self._pause.quick_save),
            (keys.OBJECTIVES, self._pause.objectives),
            (keys.SPEED, self.hasten),
        ):
            if self.app.pressed(event, shortcut):
                action()
                return True
        if self.display.handle(event):
            return True
        if key and self.display.busy and not self.app.pressed(event, keys.UNDO):
            self.skip()
            return True
        return bool(key and self.asking and self.asking.key(event, key))

    def hasten(self) -> None:
        settings = self.app.settings
        speed = next((each for each in _SPEEDS if each > settings.animation_speed), _SPEEDS[0])
        self.app.change_settings(replace(settings, animation_speed=speed))

    def skip(self) -> None:
        """To the end of the blow, even if the computer has answers yet to give within it."""
        self.display.skip()
        self._skipping = self.display.playback.holding

    def _click(self, cell: Cell) -> None:
        if self.asking:
            self.asking.click(cell)
        else:
            self.skip()

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        display, asking, note = self.display, self.asking, ("", palette.TEXT)
        if self.handing_over:
            look = display.board.scene.styles[self.handing_over.side]
            draw_hand_over(canvas, self.handing_over, look, self._take_over)
            return
        if asking:
            choice, display.marks, line, ink = asking.look(canvas)
            display.forecast = choice.forecast if choice else asking.question.likeliest
            note = line, ink
        strip = display.draw(canvas, self.back, above=self.coach.HEIGHT if self.coach else 0)
        self._strip.draw(canvas, strip, self._status(), note)
        display.calm = False
        if self.coach:
            self.coach.draw(canvas, display.board, asking)

    def _status(self) -> StripStatus:
        decision = self.view.decision
        return StripStatus(
            asking=self.asking,
            coach=self.coach,
            peeking=self.audience.alone is not None,
            may_undo=self.undoer is not None,
            halted=self.halted,
            waiting_for=decision.side if decision and self.ponders else None,
            verdict=self.view.state.verdict if self.ended else None,
        )
