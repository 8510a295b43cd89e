"""The highest figure does one thing."""

from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Kind
from skirmish.model.dice import D6, Purpose
from skirmish.model.figure import Figure, Intent
from skirmish.model.state import State
from skirmish.model.weapons import Slot
from skirmish.rules import contests
from skirmish.rules.allowances import declared_victim, spend
from skirmish.rules.legality import MOVE, acts, why_not
from skirmish.rules.movement import walk
from skirmish.rules.moving import choose_path, travel
from skirmish.rules.referee import Referee
from skirmish.rules.strikes import strike

WORKS_FREE_ON = 5


def take_turn(referee: Referee) -> None:
    figure, options = referee.once(_whose_turn)
    name = figure.name
    if figure.turn.intent and not declared_victim(referee.state, figure):
        _keep_to(referee, figure, figure.turn.intent)
        return
    match act := referee.ask(Kind.ACT, name, options):
        case o.Hold():
            referee.announce(e.Finished(name))
        case o.Move():
            path = choose_path(referee, Kind.WHERE, name, referee.once(walk, figure))
            spend(referee, name, e.Allowance.MOVE)
            travel(referee, name, path, e.Gait.WALK)
        case o.Strike(target):
            strike(referee, name, target)
        case o.AttackWeapon(target):
            contests.attack_weapon(referee, name, target)
        case o.CloseIn(target):
            contests.close_in(referee, name, target)
        case o.BreakAway():
            contests.break_away(referee, name)
        case o.LetGo():
            referee.announce(e.Dropped(name, Slot.WEAPON))
        case _:
            spend(referee, name, e.Allowance.MANOEUVRE)
            _manoeuvre(referee, figure, act)


def _whose_turn(state: State) -> tuple[Figure, tuple[o.Act, ...]]:
    figure = state.figures[max(state.waiting, key=state.waiting.__getitem__)]
    return figure, acts(state, figure)


def _manoeuvre(referee: Referee, figure: Figure, act: o.Act) -> None:
    chancy = isinstance(act, o.PullFree | o.Untangle)
    if not chancy or referee.passes(D6, WORKS_FREE_ON, Purpose.WORK_FREE, figure.name):
        referee.announce(effect_of(figure, act))


def effect_of(figure: Figure, act: o.Act) -> e.Event:
    """What comes of a manoeuvre other than a contest, if it succeeds."""
    match act:
        case o.StandUp():
            return e.StoodUp(figure.name)
        case o.Ready(gear):
            return e.Readied(figure.name, gear)
        case o.ChangeGrip():
            return e.GripChanged(figure.name, close=not figure.close_grip)
        case o.PickUp(thing):
            return e.PickedUp(figure.name, thing)
        case o.PullFree():
            return e.Unstuck(figure.name)
        case o.Untangle():
            return e.Untangled(figure.name)
    raise ValueError(f"not such a manoeuvre: {act}")


def _keep_to(referee: Referee, figure: Figure, intent: Intent) -> None:
    """Go to a declared destination. An intent that has become impossible is a hold."""
    if intent.cell and why_not(referee.state, figure, MOVE) is None:
        way = walk(referee.state, figure)
        if intent.cell in way.ends:
            spend(referee, figure.name, e.Allowance.MOVE)
            travel(referee, figure.name, way.routes.path_to(intent.cell), e.Gait.WALK)
    referee.announce(e.Finished(figure.name))
