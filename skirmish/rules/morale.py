"""Morale: what alarms figures, their tests, and failing one. Running away is in `flight`."""

from collections.abc import Iterator

from skirmish.model.character import bonus
from skirmish.model.dice import D20, Purpose
from skirmish.model.events import Alarmed, NerveChanged, NerveTested
from skirmish.model.figure import Figure, Nerve
from skirmish.model.modifiers import Cause, Modifier, Modifiers, named, total
from skirmish.model.references import FigureId
from skirmish.model.state import Alarm, State
from skirmish.model.traits import Power
from skirmish.rules.ranges import foes_in_reach
from skirmish.rules.reach import engages
from skirmish.rules.referee import Referee
from skirmish.rules.sight import distance
from skirmish.rules.traits import traits_in_force

MORALE_NEEDS = 8
LEADERS_BONUS = 4
LEADERS_REACH = 3  # cells


def can_be_frightened(figure: Figure) -> bool:
    return Power.NO_MORALE not in figure.powers and figure.nerve is not Nerve.FLEEING


def next_alarm(state: State) -> Alarmed | None:
    """The first that the board calls for and that has not been raised."""
    if not state.scenario.rules.morale:
        return None
    fresh = (x for x in _alarms(state) if (x.alarm, x.figure or x.side) not in state.alarms)
    return next(fresh, None)


def _alarms(state: State) -> Iterator[Alarmed]:
    figures = state.figures.values()
    beaten = [figure for figure in figures if figure.fate and figure.beaten]
    for figure in beaten:
        if Power.LEADS in figure.powers:
            yield Alarmed(Alarm.LEADER_FELL, figure.side, figure.name)
    if beaten:
        losses, counted = [f.side for f in beaten], [f.side for f in state.counted()]
        for side in state.sides:
            if (lost := losses.count(side.name)) < counted.count(side.name) <= 2 * lost:
                yield Alarmed(Alarm.HALF_STRENGTH, side.name)
    for foe in figures:
        if foe.powers and Power.FRIGHTENS in foe.powers and not foe.fate:
            for figure in foes_in_reach(state, foe):
                if can_be_frightened(figure) and engages(state, foe, figure):
                    yield Alarmed(Alarm.FEAR, figure.side, figure.name, foe.name)


def raise_alarm(referee: Referee) -> None:
    """Everyone that it concerns tests. Passing does not steady a figure that is shaken."""
    state = referee.state
    alarm = next_alarm(state)
    assert alarm, "there is an alarm to raise"
    referee.announce(alarm)
    for figure in state.on_board():
        concerned = figure.name == alarm.figure if alarm.foe else figure.side == alarm.side
        if concerned and can_be_frightened(figure) and not _holds(referee, figure):
            lose_nerve(referee, figure.name)


def rally(referee: Referee) -> None:
    """As a round ends. A spell may have shaken a figure even where the rules have no morale."""
    for figure in referee.state.on_board():
        if figure.nerve is Nerve.SHAKEN:
            nerve = Nerve.STEADY if _holds(referee, figure) else Nerve.FLEEING
            referee.announce(NerveChanged(figure.name, nerve))


def lose_nerve(referee: Referee, name: FigureId) -> None:
    if can_be_frightened(figure := referee.state.figures[name]):
        referee.announce(NerveChanged(name, Nerve.FLEEING if figure.shaken else Nerve.SHAKEN))


def morale_modifiers(state: State, figure: Figure) -> Modifiers:
    led = any(
        Power.LEADS in friend.powers
        and friend.team == figure.team
        and friend.nerve is not Nerve.FLEEING
        and distance(state, figure, friend) <= LEADERS_REACH
        for friend in state.on_board()
    )
    traits = [trait for trait in traits_in_force(state, figure) if trait.morale]
    own = tuple(Modifier(Cause.STATUS, trait.morale, trait.name) for trait in traits)
    return (
        named((Cause.WILL, bonus(figure.character.will)), (Cause.LEADER, LEADERS_BONUS * led)) + own
    )


def _holds(referee: Referee, figure: Figure) -> bool:
    modifiers = morale_modifiers(referee.state, figure)
    passed = referee.passes(D20, MORALE_NEEDS - total(modifiers), Purpose.MORALE, figure.name)
    referee.announce(NerveTested(figure.name, modifiers, MORALE_NEEDS, passed))
    return passed
