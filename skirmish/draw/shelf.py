"""A cache of pictures that is bounded by their memory."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Generic, TypeVar, TypeVarTuple

from pygame import Surface

from skirmish.model.art import BYTES_A_PIXEL

K = TypeVar("K")
V = TypeVar("V")
Order = TypeVarTuple("Order")

_ENTRY_BYTES = 500  # so that entries without pixels are bounded too


class Shelf(Generic[K, V]):
    """Drops what was used longest ago once it holds `capacity` bytes, but never the newest."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.held = 0
        self._entries: OrderedDict[K, tuple[V, int]] = OrderedDict()

    def get(self, key: K) -> V | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def discard(self, is_stale: Callable[[K], bool]) -> None:
        for key in list(filter(is_stale, self._entries)):
            self.held -= self._entries.pop(key)[1]

    def put(self, key: K, value: V, *pictures: Surface) -> V:
        """Keeps a value, which weighs as much as the pictures in it."""
        if key in self._entries:
            self.held -= self._entries.pop(key)[1]
        pixels = sum(picture.width * picture.height for picture in pictures)
        weight = _ENTRY_BYTES + pixels * BYTES_A_PIXEL
        self._entries[key] = (value, weight)
        self.held += weight
        while self.held > self.capacity and len(self._entries) > 1:
            self.held -= self._entries.popitem(last=False)[1][1]
        return value


def shelved(
    capacity: int,
) -> Callable[[Callable[[*Order], Surface]], Callable[[*Order], Surface]]:
    """As `lru_cache`, for pictures that grow with the zoom, which no count would bound."""

    def keeping(make: Callable[[*Order], Surface]) -> Callable[[*Order], Surface]:
        shelf: Shelf[tuple[*Order], Surface] = Shelf(capacity)

        @wraps(make)
        def fetch(*order: *Order) -> Surface:
            if (picture := shelf.get(order)) is None:
                picture = make(*order)
                shelf.put(order, picture, picture)
            return picture

        return fetch

    return keeping
