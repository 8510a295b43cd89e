"""The thread that keeps a seat connected, and passes on only what it has checked."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.match.seat import Host
from skirmish.model.scenario import Scenario
from skirmish.online import messages as m
from skirmish.online.client import checks
from skirmish.online.client.connection import UnreachableError, Wire, greeted, out_of_turn
from skirmish.online.client.outbox import Outbox
from skirmish.online.client.witness import Conclusion, Witness, was_taken
from skirmish.online.invitations import Link

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0  # seconds between tries
_MOST_UNREAD = 1000
_TOO_LATE = "This seat keeps the figures with which it was first taken."


class LinkState(StrEnum):
    CONNECTING = "connecting"
    ONLINE = "online"
    RECONNECTING = "reconnecting"


class LinkChange(NamedTuple):
    state: LinkState
    fault: str = ""


class TimedSeating(NamedTuple):
    seating: m.Seating
    at: float  # by `time.monotonic`


class Receipt(NamedTuple):
    """A request has taken effect, or has been refused."""

    request: m.Request
    refusal: str = ""


class NextGame(NamedTuple):
    """A rematch has begun. The session has ended, since that needs seats of its own."""


Tiding = (
    LinkChange
    | m.Welcome
    | TimedSeating
    | m.Heard
    | Scenario
    | m.Told
    | Receipt
    | Conclusion
    | NextGame
    | str  # a notice
    | Exception  # the end of the session
)


class Session:
    """Other threads only read `tidings`, and call `request` and `close`. None of those waits long.

    With `patience`, it tries for so many seconds whenever the server is gone. Without, it gives up
    on a server that it has never reached, and on no other.
    """

    def __init__(self, link: Link, sit: m.Sit, host: Host, patience: float | None) -> None:
        self.tidings: SimpleQueue[Tiding] = SimpleQueue()
        self._link, self._sit, self._host, self._patience = link, sit, host, patience
        self._outbox = Outbox()
        self._witness: Witness | None = None
        self._concluded = False
        self._lost_at: float | None = time.monotonic()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = Thread(target=self._run, name="connection", daemon=True)
        self._thread.start()

    def request(self, request: m.Request) -> None:
        """Its serial is filled in here. It is sent, and sent again, until there is a `Receipt`."""
        self._soon(lambda: self._add(request))

    def close(self) -> None:
        self._soon(self._task.cancel)
        self._thread.join(timeout=5)

    def _soon(self, work: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the session has ended, and its last tiding says why
            self._loop.call_soon_threadsafe(work)

    def _add(self, request: m.Request) -> None:
        if isinstance(request, m.Instruct):
            self._sit = replace(self._sit, orders=request.orders)
        elif isinstance(request, m.Rematch) and self._witness:
            request = replace(request, contribution=self._witness.contribution_to_a_rematch())
        self._outbox.add(request)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.get_loop().run_until_complete(self._task)
            except asyncio.CancelledError:
                if self._witness:
                    self._witness.note_what_was_seen()
            except Exception as error:  # raised again where the tidings are read
                self.tidings.put(error)

    async def _stay_connected(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            tried_at, number = time.monotonic(), self._sit.number
            try:
                async with greeted(self._link) as wire:
                    await self._attend(wire)
                self.tidings.put(NextGame())
                return
            except UnreachableError as error:
                if self._lost_at is None:
                    self._lost_at = time.monotonic()
                    # A server that only seats us and hangs up is tried ever less often.
                    if number != self._sit.number or self._lost_at - tried_at > _LONGEST_PAUSE:
                        pause = _FIRST_PAUSE
                if self._has_no_patience_left(time.monotonic() - self._lost_at):
                    raise
                state = LinkState.RECONNECTING if self._witness else LinkState.CONNECTING
                self.tidings.put(LinkChange(state, str(error)))
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)

    def _has_no_patience_left(self, waited: float) -> bool:
        return self._witness is None if self._patience is None else waited >= self._patience

    async def _attend(self, wire: Wire) -> None:
        """Returns only when a rematch has begun."""
        welcome = checks.checked_welcome(await wire.expect(m.Welcome), self._link)
        if self._witness is None:
            self._witness = Witness(self._link, welcome, self._host, self.tidings.put)
            self.tidings.put(welcome)
            if self._sit.warband and was_taken(welcome):
                self.tidings.put(_TOO_LATE)
        witness = self._witness
        if self._is_next_game(witness, welcome.game):
            return
        checks.require_sound(welcome.side == witness.side, "It has given this seat another side.")
        contribution = witness.contribution_to(welcome.commitment)
        events = witness.seat.view.event_count if witness.seat else 0
        await wire.send(replace(self._sit, contribution=contribution, events=events))
        self._outbox.reconnected((await wire.expect(m.Seated)).handled)
        if welcome.seating.phase is not m.Phase.PLAYING:
            self._acknowledge_missed()
        self._lost_at = None
        self.tidings.put(LinkChange(LinkState.ONLINE))
        sending = asyncio.create_task(self._outbox.send_for_ever(wire))
        try:
            while self._take(witness, await wire.receive()):
                while self.tidings.qsize() > _MOST_UNREAD:
                    await asyncio.sleep(_FIRST_PAUSE)
                await asyncio.sleep(0)  # lest a flood keep the session from closing
        finally:
            sending.cancel()

    def _take(self, witness: Witness, message: m.ToClient) -> bool:
        """False when a rematch has begun."""
        put = self.tidings.put
        match message:
            case m.Seating():
                put(TimedSeating(checks.checked_seating(message, witness.sides), time.monotonic()))
            case m.Heard(index=index):
                if index > self._sit.chat:
                    self._sit = replace(self._sit, chat=index)
                    put(checks.checked_chat(message, witness.sides))
            case m.Began(game=game) if self._is_next_game(witness, game):
                return False
            case m.Began(game=game) if witness.seat is None:
                put(witness.begin(message))
                self._sit = replace(self._sit, game=game)
            case m.Told(number=number, update=update):
                put(replace(message, update=witness.told(update)))
                self._sit = replace(self._sit, number=number)
                self._acknowledge_missed()
            case m.Done(serial=serial, refusal=refusal):
                if request := self._outbox.done(serial):
                    put(Receipt(request, m.one_line(refusal)))
            case m.Concluded():
                if not self._concluded:
                    put(witness.conclude(message))
                self._concluded = True
            case _:
                raise out_of_turn(message)
        return True

    def _is_next_game(self, witness: Witness, game: int) -> bool:
        checks.require_sound(game >= witness.game, "It has gone back to an earlier game.")
        return game > witness.game

    def _acknowledge_missed(self) -> None:
        for request in self._outbox.take_missed():
            self.tidings.put(Receipt(request))
