"""One game as the server tells it: checked as it comes, noted on the disk, audited at the end."""

from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.engine.fair import fresh_secret
from skirmish.errors import SkirmishError
from skirmish.match import Seat, Update
from skirmish.match.seat import Host
from skirmish.model.record import Record
from skirmish.model.scenario import Scenario
from skirmish.online import messages as m
from skirmish.online.client import audit, checks
from skirmish.online.client.joined import JoinedBattle, Promise, recall, remember
from skirmish.online.client.shelving import shelve
from skirmish.online.invitations import Link

ADDED_ELSEWHERE = "This seat was first taken elsewhere, so this machine added nothing to the dice."
_MOST_SIGHTINGS = 100


class Conclusion(NamedTuple):
    record: Record
    path: Path | None  # in the library, if that could be written
    dice_fault: str | None


def was_taken(welcome: m.Welcome) -> bool:
    """Whether anyone has sat in this seat before."""
    return any(chair.taken for chair in welcome.seating.chairs if chair.side == welcome.side)


class Witness:
    """For the connection's thread, since it waits for the disk. `warn` tells the player."""

    def __init__(
        self, link: Link, welcome: m.Welcome, host: Host, warn: Callable[[str], None]
    ) -> None:
        self.game, self.side = welcome.game, welcome.side
        self.sides = [chair.side for chair in welcome.seating.chairs]
        self.seat: Seat | None = None  # a copy that nothing shows, on which updates are tried
        self._link, self._host, self._warn = link, host, warn
        self._next_commitment = ""
        known = recall(link)
        self._joined = JoinedBattle(
            invitation=str(link),
            title=welcome.title,
            side=welcome.side or "",
            promises=known.promises if known else {},
        )
        if self.game not in self._joined.promises:
            taken = was_taken(welcome)
            own = None if taken or self.side is None else fresh_secret()
            self._note(Promise(welcome.commitment, own))
            if taken:
                warn(ADDED_ELSEWHERE)
        else:
            self._note(self._promise)

    @property
    def _promise(self) -> Promise:
        return self._joined.promises[self.game]

    def contribution_to(self, commitment: str) -> str | None:
        """It is on the disk already. A server that has seen it may not commit to anything else."""
        self._require_same(commitment == self._promise.commitment)
        return self._promise.own

    def contribution_to_a_rematch(self) -> str:
        game = self.game + 1
        promise = self._joined.promises.get(game) or Promise(self._next_commitment, fresh_secret())
        self._joined = replace(self._joined, over=False)
        self._note(promise, game)
        return promise.own or fresh_secret()

    def begin(self, began: m.Began) -> Scenario:
        scenario = checks.checked_record(began.scenario, self.sides).scenario
        checks.require_sound(set(began.contributions) <= set(self.sides), "A stranger added dice.")
        self.contribution_to(began.commitment)
        self._require_same(self._promise.contributions in (None, began.contributions))
        self._note(replace(self._promise, contributions=began.contributions))
        self.seat = Seat(self._host, scenario, self.side)
        return scenario

    def told(self, update: Update) -> Update:
        """Without the events that the seat has already, so a reconnection looks like no undo."""
        if self.seat is None:
            raise m.MessageError("An update came before the battle began.")
        view = self.seat.view
        if 0 <= update.start < view.event_count:
            pairs = zip(view.events_since(update.start), update.events, strict=False)
            same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            update = replace(update, start=update.start + same, events=update.events[same:])
            if update.start < view.event_count:
                self.note_what_was_seen()
        checks.receive_checked(self.seat, update)
        return replace(update, orders_ended=m.one_line(update.orders_ended))

    def conclude(self, concluded: m.Concluded) -> Conclusion:
        """An unfair battle goes into the library too, as evidence."""
        record = checks.checked_record(concluded.record, self.sides)
        if not (self.seat and self.seat.view.state.verdict and record.finished):
            raise m.MessageError("It closed a battle that is not over.")
        self._next_commitment = concluded.next_commitment
        if offered := self._joined.promises.get(self.game + 1):
            self._require_same(offered.commitment == self._next_commitment)
        fault = audit.dice_fault(record, self._promise, self.seat.view)
        try:
            path = shelve(record)
        except SkirmishError as error:
            self._warn(f"{error} The server still has it: join again to fetch it.")
            return Conclusion(record, None, fault)
        self._joined = replace(self._joined, over=self.game + 1 not in self._joined.promises)
        self._note(self._promise)
        return Conclusion(record, path, fault)

    def note_what_was_seen(self) -> None:
        """Before the events go out of memory, by an undo or because the player leaves."""
        if self.seat and not self._joined.over:
            seen, sighting = self._promise.sightings, audit.sighting_of(self.seat.view)
            if sighting not in seen:
                self._note(replace(self._promise, sightings=(*seen[:_MOST_SIGHTINGS], sighting)))

    def _require_same(self, holds: bool) -> None:
        if not holds:
            raise SkirmishError(
                f"The server at {self._link.place} has changed its commitment to the dice, or the "
                "players' contributions, so they would not be fair. Start a new battle."
            )

    def _note(self, promise: Promise, game: int | None = None) -> None:
        kept = {n: each for n, each in self._joined.promises.items() if n >= self.game}
        promises = kept | {self.game if game is None else game: promise}
        self._joined = replace(self._joined, promises=promises)
        if self.side is not None:
            try:
                remember(self._link, self._joined)
            except SkirmishError as error:
                self._warn(f"{error} Play goes on, but keep your invitation.")
