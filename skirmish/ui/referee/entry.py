"""One roll or hand, as it is typed or clicked. It goes in with its last die or card."""

from collections.abc import Callable

from skirmish.engine.tabletop.wanted import HandWanted, Wanted
from skirmish.model.cards import Suit, card
from skirmish.model.record import Typed
from skirmish.words.tabletop import drawn_already

SUIT_KEYS = {suit.name[0].lower(): suit for suit in Suit}
MOST_PIPS = 10
_RANK_KEYS = {"a": 1, "t": MOST_PIPS}


class TableEntry:
    """`complaint` says why the last key or click was not taken."""

    def __init__(self, wanted: Wanted, enter: Callable[[Typed], None]) -> None:
        self.wanted, self._enter = wanted, enter
        self.is_a_hand = isinstance(wanted, HandWanted)
        self.highest = MOST_PIPS if isinstance(wanted, HandWanted) else wanted.dice.sides
        self.typed: Typed = ()
        self.begun: int | None = None
        """A card's number, which waits for its suit; or a first digit, which may have a second."""
        self.complaint = ""

    @property
    def is_begun(self) -> bool:
        return self.begun is not None or bool(self.typed)

    def takes(self, key: str) -> bool:
        if key in ("return", "space"):
            return self.is_begun
        letters = (*SUIT_KEYS, *_RANK_KEYS) if self.is_a_hand else ()
        return key in (*"0123456789", "backspace", *letters)

    def key(self, key: str) -> None:
        """One that it `takes`."""
        self.complaint = ""
        if key == "backspace":
            self.rub_out()
        elif key in SUIT_KEYS:
            self.suit(SUIT_KEYS[key])
        elif key in _RANK_KEYS:
            self.begun = _RANK_KEYS[key]
        elif key.isdecimal() and self.is_a_hand:
            self.begun = int(key) or MOST_PIPS  # so 10 is typed as 0, or as 1 and 0
        elif key.isdecimal():
            self._digit(int(key))
        elif self.begun is not None and not self.is_a_hand:
            self.number(self.begun)

    def number(self, number: int) -> None:
        """A die's whole face, or a card's pips."""
        self.begun, self.complaint = None, ""
        if not 1 <= number <= self.highest:
            self.complaint = f"A d{self.highest} has no {number}."
        elif self.is_a_hand:
            self.begun = number
        else:
            self._add(number)

    def suit(self, suit: Suit) -> None:
        pips, self.begun, self.complaint = self.begun, None, ""
        if pips is None:
            self.complaint = "The number comes first, and then the suit."
        elif self.wanted.can_begin((*self.typed, card(pips, suit))):
            self._add(card(pips, suit))
        elif isinstance(self.wanted, HandWanted):
            self.complaint = drawn_already(self.wanted, card(pips, suit))

    def rub_out(self) -> None:
        self.typed = self.typed if self.begun is not None else self.typed[:-1]
        self.begun, self.complaint = None, ""

    def _digit(self, digit: int) -> None:
        if self.begun is not None:
            self.number(10 * self.begun + digit)
        elif digit == 0 and self.highest == 10:
            self.number(10)
        elif 10 * digit <= self.highest and self.highest >= 10:
            self.begun = digit
        else:
            self.number(digit)

    def _add(self, value: int) -> None:
        self.typed += (value,)
        if len(self.typed) == self.wanted.size:
            self._enter(self.typed)
