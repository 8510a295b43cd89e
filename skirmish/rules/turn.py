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
    if acts:
        referee.ask(Kind.ACT, figure.name, acts).resolve(referee, figure)
    elif figure.turn.intent and figure.nerve is not Nerve.FLEEING:
        _keep_to(referee, figure, figure.turn.intent)
    else:
        flee(referee, figure)


def _whose_turn(state: State) -> tuple[Figure, tuple[Act, ...]]:
    """With its acts. It has none to choose from if it flees, or has declared where it goes."""
    figure = state.figures[state.order[0]]
    is_bound = figure.turn.intent and not declared_victim(state, figure)
    return figure, () if is_bound or figure.nerve is Nerve.FLEEING else legal_acts(state, figure)


def _keep_to(referee: Referee, figure: Figure, intent: Intent) -> None:
    """Go to a declared destination. An intent that has become impossible is a hold."""
    if intent.cell and MOVE.why_not(referee.state, figure) is None:
        way = walk(referee.state, figure)
        if intent.cell in way.ends:
            spend(referee, figure.name, e.Allowance.MOVE)
            travel(referee, figure.name, way.routes.path_to(intent.cell), e.Gait.WALK)
    referee.announce(e.Finished(figure.name))
