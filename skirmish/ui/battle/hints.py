"""What the computer would do in the player's place, as a choice that the screen can show."""

from skirmish.bots import placed_hint
from skirmish.engine.view import View
from skirmish.model.options import Go
from skirmish.rules.acts import Move
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.question import Question


def hinted_choice(question: Question, view: View) -> Choice:
    option, place = placed_hint(view, question.decision)
    if option != Move():
        return question.choice_for(option)
    return question.choice_for(Go(place or min(question.places)))
