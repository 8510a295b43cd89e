"""The small actions that come between turns: intents, dodges, presses and what effects move."""

from collections.abc import Callable

from skirmish.model.decisions import Kind
from skirmish.model.events import Allowance, Declared, Gait, Queued, Spent, TaskTaken
from skirmish.model.figure import Figure, Intent
from skirmish.model.options import Decline, Go, Hold, Move, Strike, Target
from skirmish.model.state import Chore, State, Task
from skirmish.rules import contests
from skirmish.rules.initiative.cards import can_pay_to_step, pay, pay_to_step
from skirmish.rules.legality import HOLD, MOVE, why_not
from skirmish.rules.movement import dodge_places, steps, steps_back, walk
from skirmish.rules.moving import choose_place, travel
from skirmish.rules.reach import enemies_inside, why_not_strike
from skirmish.rules.referee import Referee
from skirmish.rules.strikes import strike

DECLINE = Decline()


def do_chore(referee: Referee) -> None:
    """The first task on the agenda. It lapses if either figure has left the board."""
    task = referee.state.agenda[0]
    referee.announce(TaskTaken())
    figure, other = referee.state.figures[task.figure], referee.state.figures[task.other]
    if figure.fate is None and (other.fate is None or task.chore is Chore.PAY_FOR_DODGE):
        _CHORES[task.chore](referee, figure, other)


def _intents(state: State, figure: Figure) -> tuple[Target | Move | Hold, ...]:
    moves = () if why_not(state, figure, MOVE) else (MOVE,)
    return (*[Target(foe.name) for foe in state.enemies(figure)], *moves, HOLD)


def _declare(referee: Referee, figure: Figure, _: Figure) -> None:
    if figure.name not in referee.state.waiting:
        return
    match referee.ask(Kind.INTENT, figure.name, referee.survey(_intents, figure)):
        case Target(target):
            intent = Intent(target=target)
        case Move():
            places = referee.survey(walk, figure).ends
            intent = Intent(cell=choose_place(referee, Kind.WHERE, figure.name, places))
        case Hold():
            intent = Intent()
    referee.announce(Declared(figure.name, intent))


def _sidestep(referee: Referee, dodger: Figure, attacker: Figure) -> None:
    places = referee.survey(dodge_places, dodger, attacker)
    place = choose_place(referee, Kind.DODGE, dodger.name, places, attacker.name)
    pay_to_step(referee, dodger.name)
    referee.announce(Spent(dodger.name, Allowance.ATTACK))
    travel(referee, dodger.name, (place,), Gait.DODGE)
    referee.announce(Queued((Task(Chore.PRESS, attacker.name, dodger.name),)))


def may_press(state: State, attacker: Figure) -> bool:
    """A press is a step, so it is barred by all that bars walking."""
    return can_pay_to_step(attacker) and not (attacker.helpless or enemies_inside(state, attacker))


def _presses(state: State, attacker: Figure) -> tuple[Go | Decline, ...]:
    if not may_press(state, attacker):
        return (DECLINE,)
    return (*map(Go, steps(state, attacker)), DECLINE)


def _press(referee: Referee, attacker: Figure, dodger: Figure) -> None:
    name = attacker.name
    choice = referee.ask(Kind.PRESS, name, referee.survey(_presses, attacker), dodger.name)
    if isinstance(choice, Go):
        pay_to_step(referee, name)
        travel(referee, name, (choice.cell,), Gait.PRESS)
        figures = referee.state.figures
        if not referee.survey(why_not_strike, figures[name], figures[dodger.name]):
            strike(referee, name, dodger.name)


def _follow_up(referee: Referee, figure: Figure, foe: Figure) -> None:
    """Having closed in, it may strike before the order is taken again."""
    if referee.survey(why_not, figure, Strike(foe.name)):
        return
    options: tuple[Strike | Decline, ...] = (Strike(foe.name), DECLINE)
    if referee.ask(Kind.FOLLOW_UP, figure.name, options, foe.name) != DECLINE:
        strike(referee, figure.name, foe.name)


def _push_back(referee: Referee, figure: Figure, foe: Figure) -> None:
    if places := referee.survey(steps_back, foe, figure):
        place = choose_place(referee, Kind.PUSH, figure.name, places, foe.name)
        travel(referee, foe.name, (place,), Gait.PUSHED)


_CHORES: dict[Chore, Callable[[Referee, Figure, Figure], None]] = {
    Chore.DECLARE: _declare,
    Chore.SIDESTEP: _sidestep,
    Chore.PAY_FOR_DODGE: lambda referee, figure, _: pay(referee, figure.name),
    Chore.PRESS: _press,
    Chore.FOLLOW_UP: _follow_up,
    Chore.PUSH_BACK: _push_back,
    Chore.STEP_INSIDE: lambda referee, figure, foe: contests.step_inside(
        referee, figure.name, foe.name
    ),
    Chore.REGAIN_DISTANCE: lambda referee, figure, foe: contests.regain_distance(
        referee, figure.name, foe.name
    ),
}
