"""The small actions that come between turns: intents, dodges, presses and what effects move."""

from collections.abc import Callable

from skirmish.model.body import Part
from skirmish.model.decisions import Kind
from skirmish.model.events import (
    Allowance,
    Declared,
    Gait,
    Plunged,
    Queued,
    Source,
    Spent,
    TaskTaken,
    Wounded,
)
from skirmish.model.figure import Figure, Intent, Nerve
from skirmish.model.options import Decline, Go, Target
from skirmish.model.state import FollowUp, State, Task
from skirmish.rules import contests
from skirmish.rules.acts import HOLD, MOVE, Hold, Move, Strike
from skirmish.rules.falling import clear_up
from skirmish.rules.hands import can_pay_to_step, pay, pay_to_step
from skirmish.rules.movement import dodge_keeps_attack, dodge_places, push_places, steps, walk
from skirmish.rules.moving import choose_place, travel
from skirmish.rules.reach import enemies_inside, why_not_strike
from skirmish.rules.referee import Referee
from skirmish.rules.strikes import strike

DECLINE = Decline()


def follow_up(referee: Referee) -> None:
    """The first task on the agenda. It lapses if either figure has left the board."""
    task = referee.state.agenda[0]
    referee.announce(TaskTaken())
    figure, other = referee.state.figures[task.figure], referee.state.figures[task.other]
    if figure.fate is None and (other.fate is None or task.follow_up is FollowUp.PAY_FOR_DODGE):
        _FOLLOW_UPS[task.follow_up](referee, figure, other)


def _intents(state: State, figure: Figure) -> tuple[Target | Move | Hold, ...]:
    moves = () if MOVE.why_not(state, figure) else (MOVE,)
    return (*[Target(foe.name) for foe in state.enemies(figure)], *moves, HOLD)


def _declare(referee: Referee, figure: Figure, _: Figure) -> None:
    """With no enemy to name it declares nothing, and is free to open a door or take a prize."""
    state = referee.state
    if (
        figure.name not in state.waiting
        or figure.nerve is Nerve.FLEEING
        or not state.enemies(figure)
    ):
        return
    match referee.ask(Kind.INTENT, figure.name, referee.once(_intents, figure)):
        case Target(target):
            intent = Intent(target=target)
        case Move():
            places = referee.once(walk, figure).ends
            intent = Intent(cell=choose_place(referee, Kind.WHERE, figure.name, places))
        case Hold():
            intent = Intent()
    referee.announce(Declared(figure.name, intent))


def _sidestep(referee: Referee, dodger: Figure, attacker: Figure) -> None:
    places = referee.once(dodge_places, dodger, attacker) or [dodger.at]  # a ruling may hem it in
    place = choose_place(referee, Kind.DODGE, dodger.name, places, attacker.name)
    pay_to_step(referee, dodger.name)
    if not dodge_keeps_attack(referee.state, dodger):
        referee.announce(Spent(dodger.name, Allowance.ATTACK))
    if place != dodger.at:
        travel(referee, dodger.name, (place,), Gait.DODGE)
    referee.announce(Queued((Task(FollowUp.PRESS, attacker.name, dodger.name),)))


def may_press(state: State, attacker: Figure) -> bool:
    """A press is a step, so it is barred by all that bars walking."""
    return can_pay_to_step(attacker) and not (attacker.helpless or enemies_inside(state, attacker))


def _presses(state: State, attacker: Figure) -> tuple[Go | Decline, ...]:
    if not may_press(state, attacker):
        return (DECLINE,)
    return (*map(Go, steps(state, attacker)), DECLINE)


def _press(referee: Referee, attacker: Figure, dodger: Figure) -> None:
    name = attacker.name
    choice = referee.ask(Kind.PRESS, name, referee.once(_presses, attacker), dodger.name)
    if isinstance(choice, Go):
        pay_to_step(referee, name)
        travel(referee, name, (choice.cell,), Gait.PRESS)
        figures = referee.state.figures
        if not referee.once(why_not_strike, figures[name], figures[dodger.name]):
            strike(referee, name, dodger.name)


def _strike_at_once(referee: Referee, figure: Figure, foe: Figure) -> None:
    """Having closed in, it may strike before the order is taken again."""
    if referee.once(Strike(foe.name).why_not, figure):
        return
    options: tuple[Strike | Decline, ...] = (Strike(foe.name), DECLINE)
    if referee.ask(Kind.FOLLOW_UP, figure.name, options, foe.name) != DECLINE:
        strike(referee, figure.name, foe.name)


def _push_back(referee: Referee, figure: Figure, foe: Figure) -> None:
    if not (places := referee.once(push_places, foe, figure)):
        return
    place = choose_place(referee, Kind.PUSH, figure.name, places, foe.name)
    if referee.state.board.cost(place, foe.base) is not None:
        travel(referee, foe.name, (place,), Gait.PUSHED)
        return
    referee.announce(Plunged(foe.name, figure.name, place))
    referee.announce(Wounded(foe.name, figure.name, Part.TORSO, foe.health, Source.FALL))
    clear_up(referee, foe.name)


_FOLLOW_UPS: dict[FollowUp, Callable[[Referee, Figure, Figure], None]] = {
    FollowUp.DECLARE: _declare,
    FollowUp.SIDESTEP: _sidestep,
    FollowUp.PAY_FOR_DODGE: lambda referee, figure, _: pay(referee, figure.name),
    FollowUp.PRESS: _press,
    FollowUp.STRIKE: _strike_at_once,
    FollowUp.PUSH_BACK: _push_back,
    FollowUp.STEP_INSIDE: lambda referee, figure, foe: contests.step_inside(
        referee, figure.name, foe.name
    ),
    FollowUp.REGAIN_DISTANCE: lambda referee, figure, foe: contests.regain_distance(
        referee, figure.name, foe.name
    ),
}
