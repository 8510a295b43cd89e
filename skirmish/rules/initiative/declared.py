"""Declared initiative: the slow state their intents first, and the quick act first."""

from skirmish.model.character import bonus
from skirmish.model.dice import D10, Purpose
from skirmish.model.events import Finished, Pinned, Queued
from skirmish.model.modifiers import Cause, named
from skirmish.model.references import FigureId
from skirmish.model.state import FollowUp, Task
from skirmish.rules.initiative.order import rank_by_sums
from skirmish.rules.referee import Referee


def rank(referee: Referee) -> None:
    sums = {
        figure.name: named(
            (Cause.DIE, referee.roll(D10, Purpose.INITIATIVE, figure.name)),
            (Cause.DEX, bonus(figure.character.dex)),
        )
        for figure in referee.state.on_board()
    }
    rank_by_sums(referee, sums)
    slowest_first = reversed(referee.state.order_of_play())
    referee.announce(Queued(tuple(Task(FollowUp.DECLARE, name, name) for name in slowest_first)))


def pin(referee: Referee, name: FigureId) -> None:
    """Leave a figure nothing but defence for the rest of the round."""
    referee.announce(Pinned(name))
    referee.announce(Finished(name))
