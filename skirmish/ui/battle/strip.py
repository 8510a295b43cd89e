"""What fills the strip under the board: a question, a blow, the result, or a wait."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette
from skirmish.draw.palette import Colour
from skirmish.match.orders.giving import TURNS
from skirmish.model.state import Verdict
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import OrderTools, Tool
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.display import BattleDisplay, flat_panel
from skirmish.ui.battle.panel_cache import PanelCache
from skirmish.ui.battle.peeking import HINT, PEEK
from skirmish.ui.battle.tray import draw_tray
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.layout import take_left
from skirmish.ui.widgets import button

REPORT, BACK = "report", "back"  # the buttons' ids
HALTED = "The battle is held up"
_BUTTON = 190
_PEEK = (
    "Keep it pressed to see your lower cards while the others look away. "
    "Point at the board meanwhile for the exact odds."
)
_SECRET_HINT = "Keep it pressed while the others look away: a hint tells of your lower cards."
_SKIP = "Any key, or a click on the board, skips ahead."


class StripCommands(NamedTuple):
    """What the strip's buttons do."""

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
    may_peek: bool
    """Whether the asked side has cards that show only while it peeks."""
    may_undo: bool
    orders: OrderTools
    halted: bool
    """Whether a bot or the scenario's events have failed."""
    waiting_for: str | None
    """The side of a computer player that is slow to answer."""
    verdict: Verdict | None
    """Set once the battle is over and its last animation has ended."""


def _as_key(status: StripStatus) -> object:
    """Without the order tools' callbacks, which are new in each frame."""
    tools = (*status.orders.take_back, *status.orders.give)
    return status._replace(orders=OrderTools()), [(tool.id, tool.tip) for tool in tools]


class Strip:
    def __init__(self, display: BattleDisplay, commands: StripCommands) -> None:
        self._display, self._commands, self._cache = display, commands, PanelCache()

    def draw(
        self, canvas: Canvas, rect: Rect, status: StripStatus, note: tuple[str, Colour]
    ) -> None:
        display = self._display
        if picker := status.picker:
            paint = partial(self._draw_question, canvas, status, picker, note)
            shows: object = (
                _as_key(status),
                picker.question,
                picker.hinted,
                picker.narration,
                note,
            )
        elif (blow := display.blow) and not (status.halted or status.waiting_for):
            flat_panel(canvas, rect)
            tools = self._pace_tools(canvas, status)
            draw_tray(canvas, rect, blow, partial(answer_bar.draw_tools, canvas, tools))
            return
        else:
            paint, shows = partial(self._draw_interval, canvas, status), _as_key(status)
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
        tools = [Tool(answer_bar.MORE, "More", picker.more, keys.MORE)] if question.rare else []
        if question.matter:
            tools.insert(0, Tool(BACK, "Back", picker.back, "escape"))
        if picker.may_narrate:
            label = "Narrated" if picker.narration else "Narrate"
            tools.append(Tool("narrate", label, picker.narrate, keys.NARRATE))
        if status.may_peek:  # these two work while they are held, so a press has nothing to do
            tools.append(Tool(PEEK, "Peek", lambda: None, keys.PEEK, tip=_PEEK))
            tools.append(Tool(HINT, "Hint", lambda: None, keys.HINT, tip=_SECRET_HINT))
        else:
            tools.append(Tool(HINT, "Hint", commands.hint, keys.HINT))
        tools.append(self._undo_tool(status))
        look = self._display.board.scene.styles[side]
        # Within a blow the answers need all the room. The keys for orders work there too.
        whole_turn = question.decision.kind in TURNS and not question.matter
        take_back, give = status.orders if whole_turn else OrderTools()
        answer_bar.draw_question(canvas, area, picker, look, [*take_back, *tools], note, give)

    def _draw_interval(self, canvas: Canvas, status: StripStatus, area: Rect) -> None:
        if status.verdict:
            self._draw_result(canvas, area, status.coach)
        elif status.halted:
            answer_bar.draw_heading(canvas, area, HALTED, None, [])
            answer_bar.draw_note(canvas, area, "The battle is saved as it stands.", palette.MUTED)
            rect = take_left(area, canvas.px(_BUTTON))
            button(canvas, rect, "Try again", self._commands.try_again, id="try again")
        else:
            side = status.waiting_for
            title = f"Waiting for {words.side(side)}…" if side else "The battle goes on…"
            answer_bar.draw_heading(canvas, area, title, None, self._pace_tools(canvas, status))
            answer_bar.draw_note(canvas, area, _SKIP, palette.MUTED)

    def _draw_result(self, canvas: Canvas, area: Rect, coach: Coach | None) -> None:
        answer_bar.draw_heading(canvas, area, "The battle is over", None, [])
        answer_bar.draw_note(canvas, area, words.result(self._display.state))
        report = Tool(REPORT, "Battle report", self._commands.open_report)
        if coach:
            coach.draw_onward(canvas, area, report)
        else:
            rect = take_left(area, canvas.px(_BUTTON))
            button(canvas, rect, report.label, report.press, id=report.id, look="primary")

    def _pace_tools(self, canvas: Canvas, status: StripStatus) -> list[Tool]:
        label = f"Speed ×{canvas.settings.animation_speed:g}"
        speed = Tool("speed", label, self._commands.next_speed, keys.SPEED)
        if status.orders.take_back:  # these keep their places, whatever is going on
            return [*status.orders.take_back, *status.orders.give, speed]
        return [speed, Tool("skip", "Skip", self._commands.skip), self._undo_tool(status)]

    def _undo_tool(self, status: StripStatus) -> Tool:
        refusal = "" if status.may_undo else words.NO_UNDO
        return Tool("undo", "Undo", self._commands.undo, keys.UNDO, refusal)
