"""Rolls of the d20 on the tray: one against a target, or two against each other with a scale."""

import pygame
from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.modifiers import Modifiers, total
from skirmish.model.options import Defence
from skirmish.model.references import FigureId
from skirmish.rules.contests import DECISIVE_MARGIN
from skirmish.rules.melee.opposed import (
    IGNORING_TOTAL,
    MARGIN_PER_EFFECT,
    MOST_EFFECTS,
)
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_bottom, take_left, take_right, take_top

_ROW = 38
_WIDEST = MARGIN_PER_EFFECT * (MOST_EFFECTS + 1) - 1
# The stretches of a scale: the least margin of each, and its name.
Scale = tuple[tuple[int, str], ...]


def _effect_scale() -> Scale:
    counts = range(1, MOST_EFFECTS + 1)
    losing = [(1 - MARGIN_PER_EFFECT * (count + 1), str(count)) for count in reversed(counts)]
    winning = [(MARGIN_PER_EFFECT * count, str(count)) for count in counts]
    return (*losing, (1 - MARGIN_PER_EFFECT, "safe"), (1, "hit"), *winning)


def _contest_scale(contest: e.Contest) -> Scale:
    if contest is e.Contest.ATTACK_WEAPON:
        return (-_WIDEST, "lost"), (1, "dent"), (DECISIVE_MARGIN, "disarmed")
    return (-_WIDEST, "takes a free blow"), (1 - DECISIVE_MARGIN, "lost"), (1, "won")


def draw_opposed(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    struck, called, defended = (
        blow.last(e.Struck),
        blow.last(e.Called),
        blow.last(e.Defended),
    )
    if struck is None:
        return
    roll, opposed = blow.roll(Purpose.OPPOSED), blow.last(e.Opposed)
    aim = f": aims at the {words.part(called.part)}" if called else ""
    stance = f": {defended.defence}" if defended else ""
    modifiers, opposing = (opposed.modifiers, opposed.opposing) if opposed else (None, None)
    _roller(canvas, area, blow, (struck.attacker, aim), roll, 0, modifiers)
    if defended and defended.defence is Defence.IGNORE:
        stance += f", a flat {IGNORING_TOTAL}"
    _roller(canvas, area, blow, (struck.defender, stance), roll, 1, opposing)
    _scale(canvas, area, blow, (struck.attacker, struck.defender), _effect_scale(), opposed)


def draw_contest(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    roll, contest = blow.roll(Purpose.CONTEST), blow.last(e.Contested)
    if contest:
        _roller(canvas, area, blow, (contest.figure, ""), roll, 0, contest.modifiers)
        _roller(canvas, area, blow, (contest.opponent, ""), roll, 1, contest.opposing)
        pair = contest.figure, contest.opponent
        _scale(canvas, area, blow, pair, _contest_scale(contest.contest), contest)
    elif roll:
        _roller(canvas, area, blow, (roll.figure, ""), roll, 0, None)
        _roller(canvas, area, blow, (None, ""), roll, 1, None)


def draw_attack_roll(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    roll, attack = blow.roll(Purpose.ATTACK), blow.last(e.AttackRolled)
    if roll is None:
        return
    modifiers = attack.modifiers if attack else None
    _roller(canvas, area, blow, (roll.figure, ""), roll, 0, modifiers)
    if attack:
        base = f"base {attack.needs - total(attack.opposing)}"
        terms = ", ".join([base, *map(words.modifier, attack.opposing)])
        row = take_top(area, canvas.px(_ROW))
        take_left(row, canvas.px(_ROW), canvas.px(6))
        _sum(canvas, row, f"Needed against {attack.defender}", palette.TEXT, terms, attack.needs)


def _roller(
    canvas: Canvas,
    area: Rect,
    blow: BlowSoFar,
    who: tuple[FigureId | None, str],
    roll: e.Rolled | None,
    place: int,
    modifiers: Modifiers | None,
) -> None:
    """Takes a row off `area` for one of those who roll: its die, its modifiers and their sum."""
    row, (name, deed) = take_top(area, canvas.px(_ROW)), who
    box, result = take_left(row, row.height, canvas.px(6)), None
    if roll and place < len(roll.faces):
        blow.die(canvas, box, roll, roll.faces[place])
        result = None if modifiers is None else roll.faces[place] + total(modifiers)
    else:
        shapes.plate(canvas.surface, box.inflate(-4, -4), palette.WELL, radius=canvas.px(5))
    if name:
        ink = blow.look(name).text
        _sum(canvas, row, name + deed, ink, words.modifiers(modifiers or ()), result)


def _sum(
    canvas: Canvas, row: Rect, title: str, ink: palette.Colour, terms: str, result: int | None
) -> None:
    surface, box = canvas.surface, take_right(row, canvas.px(38))
    if result is not None:
        style = canvas.style(22, palette.BRIGHT_BRASS, bold=True)
        text.write(surface, words.number(result), box, style, "right")
    upper = take_top(row, row.height // 2)
    text.write(surface, title, upper, canvas.style(SMALL, ink, bold=True), may_cut=True)
    text.write(surface, terms, row, canvas.style(12, palette.MUTED), may_cut=True)


def _scale(
    canvas: Canvas,
    area: Rect,
    blow: BlowSoFar,
    pair: tuple[FigureId, FigureId],
    scale: Scale,
    event: e.Opposed | e.Contested | None,
) -> None:
    """The margin's pointer slides out from the middle, and lights the stretch where it stops."""
    margin, slid = event.margin if event else None, blow.share(event)
    bar = take_bottom(area, canvas.px(20))
    unit = bar.width / (2 * _WIDEST + 1)
    at = None if margin is None else min(max(margin, -_WIDEST), _WIDEST) * min(slid * 1.5, 1)
    ends = [least for least, _ in scale[1:]] + [_WIDEST + 1]
    for (least, name), end in zip(scale, ends, strict=True):
        left = round(bar.left + (least + _WIDEST) * unit)
        stretch = Rect(left, bar.top, round((end - least) * unit) - 1, bar.height)
        hue = blow.look(pair[0] if least > 0 else pair[1]).text
        lit = at is not None and least <= round(at) < end
        pygame.draw.rect(
            canvas.surface, hue if lit else palette.mix(palette.WELL, hue, 0.2), stretch
        )
        style = canvas.style(11, palette.INK if lit else palette.MUTED, bold=lit)
        text.write(canvas.surface, name, stretch, style, "centre")
    if at is not None and margin is not None:
        x, y = bar.left + (at + _WIDEST + 0.5) * unit, bar.top - canvas.px(7)
        shapes.arrow(canvas.surface, "down", (x, y), canvas.px(12), palette.FOCUS)
        said = words.signed(margin)
        if isinstance(event, e.Opposed) and event.earned:
            said = f"{words.counted(event.earned, 'combat effect')} at {said}"
        number = text.render(said, canvas.style(12, palette.FOCUS, bold=True))
        aside = number.width / 2 + canvas.px(8)
        middle = (x - aside if margin > 0 else x + aside, y - canvas.px(1))
        canvas.surface.blit(number, number.get_rect(center=middle))
