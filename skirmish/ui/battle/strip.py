"""What fills the strip under the board: a question, a blow, the result, or a wait."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette
from skirmish.draw.palette import Colour
from skirmish.model.state import Verdict
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.display import BattleDisplay, flat_panel
from skirmish.ui.battle.panel_cache import PanelCache
from skirmish.ui.battle.privacy import hides_cards
from skirmish.ui.battle.tray import draw_tray
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.layout import take_left
from skirmish.ui.widgets import button

REPORT = "report"  # the button's id
_BUTTON = 190
_NO_HINT = "Peek first: a hint would tell the others something of your lower cards."
_PEEK = "See your lower cards, and the exact odds of a charge, while the others look away."
_SKIP = "Any key, or a click on the board, skips ahead."


class StripCommands(NamedTuple):
    """What the strip's buttons do."""

    peek: Callback
    hide: Callback
    hint: Callback
    undo: Callback
    skip: Callback
    next_speed: Callback
    try_again: Callback
    open_report: Callback


class StripStatus(NamedTuple):
    """What the battle screen is doing in this frame."""

    picker: AnswerPicker | None
    coach: Coach | None
    peeking: bool
    may_undo: bool
    halted: bool
    """Whether the computer failed to answer."""
    waiting_for: str | None
    """The side of a computer player that is slow to answer."""
    verdict: Verdict | None
    """Set once the battle is over and its last animation has ended."""


class Strip:
    def __init__(self, display: BattleDisplay, commands: StripCommands) -> None:
        self._display, self._commands, self._cache = display, commands, PanelCache()

    def draw(
        self, canvas: Canvas, rect: Rect, status: StripStatus, note: tuple[str, Colour]
    ) -> None:
        display = self._display
        if picker := status.picker:
            paint = partial(self._draw_question, canvas, status, picker, note)
            shows: object = (status, picker.hinted, picker.narration, note)
        elif (blow := display.blow) and not (status.halted or status.waiting_for):
            flat_panel(canvas, rect)
            tools = self._pace_tools(canvas, status)
            draw_tray(canvas, rect, blow, partial(answer_bar.draw_tools, canvas, tools))
            return
        else:
            paint, shows = partial(self._draw_interval, canvas, status), status
        self._cache.draw(
            canvas, rect, lambda: paint(flat_panel(canvas, rect)), shows, display.reuse_panels
        )

    def _draw_question(
        self,
        canvas: Canvas,
        status: StripStatus,
        picker: AnswerPicker,
        note: tuple[str, Colour],
        area: Rect,
    ) -> None:
        commands, question = self._commands, picker.question
        side = question.decision.side
        hidden = hides_cards(question.state, side)
        tools = [Tool(answer_bar.MORE, "More", picker.more, keys.MORE)] if question.rare else []
        if picker.may_narrate:
            label = "Narrated" if picker.narration else "Narrate"
            tools.append(Tool("narrate", label, picker.narrate, keys.NARRATE))
        if hidden:
            tools.append(Tool("peek", "Peek", commands.peek, keys.PEEK, tip=_PEEK))
        elif status.peeking and not question.decision.secret:
            tools.append(Tool("hide", "Hide", commands.hide, keys.PEEK))
        tools += [
            Tool("hint", "Hint", commands.hint, keys.HINT, _NO_HINT * hidden),
            self._undo_tool(status),
        ]
        look = self._display.board.scene.styles[side]
        answer_bar.draw_question(canvas, area, picker, look, tools, note)

    def _draw_interval(self, canvas: Canvas, status: StripStatus, area: Rect) -> None:
        if status.verdict:
            self._draw_result(canvas, area, status.verdict, status.coach)
        elif status.halted:
            answer_bar.draw_heading(canvas, area, "The computer could not answer", None, [])
            answer_bar.draw_note(canvas, area, "The battle is saved as it stands.", palette.MUTED)
            rect = take_left(area, canvas.px(_BUTTON))
            button(canvas, rect, "Try again", self._commands.try_again, id="try again")
        else:
            side = status.waiting_for
            title = f"Waiting for {words.side(side)}…" if side else "The battle goes on…"
            answer_bar.draw_heading(canvas, area, title, None, self._pace_tools(canvas, status))
            answer_bar.draw_note(canvas, area, _SKIP, palette.MUTED)

    def _draw_result(
        self, canvas: Canvas, area: Rect, verdict: Verdict, coach: Coach | None
    ) -> None:
        answer_bar.draw_heading(canvas, area, words.headline(verdict), None, [])
        answer_bar.draw_note(canvas, area, words.result(self._display.state))
        report = Tool(REPORT, "Battle report", self._commands.open_report)
        if coach:
            coach.draw_onward(canvas, area, report)
        else:
            rect = take_left(area, canvas.px(_BUTTON))
            button(canvas, rect, report.label, report.press, id=report.id, look="primary")

    def _pace_tools(self, canvas: Canvas, status: StripStatus) -> list[Tool]:
        speed = f"Speed ×{canvas.settings.animation_speed:g}"
        return [
            Tool("speed", speed, self._commands.next_speed, keys.SPEED),
            Tool("skip", "Skip", self._commands.skip),
            self._undo_tool(status),
        ]

    def _undo_tool(self, status: StripStatus) -> Tool:
        refusal = "" if status.may_undo else words.NO_UNDO
        return Tool("undo", "Undo", self._commands.undo, keys.UNDO, refusal)
