"""What fills the strip under a replay's board: a blow, the latest news, or the result."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.ui.battle.answer_bar import Tool, draw_tools
from skirmish.ui.battle.display import BattleDisplay, flat_panel
from skirmish.ui.battle.tray import draw_tray, title_row
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_top

_BETWEEN = "\N{NO-BREAK SPACE}· "  # so that no line begins with the dot


def draw_strip(canvas: Canvas, rect: Rect, display: BattleDisplay, tools: Sequence[Tool]) -> None:
    """The tools keep their place whatever is shown, so that they can be clicked during play."""
    area, state = flat_panel(canvas, rect), display.state
    if blow := display.blow:
        draw_tray(canvas, rect, blow, partial(draw_tools, canvas, tools))
        return
    row = title_row(canvas, rect)
    draw_tools(canvas, tools, row)
    title = words.headline(state.verdict) if state.verdict else f"Replay: {state.scenario.title}"
    style = canvas.style(15, palette.BRIGHT_BRASS, bold=True)
    text.write(canvas.surface, title, row, style, may_cut=True)
    take_top(area, row.height, canvas.px(4))
    news, *details = _news(display)
    take_top(area, text.paragraph(canvas.surface, news, area, canvas.style(15), may_cut=True))
    small = canvas.style(SMALL, palette.MUTED)
    if area.height >= text.line_height(small):
        text.paragraph(canvas.surface, _BETWEEN.join(details), area, small, may_cut=True)


def _news(display: BattleDisplay) -> list[str]:
    """The log's latest line, and then its dice and modifiers."""
    log, state = display.log, display.state
    if state.verdict:
        return [words.result(state)]
    if not (told := log.journal.told_by(log.position)):
        return ["The battle is about to begin."]
    entry = log.journal.entries[told - 1]
    return [entry.text, *entry.details]
