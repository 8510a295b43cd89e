"""The tray on which a blow is played out: its cards and dice, where it lands, and how badly."""

from collections.abc import Callable

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.draw.palette import Colour
from skirmish.model import events as e
from skirmish.model.ruleset import Melee
from skirmish.ui.battle.tray import cards, d20s, damage
from skirmish.ui.battle.tray.showing import Showing
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_left, take_top

__all__ = ["TRAY_HEIGHT", "Showing", "draw_dice_alone", "draw_tray", "title_row"]

TRAY_HEIGHT = 152
_ACROSS, _DOWN = 10, 6  # its margins
_TITLE = 24
_MELEE_WIDTH, _DAMAGE_WIDTH, _GAP = 306, 386, 16
_MELEES: dict[Melee, Callable[[Canvas, Rect, Showing], None]] = {
    "cards": cards.draw,
    "opposed": d20s.draw_opposed,
    "d20": d20s.draw_attack_roll,
}
_OCCASIONS = {
    e.Occasion.STRIKE: "strikes",
    e.Occasion.COUNTER: "counters",
    e.Occasion.FREE: "has a free blow at",
    e.Occasion.RIPOSTE: "ripostes at",
}


def draw_tray(canvas: Canvas, rect: Rect, showing: Showing, tools: Callable[[Rect], None]) -> None:
    """On a panel already drawn. The `tools` take their room off the right of its title."""
    melee, landed = _melee(showing), showing.last(e.Landed)
    area = _within(canvas, rect)
    row = take_top(area, canvas.px(_TITLE), canvas.px(2))
    tools(row)
    _title(canvas, row, showing)
    if melee:
        melee(canvas, take_left(area, canvas.px(_MELEE_WIDTH), canvas.px(_GAP)), showing)
    area.width = min(area.width, canvas.px(_DAMAGE_WIDTH))
    if landed:
        damage.draw(canvas, area, showing, landed)
    elif not melee and (missed := showing.last(e.Missed)):
        _astray(canvas, area, showing, missed)


def title_row(canvas: Canvas, rect: Rect) -> Rect:
    """Where a tray in `rect` has its title and its tools."""
    return take_top(_within(canvas, rect), canvas.px(_TITLE))


def draw_dice_alone(canvas: Canvas, area: Rect, showing: Showing) -> None:
    """For a question about dice that have fallen, which itself takes the tray's place."""
    _title(canvas, take_top(area, canvas.px(_TITLE), canvas.px(12)), showing)
    if melee := _melee(showing):
        melee(canvas, take_top(area, canvas.px(136)), showing)


def _within(canvas: Canvas, rect: Rect) -> Rect:
    return rect.inflate(-2 * canvas.px(_ACROSS), -2 * canvas.px(_DOWN))


def _melee(showing: Showing) -> Callable[[Canvas, Rect, Showing], None] | None:
    """None for a blow that goes straight to damage, or astray before any melee."""
    struck, missed = showing.last(e.Struck), showing.last(e.Missed)
    if struck is None:
        return d20s.draw_contest
    if struck.occasion not in (e.Occasion.STRIKE, e.Occasion.COUNTER):
        return None
    if missed and missed.why is not e.Miss.WIDE:
        return None
    return _MELEES.get(showing.state.scenario.rules.melee)


def _title(canvas: Canvas, row: Rect, showing: Showing) -> None:
    verdict, colour = _verdict(showing)
    style = canvas.style(15, colour, bold=True)
    wide, gap = text.width(verdict, style), canvas.px(14)
    if struck := showing.last(e.Struck):
        verb = _OCCASIONS.get(struck.occasion)
        title = f"{struck.attacker} " + (f"{verb} {struck.defender}" if verb else "hits itself")
    elif contest := showing.last(e.Contested):
        title = f"{contest.figure} tries to {contest.contest.replace('-', ' ')}"
    else:
        title = "A contest"
    title = title.replace("attack weapon", "attack the weapon")
    row.width -= wide + gap
    written = text.write(canvas.surface, title, row, canvas.style(15, bold=True), may_cut=True)
    text.write(canvas.surface, verdict, row.move_to(left=written.right + gap, width=wide), style)


def _verdict(showing: Showing) -> tuple[str, Colour]:
    if contest := showing.last(e.Contested):
        return "Won" if contest.margin > 0 else "Lost", palette.BRIGHT_BRASS
    if landed := showing.last(e.Landed):
        blow = "Glancing blow" if landed.glancing else "Feint" if landed.feint else "Hit"
        return f"{blow}: {words.part(landed.part)}", palette.BAD
    if showing.last(e.Blocked):
        return "Blocked", palette.GOOD
    dodged = showing.last(e.Dodged)
    if showing.last(e.Missed) or (dodged and showing.last(e.Aimed)):
        return "Dodged" if dodged else "Missed", palette.GOOD
    return "", palette.TEXT


def _astray(canvas: Canvas, area: Rect, showing: Showing, missed: e.Missed) -> None:
    why = "Its score has fallen below 0, so the strike comes too late."
    if roll := showing.last(e.Rolled):
        showing.dice(canvas, take_left(area, canvas.px(64), canvas.px(12)), roll)
        steps = words.modifiers(missed.hindrance)
        why = f"It is hindered ({steps}), and needed {roll.needs} or more on the d10."
    area.top += canvas.px(34)
    text.paragraph(canvas.surface, why, area, canvas.style(14), may_cut=True)
