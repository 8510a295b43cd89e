"""What the computer would do in the player's place, as a plan that the screen can show."""

from random import Random

from skirmish.bots import hint
from skirmish.engine.view import View
from skirmish.model.options import Go, Move
from skirmish.ui.battle.plans import Plan
from skirmish.ui.battle.question import Question


def hinted_plan(question: Question, view: View) -> Plan:
    """A move is two answers, so the second is asked of a battle imagined from `view`."""
    option = hint(view, question.decision)
    if option != Move():
        return question.plan_for(option)
    imagined = view.imagine(Random(0))
    imagined.answer(option)
    if len(question.places) == 1 or imagined.decision is None:
        return question.plan_for(Go(min(question.places)))
    return question.plan_for(hint(imagined.view(view.side), imagined.decision))
