"""What the computer would do in the player's place, as a plan that the screen can show."""

from skirmish.bots import hint, hinted_place
from skirmish.engine.view import View
from skirmish.model.options import Go, Move
from skirmish.ui.battle.plans import Plan
from skirmish.ui.battle.question import Question


def hinted_plan(question: Question, view: View) -> Plan:
    option = hint(view, question.decision)
    if option != Move():
        return question.plan_for(option)
    place = hinted_place(view) if len(question.places) > 1 else None
    return question.plan_for(Go(place or min(question.places)))
