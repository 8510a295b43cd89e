"""Carrying prizes to a zone."""

from collections.abc import Iterator

from skirmish.model.events import PrizeDropped, PrizeFetched
from skirmish.model.figure import Figure
from skirmish.model.objectives import Goal, Objective
from skirmish.model.references import FigureId, SideName
from skirmish.model.state import State
from skirmish.rules.objectives import in_zone
from skirmish.rules.referee import Referee


def fetches_of(state: State, figure: Figure) -> Iterator[tuple[SideName, Objective]]:
    """Its team's `fetch` objectives, each with its side."""
    for side in state.sides:
        for objective in side.objectives if side.team == figure.team else ():
            if objective.kind is Goal.FETCH:
                yield side.name, objective


def wants_prizes(state: State, figure: Figure) -> bool:
    return any(fetches_of(state, figure))


def deliver(referee: Referee, name: FigureId) -> None:
    """If it stands in the zone, all that it carries has been fetched."""
    state, figure = referee.state, referee.state.figures[name]
    for side, objective in fetches_of(state, figure) if figure.prizes else ():
        if in_zone(state, figure, objective.zone):
            for prize in figure.prizes:
                referee.announce(PrizeFetched(name, prize, side))
            return


def drop_prizes(referee: Referee, name: FigureId) -> None:
    for prize in referee.state.figures[name].prizes:
        referee.announce(PrizeDropped(name, prize))
