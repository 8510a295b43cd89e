"""The battle screen: it puts each question to its player, and plays out what follows."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.model.decisions import Decision
from skirmish.model.state import opening_state
from skirmish.ui.app import App
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.asking import Asking
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.hand_over import READY, draw_hand_over, hide_pointer
from skirmish.ui.battle.hints import hinted_plan
from skirmish.ui.battle.match import Match
from skirmish.ui.battle.pause import Pause, spare_notice
from skirmish.ui.battle.plans import Plan
from skirmish.ui.battle.question import Question
from skirmish.ui.battle.retained import Retained
from skirmish.ui.battle.seats import Seats
from skirmish.ui.battle.theatre import Theatre, backing
from skirmish.ui.canvas import Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.keys import key_of
from skirmish.ui.layout import take_left, take_top
from skirmish.ui.screen import Screen
from skirmish.ui.widgets import button

REPORT = "Battle report"
_LOG = logging.getLogger(__name__)
_SPEEDS = (1.0, 2.0, 4.0)
_NO_UNDO = "Nothing to undo: it goes back only to the last roll, or another side's answer."


class BattleScreen(Screen):
    """`players` names one for each side, as the driver takes them. All it shows is from a view."""

    def __init__(self, app: App, battle: Battle, players: Sequence[str] | None = None) -> None:
        super().__init__(app)
        self.battle, self.match = battle, Match(battle, players)
        self.seats = Seats(self.match.driver.humans)
        self.theatre = Theatre(app, opening_state(battle.scenario))
        self.theatre.side, self.theatre.board.on_click = self.seats.watcher, self._click
        self.asking: Asking | None = None
        self.handing_over: str | None = None
        self.coach: Coach | None = None
        self._pause, self._bar = Pause(app, battle), Retained()
        self._halted = self._ended = self._skipping = False
        self._retell()
        for notice in battle.notices:
            app.toast(notice)

    def shown(self) -> None:
        self.match.follow(self.app.settings)
        if self.asking and not self.match.waits_for_human:  # a new standing order covers it
            self._stop_asking()

    def closed(self) -> None:
        """The window may be closing too, so the terminal is told of any trouble."""
        try:
            if (path := self.rescue()) != self.match.saver.path:
                _LOG.warning(spare_notice(path))
        except SkirmishError as error:
            _LOG.warning(error)

    def rescue(self) -> Path:
        return self.match.saver.rescue()

    def back(self) -> None:
        self._pause.open(self.match.saver)

    # Time

    def update(self, seconds: float) -> bool:
        if trouble := self.match.saver.trouble():
            self.app.toast(trouble)
        speed = 0 if self._skipping else self.app.settings.animation_speed
        moved = self.theatre.update(seconds, speed)
        self._skipping &= self.theatre.playback.holding and not self.match.waits_for_human
        if self.asking or self.handing_over or self._halted or self._ended or self.theatre.busy:
            return moved
        if self.battle.decision is None:
            self._end()
        elif not self.match.waits_for_human:
            return self._let_computer_answer(seconds) or moved
        elif not self.match.has_spent_figure:
            self._ask(self.battle.decision)
        elif self.match.hold():
            self._catch_up()
        return True

    def _let_computer_answer(self, seconds: float) -> bool:
        pondered = self.match.ponders
        try:
            answered = self.match.think(seconds)
        except SkirmishError as error:
            self._halted = True
            answers = {"Try again": self._carry_on, "Leave the battle": self.app.pop}
            self.app.push(Dialog(self.app, "The computer could not answer", str(error), answers))
            return True
        if answered:
            self._catch_up()
        return answered or self.match.ponders != pondered

    def _carry_on(self) -> None:
        self._halted = False

    def _retell(self) -> None:
        """Shows the battle as it is now, with no animation."""
        view = self.battle.view(self.seats.watcher)
        self.theatre.tell(view.events)
        self.theatre.show(view.state, view.event_count, view.action)
        self._catch_up()

    def _catch_up(self) -> None:
        view, journal = self.battle.view(self.seats.watcher), self.theatre.log.journal
        events = view.events_since(journal.event_count)
        journal.add(events)
        self.theatre.play(events, view.state, view.action)

    def _end(self) -> None:
        result, scenario = self.battle.result, self.battle.scenario
        teams = {scenario.side(side).team for side in self.seats.humans}
        lost = result is not None and teams and result.winner not in teams
        self.app.play_sound("defeat" if lost else "victory")
        if result:
            self.theatre.headline = words.headline(result, teams)
        self._ended, self.controls.focus = True, REPORT
        if self.coach:
            self.coach.take_leave(self.battle.view(self.seats.watcher))
            self.controls.focus = next(iter(self.coach.onward))

    def _report(self) -> None:
        from skirmish.ui.report import ReportScreen  # it builds on this package

        self.app.replace(ReportScreen(self.app, self.battle))

    # Questions

    def _ask(self, decision: Decision) -> None:
        public = self.theatre.state
        if self.seats.needs_hand_over(decision, public):
            self.handing_over, self.controls.focus = decision.side, READY
            return
        view, theatre = self.battle.view(self.seats.viewer(decision, public)), self.theatre
        question = Question(view, decision)
        self.asking = Asking(self.app, question, theatre.board, self.controls, self._choose)
        if self.coach:
            self.coach.speak(self.asking)
        theatre.playback.state, theatre.side = view.state, decision.side
        theatre.subject = decision.figure
        theatre.board.watch([*question.mover.cells, *question.places])

    def _take_over(self) -> None:
        if self.handing_over and self.battle.decision:
            self.seats.hand_to(self.handing_over)
            self.handing_over = None
            self._ask(self.battle.decision)

    def _stop_asking(self) -> None:
        """Takes the question off the screen, and with it any secrets that it showed."""
        theatre = self.theatre
        self.asking = self.controls.focus = theatre.marks = theatre.forecast = None
        theatre.playback.state = self.battle.view(self.seats.watcher).state

    def _choose(self, plan: Plan) -> None:
        if (asking := self.asking) is None:
            return
        decision = asking.question.decision
        self._stop_asking()
        self.seats.answered(decision, asking.question.state)
        if decision.secret and self.seats.shared:
            hide_pointer(self.app.surface)
        self.match.carry_out(plan.answers, asking.narration)
        self._catch_up()

    def _undo(self) -> None:
        if (side := self._undoer()) is not None:
            self._stop_asking()
            self.match.undo(side)
            self._retell()

    def _undoer(self) -> str | None:
        return next(filter(self.match.can_undo, self.seats.humans), None)

    def _hint(self, asking: Asking) -> None:
        view = self.battle.view(asking.question.decision.side)
        plan = hinted_plan(asking.question, view)
        if self.coach and plan not in self.coach.plans:  # a hint must not contradict the lesson
            plan = self.coach.plans[0]
        asking.suggest(plan)

    # Input

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        if self.handing_over or key == "escape":
            return False
        for shortcut, action in (
            (keys.SAVE, self._pause.save),
            (keys.QUICK_SAVE, self._pause.quick_save),
            (keys.OBJECTIVES, self._pause.objectives),
            (keys.SPEED, self._hasten),
        ):
            if self.app.pressed(event, shortcut):
                action()
                return True
        if self.theatre.handle(event):
            return True
        if key and self.theatre.busy and not self.app.pressed(event, keys.UNDO):
            self._skip()
            return True
        return bool(key and self.asking and self.asking.key(event, key))

    def _hasten(self) -> None:
        settings = self.app.settings
        speed = next((each for each in _SPEEDS if each > settings.animation_speed), _SPEEDS[0])
        self.app.change_settings(replace(settings, animation_speed=speed))

    def _skip(self) -> None:
        """To the end of the blow, even if the computer has answers yet to give within it."""
        self.theatre.skip()
        self._skipping = self.theatre.playback.holding

    def _click(self, cell: Cell) -> None:
        if self.asking:
            self.asking.click(cell)
        else:
            self._skip()

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        theatre = self.theatre
        if self.handing_over:
            look = theatre.board.scene.styles[self.handing_over]
            draw_hand_over(canvas, self.handing_over, look, self._take_over)
            return
        if asking := self.asking:
            plan, theatre.marks, note, ink = asking.look(canvas)
            theatre.forecast = plan.forecast if plan else asking.question.likeliest
            paint = partial(self._draw_question, canvas, asking, note, ink)
            shows: object = (asking, asking.hinted, asking.narration, note)
        else:
            paint = partial(self._draw_interval, canvas)
            shows = (self.match.ponders, self._ended, self._halted, self._undoer())
        strip = theatre.draw(canvas, self.back, above=self.coach.HEIGHT if self.coach else 0)
        self._bar.draw(canvas, strip, lambda: paint(backing(canvas, strip)), shows, theatre.calm)
        theatre.calm = False
        if self.coach:
            self.coach.draw(canvas, theatre.board, asking)

    def _undo_tool(self) -> Tool:
        return Tool("Undo", self._undo, keys.UNDO, "" if self._undoer() else _NO_UNDO)

    def _draw_question(
        self, canvas: Canvas, asking: Asking, note: str, ink: palette.Colour, area: Rect
    ) -> None:
        question = asking.question
        tools = [Tool("More", asking.more, keys.MORE)] if question.rare else []
        if asking.may_narrate:
            tools.append(
                Tool("Narrated" if asking.narration else "Narrate", asking.narrate, keys.NARRATE)
            )
        tools += [Tool("Hint", partial(self._hint, asking), keys.HINT), self._undo_tool()]
        top = take_top(area, canvas.px(65))
        # The answers are offered first, so that Tab reaches them first.
        answer_bar.draw_answers(canvas, area, question, asking.hinted, self._choose)
        look = self.theatre.board.scene.styles[question.decision.side]
        answer_bar.draw_heading(
            canvas, top, question.title, look, tools, answer_bar.topic_of(question)
        )
        answer_bar.draw_note(canvas, top, note, ink)

    def _draw_interval(self, canvas: Canvas, area: Rect) -> None:
        decision = self.battle.decision
        if self._ended and (result := self.battle.result):
            answer_bar.draw_heading(canvas, area, words.headline(result), None, [])
            answer_bar.draw_note(canvas, area, words.result(self.theatre.state))
            if self.coach:
                self.coach.draw_onward(canvas, area, {REPORT: self._report})
                return
            label, press, note = REPORT, self._report, ""
        elif self._halted:
            answer_bar.draw_heading(canvas, area, "The computer could not answer", None, [])
            label, press, note = "Try again", self._carry_on, "The battle is saved as it stands."
        else:
            thinker = decision.side if decision and self.match.ponders else None
            title = f"{words.side(thinker)} is thinking…" if thinker else "The battle goes on…"
            speed = Tool(f"Speed ×{self.app.settings.animation_speed:g}", self._hasten, keys.SPEED)
            answer_bar.draw_heading(canvas, area, title, None, [speed, self._undo_tool()])
            label, press = "Skip", self._skip
            note = "Any key, or a click on the board, skips ahead."
        if note:
            answer_bar.draw_note(canvas, area, note, palette.MUTED)
        rect = take_left(area, canvas.px(190))
        button(canvas, rect, label, press, look="primary" if self._ended else "plain")
