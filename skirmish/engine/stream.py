"""The battle's random numbers: a pure function of the seed and of how many have been drawn."""

from collections import deque
from collections.abc import Iterable

from numpy.random import PCG64

from skirmish.model.dice import Dice

_BLOCK = 256


class Stream:
    """Reads PCG64's raw output, which numpy promises never to change. Its `Generator` may."""

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self.seed = seed
        self.drawn = drawn
        self._bits: PCG64 | None = None
        self._ahead: list[int] = []

    def below(self, limit: int) -> int:
        if not self._ahead:
            self._read_ahead()
        self.drawn += 1
        return self._ahead.pop() * limit >> 64

    def faces(self, dice: Dice) -> tuple[int, ...]:
        return tuple([self.below(dice.sides) + 1 for _ in range(dice.count)])

    def sample(self, count: int, among: int) -> tuple[int, ...]:
        """The start of a shuffle of the numbers below `among`."""
        numbers = list(range(among))
        for index in range(count):
            other = index + self.below(among - index)
            numbers[index], numbers[other] = numbers[other], numbers[index]
        return tuple(numbers[:count])

    def _read_ahead(self) -> None:
        if self._bits is None:
            self._bits = PCG64(self.seed % 2**128)
            self._bits.advance(self.drawn)
        self._ahead = self._bits.random_raw(_BLOCK)[::-1].tolist()


class LoadedStream(Stream):
    """Shows the given faces first, one for each die rolled, and then turns honest."""

    def __init__(self, seed: int, faces: Iterable[int]) -> None:
        super().__init__(seed)
        self.loaded = deque(faces)

    def faces(self, dice: Dice) -> tuple[int, ...]:
        return tuple(
            self.loaded.popleft() if self.loaded else self.below(dice.sides) + 1
            for _ in range(dice.count)
        )
