"""What a match tells one side after each answer. It holds no other side's secrets."""

from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from skirmish.match.orders import FigureOrders
from skirmish.model.decisions import Decision
from skirmish.model.events import AnyEvent
from skirmish.rules.acts import decode_option


class Update(Struct, frozen=True):
    """Applying a side's `events` to the opening state gives exactly that side's state."""

    start: int  # how many earlier events still stand: all, unless an answer was taken back
    events: tuple[AnyEvent, ...]
    under_way: int  # how many of the last events belong to an action that is not over
    decision: Decision | None  # without its options, if it is another side's
    may_undo: bool
    orders: FigureOrders = {}  # of this side's figures alone
    orders_ended: str = ""  # why some have ended since this side last chose anything

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        update = msgspec.json.decode(text, type=cls, dec_hook=decode_option)
        return replace(update, decision=plain(update.decision))


def plain(decision: Decision | None) -> Decision | None:
    """With its options in a tuple. The rules may list them lazily, and JSON gives a list."""
    return decision and replace(decision, options=tuple(decision.options))
