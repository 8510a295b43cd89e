"""A hand of cards: what it scores, and paying from it. Previews and bots pay through here too."""

from msgspec.structs import replace

from skirmish.model.apply import apply
from skirmish.model.cards import DECK_SIZE, HIDDEN, Card, pips, suit
from skirmish.model.events import Discarded, TokenSpent
from skirmish.model.figure import Figure, Standing
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.referee import Referee

_WORTH = {card: (pips(card), int(suit(card))) for card in range(DECK_SIZE)}
_WORTH[HIDDEN] = _WORTH[0]  # a preview takes a card that it cannot see for the lowest
_EMPTY_HAND = (0, -1)


def decks_for(cards: int) -> int:
    return -(-cards // DECK_SIZE)


def worth(hand: tuple[Card, ...]) -> tuple[int, int]:
    """Its score, and what breaks a tie."""
    return _WORTH[hand[0]] if hand else _EMPTY_HAND


def with_cards(standing: Standing, cards: tuple[Card, ...]) -> Standing:
    """With another hand, best card first. Any slowness in the order stays as it was."""
    score, tie_break = worth(cards)
    first, _, *rest = standing.place
    place = (first - standing.score + score, tie_break, *rest)
    return replace(standing, cards=cards, score=score, place=place)


def discarding(figure: Figure) -> Discarded:
    """The event of giving up its best card. It must hold one."""
    best, *rest = figure.standing.cards
    after = with_cards(figure.standing, tuple(rest))
    return Discarded(figure.name, best, after.score, after.place, rest[0] if rest else None)


def was_dealt_cards(state: State, figure: Figure) -> bool:
    """One that entered during this round has no place in the order yet."""
    return state.scenario.rules.initiative == "cards" and bool(figure.standing.place)


def can_pay(state: State, figure: Figure) -> bool:
    """For a move or a manoeuvre. Initiative systems that deal no cards charge nothing."""
    return bool(figure.standing.cards) or state.scenario.rules.initiative != "cards"


def pay(referee: Referee, name: FigureId) -> None:
    if (figure := referee.state.figures[name]).standing.cards:
        referee.announce(discarding(figure))


def can_pay_to_step(figure: Figure) -> bool:
    """For a dodge or a press in the card melee, which take a card or a token."""
    return bool(figure.standing.cards or figure.standing.tokens)


def pay_to_step(referee: Referee, name: FigureId) -> None:
    if referee.state.figures[name].standing.tokens:
        referee.announce(TokenSpent(name))
    else:
        pay(referee, name)


def having_paid(figure: Figure) -> Figure:
    """The figure as `pay` would leave it."""
    standing = figure.standing
    if not standing.cards:
        return figure
    return replace(figure, standing=with_cards(standing, standing.cards[1:]))


def after_paying(state: State, name: FigureId) -> State:
    """The state as `pay` would leave it."""
    figure = state.figures[name]
    return apply(state, discarding(figure)) if figure.standing.cards else state


def pays_blind(figure: Figure) -> bool:
    """Whether paying would turn up a card that this view of the figure hides."""
    return HIDDEN in figure.standing.cards[1:2]
