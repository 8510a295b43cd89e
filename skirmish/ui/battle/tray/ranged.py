"""A shot on the tray: its d20 against the number needed, and the dice for where it hits."""

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.modifiers import total
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_left, take_right, take_top

_DIE, _PART_DIE = 48, 40


def draw_shot(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    roll, attack, surface = blow.roll(Purpose.SHOT), blow.last(e.AttackRolled), canvas.surface
    if roll is None:
        return
    row = take_top(area, canvas.px(68), canvas.px(2))
    blow.dice(canvas, take_left(row, canvas.px(_DIE), canvas.px(8)), roll)
    if attack:
        box, result = take_right(row, canvas.px(58)), roll.outcome + total(attack.modifiers)
        style = canvas.style(24, palette.BRIGHT_BRASS, bold=True)
        take_top(box, canvas.px(6))
        text.write(surface, words.number(result), take_top(box, canvas.px(32)), style, "right")
        needs = take_top(box, canvas.px(18))
        text.write(surface, f"needs {attack.needs}", needs, canvas.style(12), "right")
        terms = ", ".join(["d20", *map(words.modifier, attack.modifiers)])
        style = canvas.style(12, palette.MUTED)
        row.top += max(row.height - text.height(terms, row.width, style), 0) // 2
        text.paragraph(surface, terms, row, style, may_cut=True)
    if part := blow.roll(Purpose.PART):
        area.height = canvas.px(_PART_DIE)
        blow.dice(canvas, take_left(area, 3 * canvas.px(_PART_DIE + 2), canvas.px(8)), part)
        landed = blow.last(e.Landed)
        where = f"→ {words.part(landed.part)}" if landed else words.purpose(part.purpose)
        text.write(surface, where, area, canvas.style(SMALL, palette.BRIGHT_BRASS, bold=True))
