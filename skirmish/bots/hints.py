"""What the computer would do in a player's place."""

from random import Random

from skirmish.board import Cell
from skirmish.bots.hard import HardBot
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Go, Option
from skirmish.rules.acts import Move


class Adviser(HardBot):
    follows_habits = False


def hint(view: View, decision: Decision) -> Option:
    """What `hard` would answer. Asking again gives the same, even where it mixes its answers."""
    return Adviser(0).choose(view, decision)


def hinted_place(view: View) -> Cell | None:
    """Where a move should end, for a figure with several places to go.

    A move is two answers, so the second is asked of a battle imagined from `view`.
    """
    imagined = view.imagine(Random(0))
    imagined.answer(Move())
    asked = imagined.decision
    if asked is None or asked.kind is not Kind.WHERE:
        return None
    place = hint(imagined.view(asked.side), asked)
    return place.cell if isinstance(place, Go) else None
