"""The strip under the board: the question, a line about it, and its answers as buttons."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import NamedTuple

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.draw.palette import Colour, SideStyle
from skirmish.model.decisions import Kind
from skirmish.model.events import Aimed
from skirmish.rules.acts import MOVE, Hold
from skirmish.rules.systems import melee_of
from skirmish.ui.battle import keys
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.legend import draw_legend
from skirmish.ui.battle.question import Question
from skirmish.ui.battle.shooting import only_shoots
from skirmish.ui.battle.tells import draw_tells
from skirmish.ui.battle.tray.cards import draw_aim_alone
from skirmish.ui.canvas import SMALL, Callback, Canvas, Control, ControlId
from skirmish.ui.keys import Shortcut, caption
from skirmish.ui.layout import take_bottom, take_left, take_right, take_top
from skirmish.ui.widgets import button, explain, face, key_cap
from skirmish.words import without_epithet

MORE = "more"  # the id of the button that lists the rare answers
_WIDEST_BUTTON, _PADDING = 190, 7
_COLUMN = 138
_LEAST_TYPE = 11
_BESIDE_TELLS = 90  # letters of a note that fit; a longer one is also a tooltip
_TOPICS = {
    Kind.ACT: "The round",
    Kind.INTENT: "Declared initiative",
    Kind.INSIDE: "Close in",
    Kind.FOLLOW_UP: "Close in",
    Kind.MOTION: "Weapon effects",
    Kind.FREE_MOTION: "Weapon effects",
    Kind.NUDGE: "Nudge",
    Kind.DODGE: "Dodge and press",
    Kind.PRESS: "Dodge and press",
    Kind.COUNTER_AIM: "Counter",
    Kind.EFFECT: "Combat effects",
    Kind.PUSH: "Combat effects",
    Kind.WHERE: "Moving",
}


class Tool(NamedTuple):
    """A small button beside the question."""

    id: ControlId
    label: str
    press: Callback
    key: Shortcut | str = ""
    refusal: str = ""
    tip: str = ""


class OrderTools(NamedTuple):
    """The buttons that cancel orders, and those that give them."""

    take_back: tuple[Tool, ...] = ()
    give: tuple[Tool, ...] = ()


def draw_question(
    canvas: Canvas,
    area: Rect,
    picker: AnswerPicker,
    look: SideStyle,
    tools: Sequence[Tool],
    note: tuple[str, Colour],
    beside: Sequence[Tool] = (),
) -> None:
    """The `tools` go by the title, and those `beside` in a column after the answers."""
    question, top = picker.question, take_top(area, canvas.px(65), canvas.px(4))
    column = take_right(area, canvas.px(_COLUMN), canvas.px(8)) if beside else Rect()
    # The answers are offered first, so that Tab reaches them first.
    _draw_answers(canvas, area, question, picker.hinted, picker.choose)
    height = (column.height - canvas.px(4)) // 2
    for tool in reversed(beside):
        _draw_tool(canvas, take_bottom(column, height, canvas.px(4)), tool, "left")
    lead = draw_heading(canvas, top, question.title, look, tools, _topic_of(question))
    aims = [event for event in question.view.action if isinstance(event, Aimed)]
    if aims and question.decision.kind is Kind.DEFENCE:
        draw_aim_alone(canvas, top, aims[-1])
    draw_tells(canvas, top, question.tells)
    if not note[0]:
        note = (lead, palette.BRIGHT_BRASS) if lead else (picker.advice, palette.DARK_PARCHMENT)
    draw_note(canvas, top, *note)


def draw_tools(canvas: Canvas, tools: Sequence[Tool], row: Rect) -> None:
    """Draws the buttons at the right of `row`, and shrinks `row` to what is left."""
    for tool in reversed(tools):
        width = text.width(tool.label, canvas.style(SMALL, bold=True)) + canvas.px(22)
        if key := tool.key:
            name = caption(key if isinstance(key, str) else key.key(canvas.settings))
            cap = text.width(name, canvas.style(11, bold=True)) + canvas.px(16)
            width += max(cap, canvas.px(24))
        _draw_tool(canvas, take_right(row, width, canvas.px(4)), tool)


def _draw_tool(canvas: Canvas, rect: Rect, tool: Tool, align: text.Align = "centre") -> None:
    id, label, press, key, refusal, tip = tool
    button(
        canvas,
        rect,
        label,
        press,
        id=id,
        key=key,
        refusal=refusal,
        tip=tip,
        size=SMALL,
        align=align,
    )


def draw_heading(
    canvas: Canvas,
    area: Rect,
    title: str,
    side: SideStyle | None,
    tools: Sequence[Tool],
    topic: str = "",
) -> str:
    """If the title is too long for its row, shows its last sentence and returns the rest."""
    row = take_top(area, canvas.px(26), canvas.px(1))
    draw_tools(canvas, tools, row)
    if side:
        mark = take_left(row, canvas.px(16), canvas.px(5))
        shapes.side_mark(canvas.surface, side, mark.center, canvas.px(15))
    style = canvas.style(16, palette.BRIGHT_BRASS, bold=True)
    lead = ""
    if text.width(title, canvas.style(14, bold=True)) > row.width:
        lead, stop, title = title.rpartition(". ")
        lead += stop.strip()
    written = text.write(canvas.surface, title, row, style, may_cut=True)
    if topic:
        explain(canvas, written, "", topic, id="question")
    return lead


def draw_note(canvas: Canvas, area: Rect, note: str, colour: Colour = palette.TEXT) -> None:
    row = take_top(area, canvas.px(38))
    text.paragraph(canvas.surface, note, row, canvas.style(SMALL, colour), may_cut=True)


def _draw_answers(
    canvas: Canvas,
    area: Rect,
    question: Question,
    hinted: Choice | None,
    choose: Callable[[Choice], None],
) -> None:
    gap, count = canvas.px(5), len(question.buttons)
    width = min((area.width + gap) // max(count, 1) - gap, canvas.px(_WIDEST_BUTTON))
    for number, choice in enumerate(question.buttons, 1):
        holds = choice.answers == (Hold(),)
        rect = take_left(area, width, gap)
        control = Control(choice.id, rect, partial(choose, choice), label=choice.label)
        control.refusal = choice.refusal
        if question.tells and question.tells.of_side and len(choice.note) > _BESIDE_TELLS:
            control.tip = choice.note
        control.key = keys.HOLD.key(canvas.settings) if holds else str(number)
        ink = face(canvas, control, "primary" if choice is hinted else "plain")
        _fill(
            canvas,
            control,
            _shortened_label(canvas, choice, width - 2 * canvas.px(_PADDING)),
            choice.lines,
            ink,
            faint=ink if choice is hinted or choice.refusal else palette.MUTED,
        )
    if question.on_board:
        draw_legend(canvas, area, question)


def _topic_of(question: Question) -> str:
    """The rulebook heading that explains this question."""
    if matter := question.matter:
        return "Traits" if matter.trade else "Spells"
    if question.decision.kind is Kind.ACT and only_shoots(question.state, question.figure):
        return "Shooting"
    melee = melee_of(question.state.scenario.rules).chapter
    return _TOPICS.get(question.decision.kind, melee)


def _shortened_label(canvas: Canvas, choice: Choice, room: int) -> str:
    """Shortens the target's name until the label fits. Its number stays whole.

    Other words go first: "Attack Ulf's spear" becomes "Ulf's spear", and "Close in on Ulf"
    becomes "Close in: Ulf", as "Reload, shoot Ulf" becomes "Reload: Ulf". A plain attack is "Ulf".
    """
    whole, name = choice.label, choice.target or ""
    style = canvas.style(_LEAST_TYPE, bold=True)
    if name and text.width(whole, style) > room and not name[-1].isdigit():
        whole, name = whole.replace(name, without_epithet(name)), without_epithet(name)
    if name and text.width(whole, style) > room:
        whole = whole[whole.find(f" {name}'") + 1 :].replace(f" on {name}", f": {name}")
        whole = name if whole in (f"Strike {name}", f"Shoot {name}") else whole
        if len(choice.answers) > 1 and MOVE not in choice.answers:  # "Move: Ulf" says no attack
            whole = re.sub(
                f", (shoot|strike|throw at) (?={re.escape(name)}$)", ": ", whole, count=1
            )
    if not name and text.width(whole, style) > room:
        return whole.replace(" the ", " ", 1)
    kind = re.fullmatch(r".+ (\S+ \d+)", name)  # `Orc berserker 1` is `berserker 1`, as on its chip
    if kind and text.width(whole, style) > room:
        whole, name = kind[1].join(whole.rsplit(name, 1)), kind[1]
    label, stem = whole, name.rstrip(digits).rstrip()
    for kept in range(len(stem) - 2, 0, -1):
        if text.width(label, style) <= room:
            break
        brief = f"{stem[:kept].rstrip()}…{name[len(stem) :].strip()}"
        label = brief.join(whole.rsplit(name, 1))
    return label


def _fill(
    canvas: Canvas, control: Control, label: str, lines: Sequence[str], ink: Colour, faint: Colour
) -> None:
    room = control.rect.inflate(-2 * canvas.px(_PADDING), -2 * canvas.px(3))
    title = take_top(room, canvas.px(20))
    text.write(canvas.surface, label, title, canvas.style(14, ink, bold=True), may_cut=True)
    upper = take_top(room, room.height // 2)
    key_cap(canvas, upper, control.key, faint)
    for line, row in zip(lines, (upper, take_bottom(room, room.height)), strict=False):
        text.write(canvas.surface, line, row, canvas.style(12, faint))
