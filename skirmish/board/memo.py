"""A table that fills itself in."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works each entry out on first use, and starts afresh when it holds `limit` of them.

    A hit is a plain dictionary look-up, which matters in the inner loops of paths and lines.
    """

    __slots__ = ("_limit", "_work_out")

    def __init__(self, work_out: Callable[[K], V], limit: int = 50_000) -> None:
        self._work_out = work_out
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
