"""The strip under the board, while the referee makes rulings."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from skirmish.draw import palette
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.keys import caption
from skirmish.ui.layout import columns, take_top
from skirmish.ui.referee.ruling_picker import RulingPicker, RulingTool
from skirmish.ui.widgets import ButtonLook, button

_ACROSS, _WIDEST, _GAP = 4, 190, 4


def draw_ruling_bar(
    canvas: Canvas, area: Rect, picker: RulingPicker, tools: Sequence[Tool], by_keys: bool
) -> None:
    answer_bar.draw_heading(canvas, area, "Rulings", None, tools)
    target = caption(keys.NEXT_TARGET.key(canvas.settings))
    how = f"With the arrows or {target}, and then Enter, pick" if by_keys else "Click"
    answer_bar.draw_note(canvas, area, f"{how} {picker.advice}", palette.DARK_PARCHMENT)
    buttons: list[tuple[str, str, Callback]] = [
        *((tool.name, tool.value, partial(picker.take_up, tool)) for tool in RulingTool),
        ("tell", "Narrate…", picker.tell),
        ("end", "End the battle…", picker.end),
    ]
    gap, area.width = canvas.px(_GAP), min(area.width, canvas.px(_ACROSS * _WIDEST))
    upper = take_top(area, (area.height - gap) // 2, gap)
    places = [*columns(upper, _ACROSS, gap), *columns(area, _ACROSS, gap)]
    for number, (rect, (name, label, press)) in enumerate(zip(places, buttons, strict=True), 1):
        look: ButtonLook = "chosen" if name == picker.tool.name else "plain"
        id = "ruling", name.lower()
        button(canvas, rect, label, press, id=id, key=str(number), look=look, align="left", size=14)
