"""How likely one figure was to outscore another, before the cards were dealt or the dice rolled."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb

from skirmish.engine.branches import outcomes
from skirmish.model import events as e
from skirmish.model.cards import DECK_SIZE, Suit
from skirmish.model.dice import Purpose
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.hands import decks_for

_PIPS = DECK_SIZE // len(Suit)


class Scores:
    """It needs only what everyone saw of the `action` that left the state `dealt`."""

    def __init__(self, dealt: State, action: Sequence[e.Event]) -> None:
        self._standings = {figure.name: figure.standing for figure in dealt.on_board()}
        self._decks = decks_for(sum(len(each.cards) for each in self._standings.values()))
        self._rolls = {
            event.figure: event
            for event in action
            if isinstance(event, e.Rolled) and event.purpose is Purpose.INITIATIVE
        }

    def chance_of_lead(self, name: FigureId, foe: FigureId, slowness: int) -> float:
        """That its score, less `slowness`, was to be the higher."""
        own, theirs = (len(self._standings[each].cards) for each in (name, foe))
        if own and theirs:
            return _chance_by_cards(own, theirs, self._decks, slowness)
        pairs = product(self._by_dice(name).items(), self._by_dice(foe).items())
        return sum(p * q for (score, p), (other, q) in pairs if score - slowness > other)

    def _by_dice(self, name: FigureId) -> dict[int, float]:
        score, roll = self._standings[name].score, self._rolls.get(name)
        if roll is None:
            return {score: 1}
        return {score - roll.outcome + face: float(p) for face, p in outcomes(roll.dice).items()}


@lru_cache(maxsize=1024)
def _chance_by_cards(own: int, theirs: int, decks: int, slowness: int) -> float:
    """Both hands come from one pack, so the lower one leaves the higher fewer low cards."""
    each, pack = len(Suit) * decks, DECK_SIZE * decks
    chance = 0.0
    for best in range(1, _PIPS - slowness):
        their_ways = comb(each * best, theirs) - comb(each * (best - 1), theirs)
        too_low = comb(max(each * (best + slowness) - theirs, 0), own) / comb(pack - theirs, own)
        chance += their_ways / comb(pack, theirs) * (1 - too_low)
    return chance
