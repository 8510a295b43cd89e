"""What fills the strip under the board: a question, a blow, the result, or a wait."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from skirmish import words
from skirmish.draw import palette
from skirmish.draw.palette import Colour
from skirmish.model.state import Verdict
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.asking import Asking
from skirmish.ui.battle.audience import hides_cards
from skirmish.ui.battle.display import backing
from skirmish.ui.battle.retained import Retained
from skirmish.ui.battle.tray import draw_tray
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_left
from skirmish.ui.widgets import button

if TYPE_CHECKING:
    from skirmish.ui.battle.screen import BattleScreen

REPORT = "Battle report"
_BUTTON = 190
_NO_HINT = "Peek first: a hint would tell the others something of your lower cards."
_PEEK = "See your lower cards, and the exact odds of a charge, while the others look away."
_SKIP = "Any key, or a click on the board, skips ahead."


class Strip:
    """It only reads the screen, and offers the screen's commands as buttons."""

    def __init__(self, screen: "BattleScreen") -> None:
        self._screen, self._retained = screen, Retained()

    def draw(self, canvas: Canvas, rect: Rect, note: tuple[str, Colour]) -> None:
        screen, display = self._screen, self._screen.display
        if asking := screen.asking:
            paint = partial(self._draw_question, canvas, asking, note)
            shows: object = (asking, asking.hinted, asking.narration, note)
        elif (showing := display.showing) and not (screen.halted or screen.ponders):
            backing(canvas, rect)
            draw_tray(canvas, rect, showing, partial(answer_bar.draw_tools, canvas, self._pace()))
            return
        else:
            paint = partial(self._draw_interval, canvas)
            shows = (screen.ponders, screen.ended, screen.halted, screen.undoer)
        self._retained.draw(canvas, rect, lambda: paint(backing(canvas, rect)), shows, display.calm)

    def _draw_question(
        self, canvas: Canvas, asking: Asking, note: tuple[str, Colour], area: Rect
    ) -> None:
        screen, question = self._screen, asking.question
        side = question.decision.side
        hidden = hides_cards(question.state, side)
        tools = [Tool("More", asking.more, keys.MORE)] if question.rare else []
        if asking.may_narrate:
            label = "Narrated" if asking.narration else "Narrate"
            tools.append(Tool(label, asking.narrate, keys.NARRATE))
        if hidden:
            tools.append(Tool("Peek", screen.peek, keys.PEEK, tip=_PEEK))
        elif screen.audience.alone and not question.decision.secret:
            tools.append(Tool("Hide", screen.hide, keys.PEEK))
        tools += [Tool("Hint", screen.hint, keys.HINT, _NO_HINT * hidden), self._undo()]
        look = screen.display.board.scene.styles[side]
        answer_bar.draw_question(canvas, area, asking, look, tools, note)

    def _draw_interval(self, canvas: Canvas, area: Rect) -> None:
        screen, decision = self._screen, self._screen.view.decision
        if screen.ended and (result := screen.view.state.verdict):
            self._draw_result(canvas, area, result)
        elif screen.halted:
            answer_bar.draw_heading(canvas, area, "The computer could not answer", None, [])
            answer_bar.draw_note(canvas, area, "The battle is saved as it stands.", palette.MUTED)
            button(canvas, take_left(area, canvas.px(_BUTTON)), "Try again", screen.carry_on)
        else:
            thinker = decision.side if decision and screen.ponders else None
            title = f"Waiting for {words.side(thinker)}…" if thinker else "The battle goes on…"
            answer_bar.draw_heading(canvas, area, title, None, self._pace())
            answer_bar.draw_note(canvas, area, _SKIP, palette.MUTED)

    def _draw_result(self, canvas: Canvas, area: Rect, result: Verdict) -> None:
        screen = self._screen
        answer_bar.draw_heading(canvas, area, words.headline(result), None, [])
        answer_bar.draw_note(canvas, area, words.result(screen.display.state))
        if screen.coach:
            screen.coach.draw_onward(canvas, area, {REPORT: screen.report})
        else:
            rect = take_left(area, canvas.px(_BUTTON))
            button(canvas, rect, REPORT, screen.report, look="primary")

    def _pace(self) -> list[Tool]:
        screen = self._screen
        speed = f"Speed ×{screen.app.settings.animation_speed:g}"
        return [Tool(speed, screen.hasten, keys.SPEED), Tool("Skip", screen.skip), self._undo()]

    def _undo(self) -> Tool:
        return Tool(
            "Undo", self._screen.undo, keys.UNDO, "" if self._screen.undoer else words.NO_UNDO
        )
