"""Dice that neither a server nor a player chooses alone. docs/online.md gives the recipe."""

import hmac
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import count
from secrets import token_hex

from skirmish.engine.stream import SECRET_BITS, Stream
from skirmish.model.pledge import Pledge

_SPAN = 2**64


def fresh_secret() -> str:
    """A server's secret, or a player's contribution. Each serves for one battle only."""
    return token_hex(32)


def commitment_to(secret: str) -> str:
    return sha256(bytes.fromhex(secret)).hexdigest()


class FairStream(Stream):
    """Each number is a keyed hash of its place in the stream, so one tells nothing of the next.

    Its `seed` is for the bots. It is drawn from the key, and gives away no die.
    """

    def __init__(self, secret: str, contributions: Mapping[str, str], drawn: int = 0) -> None:
        added = "".join(contributions[side] for side in sorted(contributions))
        self._key = hmac.digest(bytes.fromhex(secret), bytes.fromhex(added), "sha256")
        self.pledge = Pledge(commitment_to(secret), dict(contributions), secret)
        super().__init__(self._hashed("bots", SECRET_BITS), drawn)

    def _below(self, sizes: Sequence[int]) -> list[int]:
        return [self._next_below(size) for size in sizes]

    def _next_below(self, size: int) -> int:
        """A hash from the uneven end of the span is drawn again, or low faces would be favoured."""
        place, even = self.drawn, _SPAN - _SPAN % size
        self.drawn += 1
        hashes = (self._hashed(f"{place} {attempt}", 64) for attempt in count())
        return next(number for number in hashes if number < even) % size

    def _hashed(self, text: str, bits: int) -> int:
        return int.from_bytes(hmac.digest(self._key, text.encode(), "sha256")[: bits // 8])
