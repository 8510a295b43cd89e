"""A round allows each figure one move, one manoeuvre and one attack."""

from skirmish.model.decisions import Refusal
from skirmish.model.events import Allowance, AttackLost, Exerted, Finished, Spent
from skirmish.model.figure import Figure, Nerve
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.hands import can_pay, pay
from skirmish.rules.referee import Referee, StageReferee


def why_not_attack(state: State, figure: Figure, foe: Figure) -> Refusal | None:
    """Whether it still has its attack, and may use it on this foe. Range is another matter."""
    if not figure.opposes(foe):
        return Refusal.NOT_AN_ENEMY
    if refusal := why_no_attack_left(figure):
        return refusal
    if foe.name in figure.turn.spares:
        return Refusal.SPARED
    victim = declared_victim(state, figure)
    return Refusal.NOT_DECLARED if victim not in (None, foe.name) else None


def why_no_attack_left(figure: Figure) -> Refusal | None:
    if figure.nerve is Nerve.FLEEING:
        return Refusal.FLEEING
    if figure.turn.only_defends:
        return Refusal.ONLY_DEFENDS
    return Refusal.ATTACK_SPENT if figure.turn.attack_spent or figure.dazed else None


def declared_victim(state: State, figure: Figure) -> FigureId | None:
    """The target that it declared, while that one is on the board."""
    target = figure.turn.intent.target if figure.turn.intent else None
    return target if target and state.figures[target].fate is None else None


def why_not_manoeuvre(state: State, figure: Figure) -> Refusal | None:
    if figure.turn.only_defends:
        return Refusal.ONLY_DEFENDS
    if figure.turn.manoeuvred:
        return Refusal.ALREADY_MANOEUVRED
    return None if can_pay(state, figure) else Refusal.NO_CARD


def why_not_move(state: State, figure: Figure) -> Refusal | None:
    if figure.turn.only_defends:
        return Refusal.ONLY_DEFENDS
    if figure.turn.moved:
        return Refusal.ALREADY_MOVED
    return why_rooted(figure) or (None if can_pay(state, figure) else Refusal.NO_CARD)


def why_rooted(figure: Figure) -> Refusal | None:
    return Refusal.PRONE if figure.prone else Refusal.TANGLED if figure.tangled else None


def spend(referee: Referee, name: FigureId, allowance: Allowance) -> None:
    """A move or a manoeuvre, which under card initiative costs the best card."""
    referee.announce(Spent(name, allowance))
    pay(referee, name)


def spend_attack(referee: StageReferee, name: FigureId, foe: FigureId) -> None:
    """Attacking ends a figure's round."""
    referee.announce(Spent(name, Allowance.ATTACK))
    referee.announce(Finished(name))
    referee.announce(Exerted(name, foe))


def lose_attack_if_dazed(referee: Referee, name: FigureId) -> None:
    """A blow to the head costs the next attack: this round's, if it is still to come."""
    figure = referee.state.figures[name]
    if figure.dazed and not figure.turn.attack_spent and name in referee.state.waiting:
        referee.announce(AttackLost(name))
