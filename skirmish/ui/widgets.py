"""Panels and buttons. Each function draws one, and leaves its control on the canvas."""

from typing import Literal

from pygame import Rect

from skirmish.draw import palette, proofing, shapes, text
from skirmish.draw.palette import Colour
from skirmish.ui import keys
from skirmish.ui.canvas import BODY, SMALL, TITLE, Callback, Canvas, Control, ControlId
from skirmish.ui.layout import centred, inset, take_right, take_top
from skirmish.ui.table import table_top

ButtonLook = Literal["plain", "primary", "quiet", "chosen"]

# Sizes at a scale of 1.
ROW, GAP, MARGIN, RADIUS = 36, 8, 16, 6
_PAGE_LIMIT = (1360, 900)

# For each look: the fill, the fill under the pointer, the border and the text.
_LOOKS: dict[ButtonLook, tuple[Colour | None, Colour, Colour | None, Colour]] = {
    "plain": (palette.RAISED, palette.HOVER, palette.EDGE, palette.TEXT),
    "primary": (palette.BRASS, palette.BRIGHT_BRASS, palette.BRIGHT_BRASS, palette.INK),
    "quiet": (None, palette.RAISED, None, palette.TEXT),
    "chosen": (palette.HOVER, palette.HOVER, palette.BRASS, palette.BRIGHT_BRASS),
}


def table(canvas: Canvas) -> None:
    """Covers the window with the table top."""
    canvas.surface.blit(table_top(canvas.rect.size))


def page(canvas: Canvas, title: str, back: Callback) -> Rect:
    """The table with a title and a Back button. Returns the room left under them."""
    return page_with_tools(canvas, title, back, 0)[0]


def page_with_tools(canvas: Canvas, title: str, back: Callback, width: int) -> tuple[Rect, Rect]:
    """As `page`, and also returns that much room beside the Back button."""
    table(canvas)
    area = inset(canvas.rect, canvas.px(MARGIN))
    area = centred(area, canvas.px(_PAGE_LIMIT[0]), canvas.px(_PAGE_LIMIT[1]))
    bar = take_top(area, canvas.px(ROW), canvas.px(12))
    button(
        canvas,
        take_right(bar, canvas.px(116), canvas.px(GAP)),
        "Back",
        back,
        id="back",
        key="escape",
    )
    tools = take_right(bar, canvas.px(width), canvas.px(GAP))
    style = canvas.style(TITLE, palette.BRIGHT_BRASS, bold=True)
    text.write(canvas.surface, title, bar, style, may_cut=True)
    return area, tools


def panel(canvas: Canvas, rect: Rect, fill: Colour = palette.PANEL, margin: int = MARGIN) -> Rect:
    """A leather panel, which hides whatever is under it. Returns the room inside its margin."""
    radius = canvas.px(RADIUS + 2)
    shapes.plate(canvas.surface, rect.move(0, canvas.px(2)), palette.SHADOW, radius=radius)
    shapes.plate(canvas.surface, rect, fill, palette.EDGE, radius, canvas.px(1))
    proofing.cover(canvas.surface, rect.clip(canvas.surface.get_clip()))
    return inset(rect, canvas.px(margin))


def heading(canvas: Canvas, area: Rect, title: str) -> None:
    """Takes a small ruled heading off the top of `area`."""
    row = take_top(area, canvas.px(24), canvas.px(GAP))
    style = canvas.style(SMALL, palette.BRASS, bold=True)
    start = text.write(canvas.surface, title.upper(), row, style).right + canvas.px(GAP)
    rule = Rect(start, row.centery, row.right - start, canvas.px(1))
    shapes.plate(canvas.surface, rule, palette.EDGE)


def prose(canvas: Canvas, area: Rect, words: str, style: text.Style, gap: int = GAP) -> None:
    """Takes a paragraph off the top of `area`."""
    take_top(area, text.paragraph(canvas.surface, words, area, style), canvas.px(gap))


def face(canvas: Canvas, control: Control, look: ButtonLook = "plain") -> Colour:
    """Registers a control and draws its background. Returns the colour for its text."""
    canvas.add(control)
    fill, hover, edge, ink = _LOOKS[look]
    if control.refusal:
        fill, edge, ink = palette.PANEL, palette.RAISED, palette.DISABLED
    elif canvas.hovered(control):
        fill = hover
    if fill is not None:
        shapes.plate(canvas.surface, control.rect, fill, edge, canvas.px(RADIUS), canvas.px(1))
    return ink


def button(
    canvas: Canvas,
    rect: Rect,
    label: str,
    press: Callback,
    *,
    id: ControlId,
    key: str | keys.Shortcut = "",
    look: ButtonLook = "plain",
    detail: str = "",
    tip: str = "",
    topic: str = "",
    refusal: str = "",
    align: text.Align = "centre",
    size: int = BODY,
    may_cut: bool = False,
) -> Control:
    """A button that shows its key. `detail` is a second, smaller line: allow a height of 48."""
    bound = key if isinstance(key, str) else key.key(canvas.settings)
    control = Control(
        id, rect, press, label=label, key=bound, tip=tip, topic=topic, refusal=refusal
    )
    ink = face(canvas, control, look)
    faint = ink if look == "primary" or refusal else palette.MUTED
    room = rect.inflate(-2 * min(canvas.px(10), rect.width // 8), 0)
    if bound:
        key_cap(canvas, room, bound, faint)
    style = canvas.style(size, ink, bold=look != "quiet")
    if detail:
        small = canvas.style(SMALL, faint)
        room = centred(room, room.width, text.line_height(style) + text.line_height(small))
        under = room.copy()
        room = take_top(under, text.line_height(style))
        text.write(canvas.surface, detail, under, small, align, may_cut=may_cut)
    text.write(canvas.surface, label, room, style, align, may_cut=may_cut)
    return control


def key_cap(canvas: Canvas, area: Rect, key: str, colour: Colour = palette.MUTED) -> None:
    """Takes the picture of a key off the right of `area`."""
    style, caption = canvas.style(11, colour, bold=True), keys.caption(key)
    width = min(text.width(caption, style) + canvas.px(10), area.width // 2)
    cap = centred(take_right(area, width, canvas.px(6)), width, canvas.px(18))
    rim = palette.mix(colour, palette.EDGE, 0.6)
    shapes.plate(canvas.surface, cap, None, rim, canvas.px(4), canvas.px(1))
    text.write(canvas.surface, caption, cap, style, "centre", may_cut=True)


def explain(canvas: Canvas, rect: Rect, tip: str, topic: str = "", *, id: ControlId) -> Control:
    """Gives a tooltip to something that is not a button. Clicks on it still reach the screen."""
    return canvas.add(Control(id, rect, tip=tip, topic=topic, focusable=False))
