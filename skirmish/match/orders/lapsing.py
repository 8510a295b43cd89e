"""When orders come to an end, so that the player is asked again."""

from typing import NamedTuple

from msgspec.structs import replace

from skirmish.match.orders import marching
from skirmish.match.orders.giving import TURNS, figures_of
from skirmish.match.orders.kinds import Assault, Delegate, FigureOrders, March, Wait
from skirmish.model.decisions import Decision
from skirmish.model.figure import Fate, Figure, Nerve
from skirmish.model.state import State

_WHOLE_SIDE = Delegate(whole_side=True)
_NO_TARGET = {
    None: "is no longer an enemy",
    Fate.OUT: "is out",
    Fate.FLED: "has fled",
    Fate.ESCAPED: "is gone",
    Fate.LEFT: "is gone",
}


class Reviewed(NamedTuple):
    orders: FigureOrders
    reason: str = ""  # why some have ended, where the player should be told


def reviewed(state: State, decision: Decision, side: str, orders: FigureOrders) -> Reviewed:
    """A side's orders as they stand at this decision. It reads nothing that is secret."""
    if _WHOLE_SIDE in orders.values():
        return Reviewed(dict.fromkeys(figures_of(state, side), _WHOLE_SIDE))
    if decision.kind not in TURNS:  # a blow is fought to its end
        return Reviewed(orders)
    kept, reason = {}, ""
    for name, order in orders.items():
        figure = state.figures[name]
        if figure.fate or (isinstance(order, Wait) and order.round != state.round):
            continue
        if figure.side != side:
            reason = f"{name} takes no more orders: it has changed sides."
        elif figure.nerve is Nerve.FLEEING:
            reason = f"{name} takes no more orders: it is fleeing."
        elif isinstance(order, Assault) and not figure.opposes(state.figures[order.target]):
            why = _NO_TARGET[state.figures[order.target].fate]
            reason = f"The attack is over: {order.target} {why}."
        else:
            kept[name] = order
    if isinstance(march := kept.get(decision.figure), March):
        kept, stopped = _marching_on(state, state.figures[decision.figure], kept, march)
        reason = stopped or reason
    return Reviewed(kept, reason)


def _marching_on(state: State, figure: Figure, orders: FigureOrders, march: March) -> Reviewed:
    party = marching.party_of(orders, march)
    others = {name: order for name, order in orders.items() if name not in party}
    figures = [state.figures[name] for name in party]
    if march.wary:
        # Only those yet to move count, or the first to step forward would stop all the rest.
        unmoved = [each for each in figures if not _has_stepped(each)]
        if foe := marching.enemy_near(state, unmoved):
            shoots = marching.has_under_fire(state, foe, unmoved)
            why = "has it under fire" if shoots else "is near"
            return Reviewed(others, f"The march halts: {foe.name} {why}.")
    elif not marching.enemy_near(state, figures):
        party = {name: replace(order, wary=True) for name, order in party.items()}
    goes_on = marching.can_go_on(state, figure, party)
    foe = marching.enemy_in_range(state, figure)
    if figure.helpless or (foe and (figure.at != march.start or not goes_on)):
        del party[figure.name]
        why = f"{foe.name} is in range" if foe else "it cannot walk"
        return Reviewed({**others, **party}, f"{figure.name} leaves the march: {why}.")
    if goes_on or figure.turn.moved:
        return Reviewed({**others, **party})
    if going_on := marching.unjammed(state, marching.exchanged(state, figure, party) or party):
        return Reviewed({**others, **going_on})
    if any(each.name in state.waiting and each.turn.intent for each in figures):
        return Reviewed({**others, **party})  # declared moves may yet make room
    arrived = all(each.at == party[each.name].place for each in figures)
    return Reviewed(others, "The march has arrived." if arrived else "The march can get no nearer.")


def _has_stepped(figure: Figure) -> bool:
    return figure.turn.moved or figure.turn.intent is not None
