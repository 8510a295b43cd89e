"""What fills the strip under the board: a question, a blow, the result, or a wait."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette
from skirmish.draw.palette import Colour
from skirmish.match.orders.giving import TURNS
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import OrderTools, Tool
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.coach import Coach
from skirmish.ui.battle.display import BattleDisplay, flat_panel
from skirmish.ui.battle.panel_cache import PanelCache
from skirmish.ui.battle.peeking import HINT, PEEK
from skirmish.ui.battle.tray import BlowSoFar, draw_tray
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.layout import take_left
from skirmish.ui.widgets import GAP, ButtonLook, button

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


class Interval(NamedTuple):
    """What the battle waits for, and what can be done about it."""

    title: str
    note: str = _SKIP
    buttons: tuple[Tool, ...] = ()

    @property
    def may_skip(self) -> bool:
        return self.note == _SKIP


_GOES_ON = Interval("The battle goes on…")


class StripStatus(NamedTuple):
    """What the battle screen is doing in this frame."""

    picker: AnswerPicker | None
    coach: Coach | None
    may_peek: bool
    """Whether the asked side has cards that show only while it peeks."""
    assists: bool
    """Whether hints and undo are offered at all."""
    may_undo: bool
    orders: OrderTools
    interval: Interval | None
    onward: tuple[Tool, ...]
    """Empty until the battle is over and its last animation has ended."""


def _as_key(status: StripStatus) -> object:
    """Without the tools' callbacks, which are new in each frame."""
    title, note, buttons = status.interval or _GOES_ON
    tools = (*status.orders.take_back, *status.orders.give, *status.onward, *buttons)
    bare = status._replace(orders=OrderTools(), interval=None, onward=())
    return bare, title, note, [(tool.id, tool.label, tool.tip) for tool in tools]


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
        elif (blow := display.blow) and not status.interval:
            paint = partial(self._draw_blow, canvas, rect, status, blow)
            shows = (_as_key(status), blow.shows)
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
        elif status.assists:
            tools.append(Tool(HINT, "Hint", commands.hint, keys.HINT))
        tools += self._undo_tools(status)
        look = self._display.board.scene.styles[side]
        # Within a blow the answers need all the room. The keys for orders work there too.
        whole_turn = question.decision.kind in TURNS and not question.matter
        take_back, give = status.orders if whole_turn else OrderTools()
        answer_bar.draw_question(canvas, area, picker, look, [*take_back, *tools], note, give)

    def _draw_blow(
        self, canvas: Canvas, rect: Rect, status: StripStatus, blow: BlowSoFar, area: Rect
    ) -> None:
        """The tray has margins of its own, so it takes the whole `rect`."""
        tools = self._pace_tools(canvas, status)
        draw_tray(canvas, rect, blow, partial(answer_bar.draw_tools, canvas, tools))

    def _draw_interval(self, canvas: Canvas, status: StripStatus, area: Rect) -> None:
        if status.onward:
            self._draw_result(canvas, area, status)
            return
        title, note, buttons = status.interval or _GOES_ON
        tools = [] if buttons else self._pace_tools(canvas, status)
        answer_bar.draw_heading(canvas, area, title, None, tools)
        answer_bar.draw_note(canvas, area, note, palette.MUTED)
        _draw_buttons(canvas, area, buttons)

    def _draw_result(self, canvas: Canvas, area: Rect, status: StripStatus) -> None:
        answer_bar.draw_heading(canvas, area, "The battle is over", None, [])
        answer_bar.draw_note(canvas, area, self._display.result)
        if status.coach:
            status.coach.draw_onward(canvas, area, status.onward[0])
        else:
            _draw_buttons(canvas, area, status.onward, first="primary")

    def _pace_tools(self, canvas: Canvas, status: StripStatus) -> list[Tool]:
        label = f"Speed ×{canvas.settings.animation_speed:g}"
        speed = Tool("speed", label, self._commands.next_speed, keys.SPEED)
        if status.orders.take_back:  # these keep their places, whatever is going on
            return [*status.orders.take_back, *status.orders.give, speed]
        skip = [Tool("skip", "Skip", self._commands.skip)] * (status.interval or _GOES_ON).may_skip
        return [speed, *skip, *self._undo_tools(status)]

    def _undo_tools(self, status: StripStatus) -> list[Tool]:
        refusal = "" if status.may_undo else words.NO_UNDO
        return [Tool("undo", "Undo", self._commands.undo, keys.UNDO, refusal)] * status.assists


def _draw_buttons(
    canvas: Canvas, area: Rect, tools: Sequence[Tool], first: ButtonLook = "plain"
) -> None:
    for place, (id, label, press, key, refusal, tip) in enumerate(tools):
        rect = take_left(area, canvas.px(_BUTTON), canvas.px(GAP))
        look = "plain" if place else first
        button(canvas, rect, label, press, id=id, key=key, look=look, refusal=refusal, tip=tip)
