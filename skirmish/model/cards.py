"""Pip cards as numbers, ordered as initiative orders them: by pips, then by suit."""

from enum import IntEnum

Card = int

DECK_SIZE = 40
HIDDEN: Card = -1  # stands in a view for a card that the viewer may not see


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


_SUITS = tuple(Suit)


def card(pips: int, suit: Suit) -> Card:
    return (pips - 1) * 4 + suit


def pips(card: Card) -> int:
    return card // 4 + 1


def suit(card: Card) -> Suit:
    return _SUITS[card % 4]
