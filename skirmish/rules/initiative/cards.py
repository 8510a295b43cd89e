"""Card initiative: the best card is the score, and moving throws it away."""

from itertools import islice

from skirmish.model.cards import DECK_SIZE, Card, pips, suit
from skirmish.model.events import Discarded, Ranked, TokenSpent
from skirmish.model.figure import Figure, Standing
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.initiative.order import slowness_in_order
from skirmish.rules.referee import Referee

_WORTH = [(pips(card), int(suit(card))) for card in range(DECK_SIZE)]
_EMPTY_HAND = (0, -1)


def decks_for(cards: int) -> int:
    return -(-cards // DECK_SIZE)


def rank(referee: Referee) -> None:
    state = referee.state
    figures = state.on_board()
    count = sum([figure.character.skill for figure in figures])
    deck = iter([card % DECK_SIZE for card in referee.draw(count, decks_for(count) * DECK_SIZE)])
    standings = {}
    for figure, lot in zip(figures, referee.draw(len(figures), len(figures)), strict=True):
        hand = tuple(sorted(islice(deck, figure.character.skill), reverse=True))
        score, tie_break = _best(hand)
        place = (score - slowness_in_order(state, figure), tie_break, figure.character.dex, lot)
        standings[figure.name] = Standing(score, place, hand)
    referee.announce(Ranked(standings))


def _best(hand: tuple[Card, ...]) -> tuple[int, int]:
    """Its score, and what breaks a tie."""
    return _WORTH[hand[0]] if hand else _EMPTY_HAND


def discarding(figure: Figure) -> Discarded:
    """What discarding its best card would do. Its slowness in the order stays as it was."""
    standing = figure.standing
    score, tie_break = _best(standing.cards[1:])
    first, _, *rest = standing.place
    place = (first - standing.score + score, tie_break, *rest)
    bared = standing.cards[1] if len(standing.cards) > 1 else None
    return Discarded(figure.name, standing.cards[0], score, place, bared)


def can_pay(state: State, figure: Figure) -> bool:
    """For a move or a manoeuvre. Other initiative systems charge nothing."""
    return bool(figure.standing.cards) or state.scenario.rules.initiative != "cards"


def pay(referee: Referee, name: FigureId) -> None:
    if referee.state.scenario.rules.initiative == "cards":
        referee.announce(discarding(referee.state.figures[name]))


def can_pay_to_step(figure: Figure) -> bool:
    """For a dodge or a press in the card melee, which take a card or a token."""
    return bool(figure.standing.cards or figure.standing.tokens)


def pay_to_step(referee: Referee, name: FigureId) -> None:
    if referee.state.figures[name].standing.tokens:
        referee.announce(TokenSpent(name))
    else:
        pay(referee, name)
