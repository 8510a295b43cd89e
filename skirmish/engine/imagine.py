"""Redrawing the secrets and the dice of a view, so that a bot has a whole battle to search."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, islice, repeat
from random import Random
from typing import Self

from msgspec.structs import replace

from skirmish.engine.stream import LoadedStream
from skirmish.model.cards import DECK_SIZE, HIDDEN, Card
from skirmish.model.dice import Dice
from skirmish.model.events import AimShown, Answered, Discarded, Event, Ranked
from skirmish.model.options import Aim
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.hands import decks_for
from skirmish.rules.melee.cards import AIMS

Hands = dict[FigureId, tuple[Card, ...]]


class ImaginedStream(LoadedStream):
    """Each figure has its own dice for each purpose, and the deck has its own shuffles.

    So two forks that part ways still meet much the same luck, and can be compared.
    """

    def __init__(self, seed: int, faces: Iterable[int]) -> None:
        super().__init__(seed, faces)
        self._roller: Hashable = None
        self._rolls: dict[Hashable, int] = {}

    def fork(self) -> Self:
        twin = super().fork()
        twin._rolls = self._rolls.copy()
        return twin

    def faces(self, dice: Dice, roller: Hashable = None) -> tuple[int, ...]:
        self._roller = roller
        return super().faces(dice, roller)

    def sample(self, count: int, among: int) -> tuple[int, ...]:
        self._roller = None
        return super().sample(count, among)

    def _take(self, count: int) -> list[int]:
        self.drawn += count
        rolls = self._rolls[self._roller] = self._rolls.get(self._roller, 0) + 1
        rng = Random(f"{self.seed} {self._roller} {rolls}")
        return [rng.getrandbits(64) for _ in range(count)]


def guess_hands(state: State, latest_first: Iterable[Event], rng: Random) -> Hands:
    """Each hidden hand filled with cards that nobody has seen, and that rank below its best."""
    dealt, discarded = _this_round(state, latest_first)
    hands = {name: state.figures[name].standing.cards for name in dealt}
    decks = decks_for(len(discarded) + sum(map(len, hands.values())))
    unseen = [decks] * DECK_SIZE
    for card in chain(discarded, *hands.values()):
        if card != HIDDEN:
            unseen[card] -= 1
    deck = list(chain.from_iterable(map(repeat, range(DECK_SIZE), unseen)))
    rng.shuffle(deck)
    guesses = {}
    # Lowest hands first: they have the fewest cards to choose from.
    for name in sorted((name for name in hands if HIDDEN in hands[name]), key=hands.__getitem__):
        best, *hidden = hands[name]
        lower = list(islice((card for card in deck if card <= best), len(hidden)))
        for card in lower:
            deck.remove(card)
        guesses[name] = (best, *sorted(lower, reverse=True))
    return guesses


def _this_round(state: State, latest_first: Iterable[Event]) -> tuple[list[FigureId], list[Card]]:
    """Who was dealt to, and what has been discarded since."""
    discarded = []
    for event in latest_first:
        if isinstance(event, Discarded):
            discarded.append(event.card)
        elif isinstance(event, Ranked):
            return list(event.standings), discarded
    return [figure.name for figure in state.on_board()], discarded


def with_hands(start: State, now: State, hands: Hands, action: Sequence[Event]) -> State:
    """The state before an action, from the hands as they are now and what it has discarded."""
    figures = start.figures.copy()
    for name, figure in start.figures.items():
        if HIDDEN in figure.standing.cards:
            gone = [e.card for e in action if isinstance(e, Discarded) and e.figure == name]
            cards = (*gone, *hands.get(name, now.figures[name].standing.cards))
            figures[name] = replace(figure, standing=replace(figure.standing, cards=cards))
    return replace(start, figures=figures)


def guess_answers(action: Sequence[Event], rng: Random) -> list[Answered]:
    """The action's answers, with a hidden aim as it has been shown since, or else at random."""
    shown = [Aim(event.zone) for event in action if isinstance(event, AimShown)]
    aim = rng.choice(shown or AIMS)
    answers = [event for event in action if isinstance(event, Answered)]
    return [answer if answer.option else replace(answer, option=aim) for answer in answers]
