"""All that the server stores of a battle besides its scenario, actions and chat.

It is stored as JSON under these fields' names, and later releases must read it. A field may be
added with a default. Any other change needs a new `database.SCHEMA`.
"""

from collections.abc import Container
from hashlib import sha256
from hmac import compare_digest

from msgspec import Struct

from skirmish.bots.orders import NO_ORDERS, Orders
from skirmish.files.saves import FORMAT
from skirmish.match.orders import FigureOrders
from skirmish.model.scenario import HUMAN
from skirmish.online.messages import Arrangement, Chair, Phase, Player, Seating


def hashed(token: str) -> str:
    """A token is 130 random bits, so it needs no salt."""
    return sha256(token.encode()).hexdigest()


def fits(token: str, stored_hash: str) -> bool:
    return compare_digest(hashed(token), stored_hash)


class SeatEntry(Struct, kw_only=True):
    team: str
    player: Player  # as it is now: a bot may have taken over
    token_hash: str = ""  # a side that was a bot's from the start has none
    name: str = ""
    contribution: str | None = None  # to this game's dice
    rematch: str | None = None  # and to the next one's
    handled: int = 0  # the serial of its last request
    standing_orders: Orders = NO_ORDERS
    figure_orders: FigureOrders = {}
    conceded: bool = False  # among three sides, that waits for the end of the action under way
    seconds: float | None = None  # on its clock, as of `Docket.since`


class Docket(Struct, kw_only=True):
    format: int = FORMAT  # that of saves, in which the scenario and the actions are stored
    title: str
    briefing: str
    terms: Arrangement
    seats: dict[str, SeatEntry]  # by side, in order
    watch_hash: str
    secret: str
    next_secret: str  # for a rematch
    mustered: bool = False  # whether a brought warband has changed the scenario
    game: int = 1
    phase: Phase = Phase.GATHERING
    number: int = 0  # how often the events have changed
    rewritten: int = 0  # the last `number` at which they did not simply grow
    round: int = 1
    asked: str | None = None  # the side
    waits_for: str | None = None  # that side again, unless the computer answers for it
    since: float = 0  # the server's uptime when the clocks were last read
    chat: int = 0  # how many lines there have been

    @property
    def people(self) -> dict[str, SeatEntry]:
        """The seats that have invitations."""
        return {side: seat for side, seat in self.seats.items() if seat.token_hash}

    @property
    def computer_is_asked(self) -> bool:
        return self.asked is not None and self.waits_for is None

    @property
    def clock_runs(self) -> bool:
        return self.asked is not None and self.seats[self.asked].seconds is not None

    def seconds_left(self, side: str, now: float) -> float | None:
        seconds = self.seats[side].seconds
        if seconds is None or side != self.asked:
            return seconds
        return max(0, seconds - max(0, now - self.since))

    def is_late(self, side: str, now: float) -> bool:
        return side == self.asked and self.seconds_left(side, now) == 0

    def read_clocks(self, now: float) -> None:
        """Call it before changing who is asked, or anyone's `seconds`."""
        if self.asked is not None:
            self.seats[self.asked].seconds = self.seconds_left(self.asked, now)
        self.since = now

    def waits_on(self, side: str | None) -> bool:
        if side is None:
            return False
        return self.seats[side].contribution is None or side == self.waits_for

    def seating(self, present: Container[str | None], now: float) -> Seating:
        """It goes by who is `asked`. Whether an order answers for them is their own affair."""
        chairs = (
            Chair(
                side=side,
                team=seat.team,
                player=seat.player,
                name=seat.name,
                taken=seat.player != HUMAN or seat.contribution is not None,
                present=seat.player != HUMAN or side in present,
                thinking=side == self.asked,
                seconds=self.seconds_left(side, now),
                late=self.is_late(side, now),
                rematch=seat.rematch is not None,
            )
            for side, seat in self.seats.items()
        )
        return Seating(self.phase, tuple(chairs))
