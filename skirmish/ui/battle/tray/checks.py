"""A d20 for each of several figures on the tray: a spell's rolls, or tests of morale."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.figure import Nerve
from skirmish.model.modifiers import Modifiers, total
from skirmish.model.references import FigureId
from skirmish.model.state import Alarm
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_left, take_top

_NARROWEST, _WIDEST, _DIE, _LINE = 76, 150, 44, 17
_NERVES = {Nerve.STEADY: "rallies", Nerve.SHAKEN: "shaken", Nerve.FLEEING: "flees"}
_ALARMS = {
    Alarm.LEADER_FELL: "{figure} has fallen",
    Alarm.HALF_STRENGTH: "{side} at half strength",
    Alarm.FEAR: "{foe} engages {figure}",
}


class Check(NamedTuple):
    """One figure's test. A certain one has no die, and only the die is known while it rolls."""

    roll: e.Rolled | None
    figure: FigureId | None = None
    modifiers: Modifiers = ()
    needs: int = 0
    outcome: str = ""


def morale_with(run: Sequence[e.Event], event: e.Event) -> list[e.Event]:
    """The tests of morale on show after this event. They are no blow, so playback keeps none."""
    if isinstance(event, e.Alarmed):
        return [event]
    rolled = isinstance(event, e.Rolled) and event.purpose is Purpose.MORALE
    goes_on = rolled or isinstance(event, e.NerveTested)
    return [*run, event] if goes_on or (run and isinstance(event, e.NerveChanged)) else []


def morale_title(blow: BlowSoFar) -> str:
    if (alarm := blow.last(e.Alarmed)) is None:
        return "Morale: the shaken rally, or flee"
    cause = _ALARMS[alarm.alarm]
    return (
        f"Morale: {cause.format(figure=alarm.figure, foe=alarm.foe, side=words.side(alarm.side))}"
    )


def checks_in(blow: BlowSoFar) -> list[Check]:
    checks: list[Check] = []

    def settle(figure: FigureId, modifiers: Modifiers, needs: int, outcome: str) -> None:
        roll = checks.pop().roll if checks and checks[-1].figure is None else None
        checks.append(Check(roll, figure, modifiers, needs, outcome))

    for event in blow.events:
        match event:
            case e.Rolled(purpose=Purpose.SPELL | Purpose.MORALE):
                checks.append(Check(event))
            case e.AttackRolled():
                roll = checks[-1].roll if checks and checks[-1].figure is None else None
                short = roll and roll.outcome + total(event.modifiers) < event.needs
                settle(event.defender, event.modifiers, event.needs, "resists" if short else "hit")
            case e.Missed(why=e.Miss.RESISTED):
                checks[-1] = checks[-1]._replace(outcome="resists")
            case e.NerveTested():
                settle(
                    event.figure, event.modifiers, event.needs, "holds" * event.passed or "fails"
                )
            case e.NerveChanged() if blow.last(e.NerveTested):
                checks[-1] = checks[-1]._replace(outcome=_NERVES[event.nerve])
    return checks


def draw_checks(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    """The latest, where there is no room for all."""
    checks = checks_in(blow)[-max(area.width // canvas.px(_NARROWEST), 1) :]
    width = min(area.width // max(len(checks), 4), canvas.px(_WIDEST))
    for check in checks:
        box = take_left(area, width).inflate(-canvas.px(4), 0)
        die = take_top(box, canvas.px(_DIE), canvas.px(2))
        if check.roll:
            blow.dice(canvas, die, check.roll)
        if check.figure is None:
            continue
        bonus = total(check.modifiers)
        rolled = (
            f"{check.roll.outcome}{f' {words.signed(bonus)}' * bool(bonus)}" if check.roll else ""
        )
        for line, style in (
            (check.figure, canvas.style(SMALL, blow.look(check.figure).text, bold=True)),
            (rolled or "no roll", canvas.style(12, palette.MUTED)),
            (f"needs {check.needs}", canvas.style(12, palette.MUTED)),
            (check.outcome, canvas.style(SMALL, palette.BRIGHT_BRASS, bold=True)),
        ):
            row = take_top(box, min(canvas.px(_LINE), box.height))
            text.write(canvas.surface, line, row, style, "centre", may_cut=True)
