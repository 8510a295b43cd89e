"""How much of a battle was a referee's doing."""

from typing import NamedTuple

from skirmish.model.events import Ruled
from skirmish.model.record import Record


class Interventions(NamedTuple):
    rulings: int
    typed: int  # rolls and hands


def interventions(record: Record) -> Interventions:
    actions = (*record.actions, record.pending)
    return Interventions(
        rulings=sum(isinstance(event, Ruled) for event in record.events),
        typed=sum(bool(entry) for action in actions for entry in action.typed),
    )
