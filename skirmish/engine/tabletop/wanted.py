"""What the rules wait for at a real table: a roll, or a figure's cards."""

from collections import Counter
from typing import NamedTuple

from skirmish.model.cards import Card
from skirmish.model.dice import Dice, Purpose
from skirmish.model.record import Typed
from skirmish.model.references import FigureId


class RollWanted(NamedTuple):
    dice: Dice
    purpose: Purpose
    figure: FigureId | None
    needs: int | None

    @property
    def size(self) -> int:
        return self.dice.count

    def can_begin(self, faces: Typed) -> bool:
        return len(faces) <= self.size and all(1 <= face <= self.dice.sides for face in faces)


class HandWanted(NamedTuple):
    figure: FigureId
    size: int
    left: Counter[Card]  # the deck, less the cards that have been typed for others
    number: int  # among the hands of this deal, from 1
    of: int
    earlier: tuple[tuple[FigureId, Typed], ...] = ()  # those hands; empty if left to the game

    def can_begin(self, cards: Typed) -> bool:
        return len(cards) <= self.size and Counter(cards) <= self.left


Wanted = RollWanted | HandWanted


def fits(wanted: Wanted, typed: Typed) -> bool:
    """Typing nothing leaves it to the game."""
    return len(typed) in (0, wanted.size) and wanted.can_begin(typed)
