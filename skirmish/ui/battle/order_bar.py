"""The strip under the board, while a player gives orders."""

from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.draw import palette
from skirmish.draw.palette import SideStyle
from skirmish.ui.battle import answer_bar, keys
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.order_picker import OrderPicker, OrderPreview
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.layout import columns
from skirmish.ui.widgets import button

_BY_MOUSE = (
    "Click the ground to march there, or an enemy to attack it. "
    "Click your own figures, or drag a box round them, to choose who goes."
)
_BY_KEYS = (
    "Arrows, then Enter: on the ground to march there, on an enemy ({}) to attack it, "
    "or on your own figures to choose who goes. Shift and the arrows select a row of them."
)
_WIDEST = 4 * 190


def draw_order_bar(
    canvas: Canvas,
    area: Rect,
    picker: OrderPicker,
    look: SideStyle,
    preview: OrderPreview,
    by_keys: bool,
) -> None:
    selection = picker.selection
    names, own = selection.names, selection.own
    title = f"Orders for {len(names)} of {words.counted(len(own), 'figure')}"
    if len(names) == 1:
        title = f"Orders for {min(names)}"
    back = Tool("close orders", "Back", picker.close, "escape")
    answer_bar.draw_heading(canvas, area, title, look, [back])
    if preview.note:
        ink = palette.BAD if preview.refused else palette.TEXT
        answer_bar.draw_note(canvas, area, preview.note, ink)
    else:
        target = keys.NEXT_TARGET.key(canvas.settings).title()
        advice = _BY_KEYS.format(target) if by_keys else _BY_MOUSE
        answer_bar.draw_note(canvas, area, advice, palette.DARK_PARCHMENT)
    nobody = "" if names else "Select a figure first."
    ordered = len(names & picker.seat.orders.keys())
    alike = partial(selection.only, selection.alike)
    buttons: tuple[tuple[str, str, str, Callback, str], ...] = (
        ("all", "Select all", words.counted(len(own), "figure"), selection.all, ""),
        ("alike", "Select alike", f"{len(selection.alike)} so armed", alike, nobody),
        ("delegate", "Hand over", "to the computer", picker.delegate, nobody),
        (
            "cancel",
            "Cancel orders",
            f"of {words.counted(ordered, 'figure')}" if ordered else "none given",
            picker.cancel,
            "" if ordered else "None of the selected figures has an order.",
        ),
    )
    area.width = min(area.width, canvas.px(_WIDEST))
    places = columns(area, len(buttons), canvas.px(5))
    for number, (rect, row) in enumerate(zip(places, buttons, strict=True), 1):
        id, label, detail, press, refusal = row
        button(
            canvas,
            rect,
            label,
            press,
            id=("orders", id),
            key=str(number),
            detail=detail,
            refusal=refusal,
            align="left",
            size=14,
        )
