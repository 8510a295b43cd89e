"""A landed blow on the tray: the part that it hits, the damage die, and the table or the sum."""

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, props, text
from skirmish.lessons import ScreenPart
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.modifiers import total
from skirmish.ui.battle.results_table import draw_table
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import centred, take_bottom, take_left, take_right, take_top

_SLIDES_UNTIL = 0.6  # of the time that reading the table takes
_MOST_LINES = 3  # of shifts, which take their room from the table


def draw(canvas: Canvas, area: Rect, blow: BlowSoFar, landed: e.Landed) -> None:
    victim = blow.state.figures[landed.defender]
    armour = victim.worn
    outline = props.body(area.height, armour=armour, lit=(landed.part,))
    canvas.surface.blit(outline, take_left(area, outline.width, canvas.px(2)))
    column = take_left(area, canvas.px(68), canvas.px(8))
    if roll := blow.roll(Purpose.DAMAGE):
        dice = take_top(column, canvas.px(56))
        blow.dice(
            canvas, dice if len(roll.faces) > 1 else centred(dice, *[canvas.px(42)] * 2), roll
        )
    _draw_health_lost(canvas, column, blow)
    if read := blow.last(e.TableRead):
        (_harm_alone if ScreenPart.TABLE in canvas.untaught else _table)(canvas, area, blow, read)
    elif added := blow.last(e.DamageAdded):
        _sum(canvas, area, added)


def _draw_health_lost(canvas: Canvas, box: Rect, blow: BlowSoFar) -> None:
    wounds = [event for event in blow.events if isinstance(event, e.Wounded)]
    if wounds:
        style = canvas.style(26, palette.BAD, bold=True)
        lost = f"−{sum(wound.damage for wound in wounds)}"
        text.write(canvas.surface, lost, take_top(box, canvas.px(34)), style, "centre")
        # Impaling and poison add damage that the table or the sum does not show.
        further = [wound for wound in wounds if wound.source in (e.Source.IMPALED, e.Source.POISON)]
        what = f"{further[0].damage} {further[0].source}" if further else "health"
        text.write(canvas.surface, what, take_top(box, canvas.px(16)), canvas.style(12), "centre")
    elif blow.current is None and blow.roll(Purpose.DAMAGE):
        style = canvas.style(SMALL, palette.GOOD, bold=True)
        text.write(canvas.surface, "No harm", take_top(box, canvas.px(34)), style, "centre")


def _harm_alone(canvas: Canvas, area: Rect, blow: BlowSoFar, read: e.TableRead) -> None:
    said = f"The damage die shows {read.row}: {words.harm(read.harm)}. Higher rolls hurt more."
    area.top += canvas.px(12)
    text.paragraph(canvas.surface, said, area, canvas.style(14), may_cut=True)


def _table(canvas: Canvas, area: Rect, blow: BlowSoFar, read: e.TableRead) -> None:
    terms = words.column_terms(read.start, read.shifts, read.die_modifiers)
    said, style = terms, canvas.style(11, palette.MUTED)
    height = min(text.height(said, area.width, style), _MOST_LINES * text.line_height(style))
    text.paragraph(canvas.surface, said, take_bottom(area, height), style, may_cut=True)
    slid = min(blow.share(read) / _SLIDES_UNTIL, 1)
    table = blow.state.scenario.rules.table
    draw_table(canvas, area, table, read.start, read.column, slid, read.row if slid == 1 else None)


def _sum(canvas: Canvas, area: Rect, added: e.DamageAdded) -> None:
    area.width = min(area.width, canvas.px(170))
    lines = [(words.cause(term), words.signed(term.amount)) for term in added.modifiers]
    lines.append(("damage", str(total(added.modifiers))))
    height = min(area.height // len(lines), canvas.px(22))
    for name, amount in lines:
        row, is_total = take_top(area, height), name == "damage"
        style = canvas.style(14, palette.BRIGHT_BRASS if is_total else palette.TEXT, bold=is_total)
        text.write(canvas.surface, amount, take_right(row, canvas.px(30)), style, "right")
        text.write(canvas.surface, name, row, style)
