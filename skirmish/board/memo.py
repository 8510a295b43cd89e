"""A table that fills itself in."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works each entry out on first use. At `limit` entries, it drops the oldest quarter.

    A hit is a plain dictionary look-up, which matters in the inner loops of paths and lines.
    Threads may share a memo: at worst, both work out the same entry.
    """

    __slots__ = ("_limit", "_work_out")

    def __init__(self, work_out: Callable[[K], V], limit: int = 50_000) -> None:
        self._work_out = work_out
        self._limit = limit

    def __missing__(self, key: K) -> V:
        value = self._work_out(key)
        if len(self) >= self._limit:
            # The keys are copied in one step, because another thread may add or drop some.
            for old in list(self)[: -(self._limit * 3 // 4) or None]:
                self.pop(old, None)
        self[key] = value
        return value
