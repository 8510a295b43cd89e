"""The bar along the top: the round, the objectives and the order of play."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import miniatures, palette, shapes, text
from skirmish.draw.overlays import strokes
from skirmish.draw.scene import Scene
from skirmish.model.cards import HIDDEN
from skirmish.model.events import ObjectivesChanged
from skirmish.model.figure import Figure, Nerve
from skirmish.model.references import FigureId
from skirmish.model.scenario import Side
from skirmish.model.state import State
from skirmish.ui.canvas import SMALL, Canvas, Control
from skirmish.ui.layout import columns, take_left, take_right, take_top
from skirmish.ui.widgets import explain, face
from skirmish.words.grammar import either

_CHIP_WIDTH, _CHIP_GAP = 94, 3
_BRIEF_WIDTH = 112  # for each of the other sides, which share a line
_LEAST_TYPE = 12  # objectives that would need smaller type are told in brief


class ChipId(NamedTuple):
    """The control id of a figure's chip in the order of play."""

    figure: FigureId


def goals(state: State, side: Side, consult_rules: bool, brief: bool = False) -> str:
    return (words.standing if consult_rules else words.tally)(state, side, brief)


def all_goals(state: State, consult_rules: bool = True) -> str:
    lines = {side.name: goals(state, side, consult_rules) for side in state.sides}
    return _listed(state, lines, consult_rules)


def _listed(state: State, goals: Mapping[str, str], consult_rules: bool) -> str:
    lines = [f"{words.side(side)}: {line}." for side, line in goals.items()]
    return "\n".join([*lines, words.time_limit(state)] if consult_rules else lines)


def new_goals(change: ObjectivesChanged) -> str:
    aims = either([words.objective(aim) for aim in change.objectives])
    side = words.side(change.side)
    return f"New objectives for {side}: {aims}." if aims else f"No objective is left for {side}."


def score(figure: Figure) -> str:
    cards = figure.standing.cards
    known = cards and cards[0] != HIDDEN
    return words.card(cards[0]) if known else words.number(figure.standing.score)


def draw_round(canvas: Canvas, area: Rect, state: State, scene: Scene, first: str | None) -> None:
    """Takes the round and the objectives off the left of `area`, the `first` side's on top."""
    surface, box = canvas.surface, take_left(area, canvas.px(82), canvas.px(6))
    style = canvas.style(17, palette.BRIGHT_BRASS, bold=True)
    text.write(surface, f"Round {max(state.round, 1)}", take_top(box, canvas.px(24)), style)
    text.write(surface, f"of {state.scenario.rounds}", box, canvas.style(12, palette.MUTED))
    lines = {side.name: goals(state, side, scene.consult_rules) for side in state.sides}
    width = min(area.width * 11 // 20, _widest(canvas, lines.values()))
    box = take_left(area, width, canvas.px(10))
    explain(canvas, box, _listed(state, lines, scene.consult_rules), "Winning", id="objectives")
    ours, *others = sorted(state.sides, key=lambda side: side.name != first)
    rows = [take_top(box, box.height // 2), *columns(box, len(others), canvas.px(4))]
    for side, row in zip([ours, *others], rows, strict=True):
        look, shares_row = scene.styles[side.name], side is not ours and len(others) > 1
        shapes.side_mark(surface, look, take_left(row, canvas.px(14), 4).center, canvas.px(12))
        line = lines[side.name]
        if shares_row or text.width(line, canvas.style(_LEAST_TYPE)) > row.width:
            line = goals(state, side, scene.consult_rules, brief=True)
        text.write(surface, line, row, canvas.style(SMALL, look.text), may_cut=True)


def _widest(canvas: Canvas, lines: Collection[str]) -> int:
    widest = max(text.width(line, canvas.style(SMALL)) for line in lines) + canvas.px(24)
    return max(widest, canvas.px(_BRIEF_WIDTH) * (len(lines) - 1))


def draw_order(
    canvas: Canvas,
    area: Rect,
    state: State,
    scene: Scene,
    pick: Callable[[FigureId], object],
    acting: FigureId | None,
) -> None:
    """Draws a chip for each figure yet to act, in order, and counts those that do not fit.

    The next is lit, unless another is `acting`. That one keeps its chip until it is done.
    """
    width, gap = canvas.px(_CHIP_WIDTH), canvas.px(_CHIP_GAP)
    rest = take_right(area, canvas.px(30))
    room = (area.width + gap) // (width + gap)
    lingers = [acting] if acting and acting not in state.waiting else []
    names = [*lingers, *nlargest(room, state.waiting, state.waiting.__getitem__)][:room]
    for name in names:
        chip, figure = take_left(area, width, gap), state.figures[name]
        tip = f"{name}, at a score of {figure.standing.score}. The highest acts first."
        if figure.standing.modifiers:
            tip += f" ({words.modifiers(figure.standing.modifiers)})"
        control = Control(ChipId(name), chip, partial(pick, name), tip=tip, topic="Initiative")
        control.focusable = False
        face(canvas, control, "chosen" if name == (acting or names[0]) else "plain")
        _draw_chip(canvas, chip.inflate(-canvas.px(6), -canvas.px(4)), figure, scene)
    if more := len(state.waiting) + len(lingers) - len(names):
        rest.left = area.left
        text.write(canvas.surface, f"+{more}", rest, canvas.style(SMALL, palette.MUTED))


def _draw_chip(canvas: Canvas, room: Rect, figure: Figure, scene: Scene) -> None:
    surface, look, size = canvas.surface, scene.styles[figure.side], canvas.px(32)
    bust = miniatures.portrait(figure, look.colour, size, weapons=scene.scenario.weapons)
    frame = bust.get_rect(center=take_left(room, size, canvas.px(3)).center)
    surface.blit(bust, frame)
    # `Red swordsman 3` will not fit, but the chip shows the side, and the number goes on the bust.
    *kind, last = figure.name.split() or [""]
    if kind and last.isdigit():
        number = strokes.label(last[-4:], canvas.px(10), palette.TEXT, palette.SHADOW)
        surface.blit(number, number.get_rect(bottomleft=frame.bottomleft))
        last = words.capital(kind[-1])
    elif text.width(figure.name, canvas.style(10)) <= room.width:
        last = figure.name
    elif kind:
        last = words.capital(words.without_epithet(figure.name).split()[-1])
    name = take_top(room, room.height // 2)
    text.write(surface, last, name, canvas.style(12, look.text), may_cut=True)
    shapes.side_mark(surface, look, take_right(room, canvas.px(14)).center, canvas.px(11))
    if figure.nerve is Nerve.FLEEING:
        text.write(surface, "flees", room, canvas.style(12, palette.BAD, bold=True))
    else:
        text.write(surface, score(figure), room, canvas.style(14, bold=True))
