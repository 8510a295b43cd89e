"""The battle's random numbers: a pure function of the seed and of how many have been drawn."""

from collections import deque
from collections.abc import Iterable, Sequence
from secrets import randbits
from typing import Self

from numpy.random import PCG64

from skirmish.model.dice import Dice

SECRET_BITS = 128  # all that PCG64 takes
_READ_AHEAD = 256


def fresh_seed() -> int:
    """128 random bits. A short seed could be found by trial from the first face-up cards."""
    return randbits(SECRET_BITS)


class Stream:
    """Reads PCG64's raw output, which numpy promises never to change. Its `Generator` may."""

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self.seed = seed
        self.drawn = drawn
        self._bits: PCG64 | None = None
        self._ahead: list[int] = []

    def fork(self) -> Self:
        """A copy that draws the same numbers from here on, without using up this one's."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._bits, twin._ahead = None, self._ahead.copy()
        return twin

    def faces(self, dice: Dice) -> tuple[int, ...]:
        return tuple([number + 1 for number in self._below([dice.sides] * dice.count)])

    def sample(self, count: int, among: int) -> tuple[int, ...]:
        """The start of a shuffle of the numbers below `among`."""
        numbers = list(range(among))
        for index, step in enumerate(self._below(range(among, among - count, -1))):
            other = index + step
            numbers[index], numbers[other] = numbers[other], numbers[index]
        return tuple(numbers[:count])

    def _below(self, sizes: Sequence[int]) -> list[int]:
        """The next numbers, each from 0 up to its size."""
        return [raw * size >> 64 for raw, size in zip(self._take(len(sizes)), sizes, strict=True)]

    def _take(self, count: int) -> list[int]:
        """The next numbers, each of 64 bits."""
        if len(self._ahead) < count:
            if self._bits is None:
                self._bits = PCG64(self.seed % 2**SECRET_BITS)
                self._bits.advance(self.drawn + len(self._ahead))
            self._ahead += self._bits.random_raw(count + _READ_AHEAD).tolist()
        taken = self._ahead[:count]
        del self._ahead[:count]
        self.drawn += count
        return taken


class LoadedStream(Stream):
    """Shows the given faces first, one for each die rolled, and then rolls at random."""

    def __init__(self, seed: int, faces: Iterable[int]) -> None:
        super().__init__(seed)
        self.loaded = deque(faces)

    def fork(self) -> Self:
        twin = super().fork()
        twin.loaded = self.loaded.copy()
        return twin

    def faces(self, dice: Dice) -> tuple[int, ...]:
        given = [self.loaded.popleft() for _ in range(min(dice.count, len(self.loaded)))]
        return (*given, *super().faces(Dice(dice.count - len(given), dice.sides)))
