"""What the computer would do in a player's place."""

from random import Random
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.bots.hard import HardBot
from skirmish.bots.search import trial_of
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Go, Option
from skirmish.rules.acts import MOVE


class Adviser(HardBot):
    follows_habits = False


class PlacedHint(NamedTuple):
    option: Option
    place: Cell | None  # where a move should end


def hint(view: View, decision: Decision) -> Option:
    """What `hard` would answer. Asking again gives the same, even where it mixes its answers."""
    return Adviser(0).choose(view, decision)


def placed_hint(view: View, decision: Decision) -> PlacedHint:
    """A move is two answers, and one search serves for both."""
    option, *rest = Adviser(0).answers(view, decision)
    if option != MOVE:
        return PlacedHint(option, None)
    if not rest:  # an intent, whose place is asked of an imagined battle
        trial = trial_of(view.imagine(Random(0)), (MOVE,))
        if (asked := trial.decision) and asked.kind is Kind.WHERE:
            rest = [hint(trial.view(asked.side), asked)]
    return PlacedHint(option, next((each.cell for each in rest if isinstance(each, Go)), None))
