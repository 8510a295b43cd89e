"""The battle's random numbers: a pure function of the seed and of how many have been drawn."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from secrets import randbits
from typing import Self

from numpy.random import PCG64

from skirmish.model.dice import Dice

SECRET_BITS = 128  # all that PCG64 takes
_READ_FIRST, _READ_AHEAD = 128, 1024  # an imagined battle seldom needs more than the first


def fresh_seed() -> int:
    """128 random bits. A short seed could be found by trial from the first face-up cards."""
    return randbits(SECRET_BITS)


class Stream:
    """Reads PCG64's raw output, which numpy promises never to change. Its `Generator` may."""

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self.seed = seed
        self.drawn = drawn
        # The numbers from the `_first` on. The list never changes, so forks share it.
        self._first, self._ahead = drawn, list[int]()

    def fork(self) -> Self:
        """A copy that draws the same numbers from here on, without using up this one's."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def faces(self, dice: Dice, roller: Hashable = None) -> tuple[int, ...]:
        """`roller` says who rolls and why, for a stream that keeps such rolls apart."""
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
        if self.drawn + count > self._first + len(self._ahead):
            bits = PCG64(self.seed % 2**SECRET_BITS)
            bits.advance(self.drawn)
            more = _READ_AHEAD if self._ahead else _READ_FIRST
            self._first, self._ahead = self.drawn, bits.random_raw(count + more).tolist()
        start = self.drawn - self._first
        self.drawn += count
        return self._ahead[start : start + count]


class LoadedStream(Stream):
    """Shows the given faces first, one for each die rolled, and then rolls at random."""

    def __init__(self, seed: int, faces: Iterable[int]) -> None:
        super().__init__(seed)
        self.loaded = deque(faces)

    def fork(self) -> Self:
        twin = super().fork()
        twin.loaded = self.loaded.copy()
        return twin

    def faces(self, dice: Dice, roller: Hashable = None) -> tuple[int, ...]:
        if not self.loaded:
            return super().faces(dice, roller)
        given = [self.loaded.popleft() for _ in range(min(dice.count, len(self.loaded)))]
        return (*given, *super().faces(Dice(dice.count - len(given), dice.sides), roller))
