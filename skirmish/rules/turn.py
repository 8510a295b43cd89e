"""The highest figure does one thing."""

from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.figure import Figure, Intent, Nerve
from skirmish.model.state import State
from skirmish.rules.acts import MOVE, Act, legal_acts
from skirmish.rules.allowances import declared_victim, spend
from skirmish.rules.flight import flee
from skirmish.rules.movement import walk
from skirmish.rules.moving import travel
from skirmish.rules.referee import Referee


def take_turn(referee: Referee) -> None:
    figure, acts = referee.once(_whose_turn)
    if figure.nerve is Nerve.FLEEING:
        flee(referee, figure)
    elif figure.turn.intent and not declared_victim(referee.state, figure):
        _keep_to(referee, figure, figure.turn.intent)
    else:
        referee.ask(Kind.ACT, figure.name, acts).resolve(referee, figure)


def _whose_turn(state: State) -> tuple[Figure, tuple[Act, ...]]:
    figure = state.figures[state.order[0]]
    return figure, legal_acts(state, figure)


def _keep_to(referee: Referee, figure: Figure, intent: Intent) -> None:
    """Go to a declared destination. An intent that has become impossible is a hold."""
    if intent.cell and MOVE.why_not(referee.state, figure) is None:
        way = walk(referee.state, figure)
        if intent.cell in way.ends:
            spend(referee, figure.name, e.Allowance.MOVE)
            travel(referee, figure.name, way.routes.path_to(intent.cell), e.Gait.WALK)
    referee.announce(e.Finished(figure.name))
