"""How many questions a person would be asked in each seat, under the default settings."""

from skirmish.bots.orders import Orders
from skirmish.engine.battle import Battle
from skirmish.files.settings import Settings
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Answered
from skirmish.rules.acts import MOVE

GAMES_COUNTED = 200  # telling takes exact odds, which would slow a long batch

_DEFAULT_ORDERS = Orders(**Settings().orders)


def is_put_to_a_person(battle: Battle, decision: Decision) -> bool:
    """A move and its destination are one question, as they are one click or one typed cell."""
    view = battle.view(decision.side)
    if decision.kind is Kind.WHERE:
        return not any(isinstance(x, Answered) and x.option == MOVE for x in view.action)
    return not _DEFAULT_ORDERS.cover(view, decision)
