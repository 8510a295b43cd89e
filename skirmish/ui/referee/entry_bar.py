"""The strip under the board, while the game waits to hear a roll or a hand."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from skirmish.draw import palette, props, shapes, text
from skirmish.draw.overlays.strokes import put
from skirmish.draw.palette import SideStyle
from skirmish.engine.tabletop.wanted import HandWanted
from skirmish.engine.view import View
from skirmish.model.cards import pips, suit
from skirmish.ui.battle import answer_bar
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import centred, columns, take_left, take_right, take_top
from skirmish.ui.referee.entry import SUIT_KEYS, TableEntry
from skirmish.ui.widgets import RADIUS, button
from skirmish.words.tabletop import asked_for, how_it_is_read, last_hand

_GAP, _COLUMN, _WIDEST_FACE, _IN_A_ROW = 4, 176, 56, 10
_CARD_WIDTH = 0.7  # of its height


def draw_entry_bar(
    canvas: Canvas,
    area: Rect,
    entry: TableEntry,
    view: View,
    look: SideStyle | None,
    tools: Sequence[Tool],
    leaving: Sequence[Tool],
) -> None:
    """The `tools` go by the title. Those for `leaving` it to the game stand in a column."""
    about = entry.wanted, view.state, view.action
    answer_bar.draw_heading(canvas, area, asked_for(*about), look, tools)
    note, ink = f"{how_it_is_read(*about)} {_advice(entry)}".strip(), palette.DARK_PARCHMENT
    if entry.complaint:
        note, ink = entry.complaint, palette.BAD
    answer_bar.draw_note(canvas, area, note, ink)
    column = take_right(area, canvas.px(_COLUMN), canvas.px(12))
    slot = round(area.height * (_CARD_WIDTH if entry.is_a_hand else 0.9)) + canvas.px(_GAP)
    slots = take_left(area, min(slot * entry.wanted.size, area.width * 2 // 5), canvas.px(12))
    _draw_slots(canvas, slots, entry)
    _draw_pad(canvas, area, entry)
    for rect, (id, label, press, key, _, tip) in zip(_rows(canvas, column), leaving, strict=False):
        button(canvas, rect, label, press, id=id, key=key, tip=tip, size=SMALL, align="left")


def _advice(entry: TableEntry) -> str:
    if isinstance(entry.wanted, HandWanted):
        how = "Type or click each card's number and suit: 7 H, 10 S, A C. Backspace corrects."
        return last_hand(entry.wanted) or how
    if entry.begun is not None:
        return f"Type the second digit, or Enter for {entry.begun}."
    return f"Type or click what {'each die' if entry.wanted.size > 1 else 'the die'} shows."


def _rows(canvas: Canvas, area: Rect) -> tuple[Rect, Rect]:
    gap, lower = canvas.px(_GAP), area.copy()
    return take_top(lower, (area.height - gap) // 2, gap), lower


def _draw_slots(canvas: Canvas, area: Rect, entry: TableEntry) -> None:
    shape = _CARD_WIDTH if entry.is_a_hand else 1
    for place, room in enumerate(columns(area, entry.wanted.size, canvas.px(_GAP))):
        height = min(room.height, round(room.width / shape))
        box = centred(room, round(height * shape), height)
        if place < len(entry.typed):
            value = entry.typed[place]
            if entry.is_a_hand:
                picture = props.card(pips(value), suit(value).name.lower(), height)
            else:
                picture = props.die(entry.highest, value, height)
            put(canvas.surface, picture, box.center)
            continue
        is_next = place == len(entry.typed)
        rim = palette.BRIGHT_BRASS if is_next else palette.EDGE
        shapes.plate(
            canvas.surface, box, palette.WELL, rim, canvas.px(RADIUS), canvas.px(1 + is_next)
        )
        if is_next and entry.begun is not None:
            text.write(canvas.surface, str(entry.begun), box, canvas.style(19, bold=True), "centre")


def _draw_pad(canvas: Canvas, area: Rect, entry: TableEntry) -> None:
    gap, numbers = canvas.px(_GAP), range(1, entry.highest + 1)
    across = _IN_A_ROW if entry.is_a_hand else entry.highest // (1 + (entry.highest > 8))
    area.width = min(area.width, across * canvas.px(_WIDEST_FACE))
    upper, lower = _rows(canvas, area)
    rows = [area] if across == entry.highest and not entry.is_a_hand else [upper, lower]
    places = [rect for row in rows for rect in columns(row, across, gap)]
    for number, rect in zip(numbers, places, strict=False):
        press = partial(entry.number, number)
        button(
            canvas, rect, str(number), press, id=("face", number), size=14 + 4 * (len(rows) == 1)
        )
    suits = zip(SUIT_KEYS.items(), columns(lower, len(SUIT_KEYS), gap), strict=True)
    for (key, each), rect in suits if entry.is_a_hand else ():
        name = each.name.lower()
        button(
            canvas,
            rect,
            "",
            partial(entry.suit, each),
            id=("suit", name),
            key=key,
            tip=name.title(),
        )
        ink = palette.BAD if name in ("hearts", "diamonds") else palette.TEXT
        middle = rect.left + (rect.width - canvas.px(24)) // 2, rect.centery
        put(canvas.surface, props.suit(name, canvas.px(20), ink), middle)
