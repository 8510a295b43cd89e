"""Chance that gives the same map on every machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import match, quoted, suggestion

Item = TypeVar("Item")


class Luck:
    """Uses only `Random.random`, which Python promises never to change. Its `choice` may."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._random = Random(f"{seed:x} {purpose}").random

    def chance(self, share: float) -> bool:
        return self._random() < share

    def between(self, least: int, most: int) -> int:
        """Either end may come up."""
        return least + int(self._random() * (most - least + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())


def named_or_drawn(what: str, word: str | None, choices: Sequence[str], seed: int) -> str:
    """The choice that a word means, or without a word the one that the seed falls on."""
    if word is None:
        return Luck(seed, what).pick(choices)
    if found := match(word, choices):
        return found
    raise SkirmishError(f"there is no {what} {quoted(word)}. {suggestion(word, choices)}")
