"""Card initiative: the best card is the score, and moving throws it away."""

from itertools import islice

from skirmish.model.cards import DECK_SIZE
from skirmish.model.events import Ranked
from skirmish.model.figure import Standing
from skirmish.rules.arms import arms_of
from skirmish.rules.hands import decks_for, worth
from skirmish.rules.initiative.order import slowness_in_order
from skirmish.rules.referee import Referee

_DECK = tuple(range(DECK_SIZE))


def rank(referee: Referee) -> None:
    state = referee.state
    figures = state.on_board()
    skills = {figure.name: arms_of(state, figure).skill for figure in figures}
    deck = iter(referee.deal(skills, _DECK * decks_for(sum(skills.values()))))
    standings = {}
    for figure, lot in zip(figures, referee.draw(len(figures), len(figures)), strict=True):
        hand = tuple(sorted(islice(deck, skills[figure.name]), reverse=True))
        score, tie_break = worth(hand)
        place = (score - slowness_in_order(state, figure), tie_break, figure.character.dex, lot)
        standings[figure.name] = Standing(score, place, hand)
    referee.announce(Ranked(standings))
