"""The battle screen: it puts each question to its player, and plays out what follows."""

import logging
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.board import Cell
from skirmish.bots.orders import Orders
from skirmish.draw import palette
from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.lessons import orders_for
from skirmish.match import AnyMatch
from skirmish.model.events import Answered, BlowEnded, Opening
from skirmish.model.state import opening_state
from skirmish.ui.battle import keys
from skirmish.ui.battle.answer_bar import OrderTools, Tool
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.asking import Asker
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.command_post import CommandPost
from skirmish.ui.battle.display import BattleDisplay
from skirmish.ui.battle.hand_over import draw_hand_over
from skirmish.ui.battle.pause import PauseMenu, spare_notice
from skirmish.ui.battle.skip_guard import SkipGuard
from skirmish.ui.battle.strip import HALTED, REPORT, Interval, Strip, StripCommands, StripStatus
from skirmish.ui.canvas import Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.keyboard import key_of
from skirmish.ui.keys import Shortcut
from skirmish.ui.layout import take_bottom
from skirmish.ui.screen import Screen, ScreenHost

_LOG = logging.getLogger(__name__)
_NOTICED_SECONDS = 0.3
_SPEEDS = (1.0, 2.0, 4.0)


class BattleScreen(Screen):
    """Plays a match. Everything that it shows comes from a seat's view, so no secret leaks.

    A subclass may replace `pause`, fill a panel with `foot_height` and `draw_foot`, say what is
    awaited in `interval`, and decide what follows the battle in `onward` or `report`.
    """

    foot_height = 0
    """Of a panel across the foot of the window."""
    assists = True
    """Whether hints and undo are offered."""

    def __init__(self, app: ScreenHost, match: AnyMatch) -> None:
        super().__init__(app)
        self.match = match
        self.display = BattleDisplay(app, opening_state(match.scenario))
        self.asker = Asker(app, match, self.display, self.controls, self._answer)
        self.display.side, self.display.board.on_click = self.asker.privacy.watcher, self._click
        self.pause = PauseMenu(app, match, self.concede)
        self.post = CommandPost(app, match, self.display, self.controls, self._orders_changed)
        self._guard = SkipGuard()
        commands = StripCommands(self.asker.hint, self.undo, self._skip_by_click, self.next_speed)
        self._strip = Strip(self.display, commands)
        self.halted = self.ended = self._skipping = False
        self._waited = 0.0  # seconds, for another's answer
        self.show_from_scratch()
        if not any(isinstance(event, Answered) for event in self.view.events):
            self.display.playback.recite(self.view.events)  # the battle's opening words

    @property
    def view(self) -> View:
        return self.asker.view

    @property
    def picker(self) -> AnswerPicker | None:
        return self.asker.picker

    def shown(self) -> None:
        self._guard.forget()
        self.asker.peek.hide()
        self.match.orders = orders_for(self.match.scenario, Orders(**self.app.settings.orders))
        if self.asker.is_asking and not self.match.waits_for_human:
            self.asker.stop()  # a new standing order covers it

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
            self.pause.open()

    # Time

    @property
    def _mid_blow(self) -> bool:
        """Whether the battle itself waits for an answer in the middle of a blow."""
        marks = [event for event in self.view.action if isinstance(event, Opening | BlowEnded)]
        return bool(marks) and isinstance(marks[-1], Opening)

    @property
    def is_held(self) -> bool:
        """Whether a subclass has something of its own to ask, in `draw_strip`."""
        return False

    @property
    def wait_is_long(self) -> bool:
        """Whether another player has thought for long enough that the screen should say so."""
        return self._waited > _NOTICED_SECONDS

    def update(self, seconds: float) -> bool:
        if notice := self.match.notice():
            self.app.toast(notice)
        speed = 0 if self._skipping else self.app.settings.animation_speed
        self._guard.update(seconds, animating=self.display.busy and speed > 0)
        moved = self.display.update(seconds, speed * self.post.haste)
        moved |= self.asker.peek.update(seconds, self.asker.may_peek)
        moved |= bool(self.picker and self.picker.is_pricing)
        self._skipping &= self._mid_blow and not self.match.waits_for_human
        waiting = self.asker.is_asking or self.post.picker or self.is_held
        if waiting or self.halted or self.ended or self.display.busy:
            return moved
        if (decision := self.view.decision) is None:
            self._end()
        elif not self.match.waits_for_human:
            return self._await_answer(seconds) or moved
        else:
            self.post.tell_why_asked(decision.side)
            self.asker.ask(decision)
        return True

    def _await_answer(self, seconds: float) -> bool:
        was_slow = self.wait_is_long
        self._waited += seconds
        try:
            answered = self.match.advance()
        except SkirmishError as error:
            self.halt(error)
            return True
        if answered:
            self.catch_up()
        return answered or self.wait_is_long != was_slow

    def halt(self, error: SkirmishError) -> None:
        """A bot has failed, or the scenario's events have. The save has all but that answer."""
        self.halted = True
        self.catch_up()
        answers = {"Try again": self._try_again, "Leave the battle": self.app.pop}
        message = f"{error}\n\nThe battle is saved as it stood before this."
        self.app.push(Dialog(self.app, HALTED, message, answers))

    def _try_again(self) -> None:
        self.halted = False

    def show_from_scratch(self) -> None:
        """Shows the battle as it is now, with no animation."""
        view = self.view
        self.display.tell(view.events)
        self.display.show(view.state, view.event_count, view.action)
        self.catch_up()

    def catch_up(self) -> None:
        """Queues for showing whatever has happened since the last call."""
        view, journal, self._waited = self.view, self.display.log.journal, 0
        events = view.events_since(journal.event_count)
        journal.add(events)
        self.display.play(events, view.action)

    def _end(self) -> None:
        result, scenario = self.view.state.verdict, self.match.scenario
        teams = {scenario.side(side).team for side in self.asker.privacy.humans}
        lost = result is not None and teams and result.winner not in teams
        self.app.play_sound("defeat" if lost else "victory")
        if result:
            self.display.headline = words.headline(result, teams)
        self.display.result = words.result(self.view.state, teams)
        self.ended, self.controls.focus = True, self.onward()[0].id
        if coach := self.asker.coach:
            coach.say_farewell(self.view)
            self.controls.focus = coach.onward[0].id

    def onward(self) -> list[Tool]:
        """The buttons once the battle is over. The first takes the focus."""
        return [Tool(REPORT, "Battle report", self.report)]

    def report(self) -> None:
        self.app.navigator.open_report(self.match.replay(), self.pause.saver.save_as, replace=True)

    # Answers and orders

    def _answer(self, side: str, choice: Choice, narration: str) -> None:
        try:
            self.match.seats[side].answer(choice.answers, narration)
        except SkirmishError as error:
            self.halt(error)
        self.catch_up()

    def undo(self) -> None:
        if (side := self._undo_side) is not None:
            self.asker.stop()
            self.match.seats[side].undo()
            self.show_from_scratch()

    @property
    def _undo_side(self) -> str | None:
        return next((side for side, seat in self.match.seats.items() if seat.may_undo), None)

    def concede(self, side: str) -> None:
        self.display.skip()
        self.asker.stop()
        self.post.picker, self.halted = None, False
        self.match.seats[side].concede()
        self.catch_up()

    def _order_tools(self) -> OrderTools:
        """A lesson is played by hand, and a face-down aim is not left on show."""
        asked = self.asker.asked
        secret = asked and asked.secret and self.asker.privacy.shared
        return OrderTools() if self.asker.coach or secret else self.post.tools(asked)

    def _orders_changed(self) -> None:
        """The question is asked afresh, unless an order now answers it."""
        if not self.display.busy:
            self.asker.stop()

    # Input

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        self.asker.peek.notice(event)
        if self._guard.swallows(event):
            self.skip()
            return True
        if key == "escape" and self.picker and self.picker.question.matter and not self.post.picker:
            self.picker.back()
            return True
        if self.asker.handing_over or key == "escape":
            return False
        if key and self.display.playback.speech:
            self._guard.skipped_by(event)
            self.display.playback.end_speech()
            return True
        for shortcut, action in {**self.pause.shortcuts(), keys.SPEED: self.next_speed}.items():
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
        if self.asker.may_peek and self.asker.peek.press(event):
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
            self.asker.peek.hide()
        display, picker, note = self.display, self.picker, ("", palette.TEXT)
        if self.asker.handing_over:
            look = display.board.scene.styles[self.asker.handing_over.side]
            draw_hand_over(canvas, self.asker.handing_over, look, self.asker.take_over)
            return
        if picker:
            choice, display.marks, line, ink = picker.look(canvas)
            display.forecast = choice.forecast if choice else picker.question.likeliest
            note = line, ink
        self.post.point(canvas)
        coach = self.asker.coach
        strip = display.draw(canvas, self.back, coach.HEIGHT if coach else 0, self.foot_height)
        self.post.draw_marks(canvas, self.asker.asked)
        self.draw_strip(canvas, strip, note)
        display.reuse_panels = False
        if coach:
            coach.draw(canvas, display.board, picker)
        self.draw_foot(canvas, take_bottom(canvas.rect, canvas.px(self.foot_height)))

    def draw_strip(self, canvas: Canvas, rect: Rect, note: tuple[str, palette.Colour]) -> None:
        if self.post.picker:
            self.post.draw_strip(canvas, rect)
        else:
            self._strip.draw(canvas, rect, self._status(), note)

    def draw_foot(self, canvas: Canvas, rect: Rect) -> None:
        """Fills the `foot_height`. It is drawn last, so it may also reach over the board."""

    def interval(self) -> Interval | None:
        """What the strip says while nobody here is asked. With None it shows the action."""
        if self.halted:
            again = Tool("try again", "Try again", self._try_again)
            return Interval(HALTED, "The battle is saved as it stands.", (again,))
        if self.wait_is_long and (decision := self.view.decision):
            return Interval(f"Waiting for {words.side(decision.side)}…")
        return None

    def _status(self) -> StripStatus:
        return StripStatus(
            picker=self.picker,
            coach=self.asker.coach,
            may_peek=self.asker.may_peek,
            assists=self.assists,
            may_undo=self._undo_side is not None,
            orders=self._order_tools(),
            interval=self.interval(),
            onward=tuple(self.onward()) if self.ended else (),
        )
