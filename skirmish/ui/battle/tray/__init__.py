"""The tray on which a blow is played out: its cards and dice, where it lands, and how badly."""

from collections.abc import Callable

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.draw.palette import Colour
from skirmish.model import events as e
from skirmish.rules.systems import melee_of
from skirmish.ui.battle.tray import cards, checks, d20s, damage, effects, ranged
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_left, take_right, take_top

__all__ = ["TRAY_HEIGHT", "BlowSoFar", "draw_dice_alone", "draw_tray", "title_row"]

TRAY_HEIGHT = 152
_ACROSS, _DOWN = 10, 6  # its margins
_TITLE = 24
_MELEE_WIDTH, _DAMAGE_WIDTH, _GAP = 306, 386, 16
_OCCASIONS = {
    e.Occasion.STRIKE: "strikes",
    e.Occasion.COUNTER: "counters",
    e.Occasion.FREE: "has a free blow at",
    e.Occasion.RIPOSTE: "ripostes at",
}


def draw_tray(canvas: Canvas, rect: Rect, blow: BlowSoFar, tools: Callable[[Rect], None]) -> None:
    """Draws on an existing panel. `tools` draws buttons at the right of the title row."""
    melee, landed = _melee(blow), blow.last(e.Landed)
    area = _within(canvas, rect)
    row = take_top(area, canvas.px(_TITLE), canvas.px(2))
    tools(row)
    _title(canvas, row, blow, *_verdict(blow))
    if not isinstance(blow.events[0], e.Opening):
        checks.draw_checks(canvas, area, blow)
        return
    if melee is checks.draw_checks:
        effects.draw_outcome(canvas, take_right(area, area.width * 2 // 5, canvas.px(_GAP)), blow)
        melee(canvas, area, blow)
        return
    if melee:
        melee(canvas, take_left(area, canvas.px(_MELEE_WIDTH), canvas.px(_GAP)), blow)
    area.width = min(area.width, canvas.px(_DAMAGE_WIDTH))
    if landed:
        damage.draw(canvas, area, blow, landed)
    elif not melee and (missed := blow.last(e.Missed)):
        _astray(canvas, area, blow, missed)
    elif melee is effects.draw_dice:
        effects.draw_outcome(canvas, area, blow)


def title_row(canvas: Canvas, rect: Rect) -> Rect:
    """Where a tray in `rect` has its title and its tools."""
    return take_top(_within(canvas, rect), canvas.px(_TITLE))


def draw_dice_alone(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    """Draws only the dice, for when a question about them has taken the tray's place."""
    verdict, colour = _verdict(blow)
    _title(canvas, take_top(area, canvas.px(_TITLE)), blow)
    style = canvas.style(13, colour, bold=True)
    text.write(canvas.surface, verdict, take_top(area, canvas.px(18)), style, may_cut=True)
    if melee := _melee(blow):
        melee(canvas, take_top(area, canvas.px(136)), blow)


def _within(canvas: Canvas, rect: Rect) -> Rect:
    return rect.inflate(-2 * canvas.px(_ACROSS), -2 * canvas.px(_DOWN))


def _melee(blow: BlowSoFar) -> Callable[[Canvas, Rect, BlowSoFar], None] | None:
    """The function that draws the melee. None if the blow skips it, or misses before it."""
    struck, missed = blow.last(e.Struck), blow.last(e.Missed)
    if blow.last(e.Loosed):
        return ranged.draw_shot
    if checks.checks_in(blow) and not struck:
        return checks.draw_checks
    if struck is None:
        return d20s.draw_contest if blow.last(e.Tried) else effects.draw_dice
    if struck.occasion not in (e.Occasion.STRIKE, e.Occasion.COUNTER):
        return None
    if missed and missed.why is not e.Miss.WIDE:
        return None
    system = melee_of(blow.state.scenario.rules)
    if system.rolls_d20:
        return d20s.draw_opposed if system.calls_shots else d20s.draw_attack_roll
    return cards.draw if system.hides_aims else None


def _title(
    canvas: Canvas, row: Rect, blow: BlowSoFar, verdict: str = "", colour: Colour = palette.TEXT
) -> None:
    style = canvas.style(15, colour, bold=True)
    wide, gap = min(text.width(verdict, style), row.width // 2), canvas.px(14)
    if struck := blow.last(e.Struck):
        verb = _OCCASIONS.get(struck.occasion)
        title = f"{struck.attacker} " + (f"{verb} {struck.defender}" if verb else "hits itself")
    elif tried := blow.last(e.Tried):
        title = f"{tried.figure} tries to {tried.contest.replace('-', ' ')}"
    elif isinstance(blow.events[0], e.Opening):
        title = words.opening(blow.events[0], blow.state)
    else:
        title = checks.morale_title(blow)
    title = title.replace("attack weapon", "attack the weapon")
    row.width -= wide + gap
    written = text.write(canvas.surface, title, row, canvas.style(15, bold=True), may_cut=True)
    box = row.move_to(left=written.right + gap, width=wide)
    text.write(canvas.surface, verdict, box, style, may_cut=bool(blow.last(e.Strayed)))


def _verdict(blow: BlowSoFar) -> tuple[str, Colour]:
    if contest := blow.last(e.Contested):
        return "Won" if contest.margin > 0 else "Lost", palette.BRIGHT_BRASS
    if blow.last(e.SpellCast):  # each figure has a verdict of its own
        return "", palette.TEXT
    if strayed := blow.last(e.Strayed):
        return f"Strays to {strayed.victim}", palette.BAD
    if landed := blow.last(e.Landed):
        kind = "Glancing blow" if landed.glancing else "Feint" if landed.feint else "Hit"
        return f"{kind}: {words.part(landed.part)}", palette.BAD
    if blow.last(e.Blocked):
        return "Blocked", palette.GOOD
    dodged = blow.last(e.Dodged)
    if blow.last(e.Missed) or (dodged and blow.last(e.Aimed)):
        return "Dodged" if dodged else "Missed", palette.GOOD
    return "", palette.TEXT


def _astray(canvas: Canvas, area: Rect, blow: BlowSoFar, missed: e.Missed) -> None:
    why = "Its score has fallen below 0, so the strike comes too late."
    if roll := blow.last(e.Rolled):
        blow.dice(canvas, take_left(area, canvas.px(64), canvas.px(12)), roll)
        steps = words.modifiers(missed.hindrance)
        why = f"It is hindered ({steps}), and needed {roll.needs} or more on the d10."
    area.top += canvas.px(34)
    text.paragraph(canvas.surface, why, area, canvas.style(14), may_cut=True)
