"""Dice and cards, as they are typed."""

import re
from unicodedata import normalize

from skirmish import words
from skirmish.engine.tabletop.wanted import HandWanted, RollWanted, Wanted
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import quoted
from skirmish.model.cards import Suit, card
from skirmish.model.record import Typed
from skirmish.words.tabletop import drawn_already

_SUITS = {
    sign: suit
    for suit, signs in zip(Suit, ("c♣♧", "d♦♢", "h♥♡", "s♠♤"), strict=True)
    for sign in signs
}
_RANKS = {"a": 1, "t": 10, "0": 10} | {str(pips): pips for pips in range(1, 11)}
_CARD = re.compile(rf"(10|[at0-9]) ?([{''.join(_SUITS)}]) ?")
_SEPARATORS = re.compile(r"[\s,;+/.\ufe0f]+")


def example(wanted: Wanted) -> str:
    if isinstance(wanted, HandWanted):
        return " ".join((["7h", "10s", "ac", "4d"] * 2)[: wanted.size])
    faces = [
        str(1 + (wanted.dice.sides * 2 // 3 + 3 * n) % wanted.dice.sides)
        for n in range(wanted.size)
    ]
    return ("" if wanted.dice.sides < 10 else " ").join(faces)


def read(wanted: Wanted, line: str, so_far: Typed = ()) -> Typed:
    """What is wanted, or the start of it. A line that holds it all replaces what was `so_far`."""
    tidy = _SEPARATORS.sub(" ", normalize("NFKC", line).lower()).strip()
    is_a_hand = isinstance(wanted, HandWanted)
    typed = _cards(tidy) if isinstance(wanted, HandWanted) else _faces(wanted, tidy)
    if typed and len(typed) != wanted.size:
        typed = so_far + typed
    if not 0 < len(typed) <= wanted.size:
        some = words.counted(wanted.size, "card" if is_a_hand else "face")
        raise SkirmishError(
            f"{quoted(line)} is not {some}. Type, say, {example(wanted)}; or press Enter alone "
            f"for the game to {'deal' if is_a_hand else 'roll'}."
        )
    for each in typed:
        if isinstance(wanted, RollWanted) and not wanted.can_begin((each,)):
            sides = wanted.dice.sides
            raise SkirmishError(f"A d{sides} has no {each}. Its faces go from 1 to {sides}.")
        if isinstance(wanted, HandWanted) and typed.count(each) > wanted.left[each]:
            raise SkirmishError(f"{drawn_already(wanted, each)} Check it, or undo.")
    return typed


def written(wanted: Wanted, typed: Typed) -> str:
    return " ".join(map(words.card if isinstance(wanted, HandWanted) else str, typed))


def _faces(wanted: RollWanted, line: str) -> Typed:
    """Dice of one digit need no spaces between them. A d10 may show its ten as 0."""
    sides = wanted.dice.sides
    numbers = list(line.replace(" ", "")) if sides < 10 else line.split()
    if not all(re.fullmatch("[0-9]{1,4}", number) for number in numbers):
        return ()
    return tuple(int(number) or (10 if sides == 10 else 0) for number in numbers)


def _cards(line: str) -> Typed:
    if _CARD.sub("", line):
        if re.search(rf"(?<![a-z])[jqk] ?[{''.join(_SUITS)}](?![a-z])", line):
            raise SkirmishError("The deck has only ace to 10. Draw again for a picture card.")
        return ()
    return tuple(card(_RANKS[rank], _SUITS[sign]) for rank, sign in _CARD.findall(line))
