"""One battle in memory, and the guests at it. Nobody is told of a change before it is stored."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from skirmish.model.decisions import RefusedError
from skirmish.online import messages as say
from skirmish.online.messages import Denial, Phase
from skirmish.online.server.crews import Crews
from skirmish.online.server.database import Amendment, Database
from skirmish.online.server.guest import Guest
from skirmish.online.server.keeping import Dossier
from skirmish.online.server.limits import DeniedError, ServerLimits, report
from skirmish.online.server.shelf import SaveShelf
from skirmish.online.server.thinking import thought_out
from skirmish.online.server.umpire import Umpire

_REPLACED = "This invitation has been used again elsewhere, and the seat has gone there."


class Room:
    """It loads its battle when first needed. A fault sends its guests away and unloads it."""

    def __init__(
        self, battle: str, folder: Path, database: Database, crews: Crews, limits: ServerLimits
    ) -> None:
        self.battle, self._shelf = battle, SaveShelf(folder, crews)
        self._database, self._crews, self._limits = database, crews, limits
        self._guests: list[Guest] = []
        self._turn = asyncio.Lock()
        self._used = time.monotonic()
        self._umpire: Umpire | None = None
        self._computer: asyncio.Task[None] | None = None
        self._alarm: asyncio.Task[None] | None = None  # for when the running clock will run out
        self._seating: object = None  # the gist of the last that was sent
        self._faults = 0

    @property
    def present(self) -> set[str | None]:
        return {guest.side for guest in self._guests}

    @property
    def is_idle(self) -> bool:
        busy = self._guests or self._turn.locked() or self._computer
        return not busy and time.monotonic() - self._used >= self._limits.idle_seconds

    async def wake(self) -> None:
        """Lets the computer play on, with nobody there."""
        with suppress(DeniedError):
            async with self._alone():
                pass

    async def seat(self, guest: Guest, sit: say.Sit) -> None:
        async with self._alone() as umpire:
            side, docket = guest.side, umpire.docket
            alike = [other for other in self._guests if other.side == side]
            if side is None and len(alike) >= self._limits.onlookers:
                raise DeniedError(Denial.FULL, "This battle has all the onlookers that it takes.")
            if side is not None:
                await self._change(umpire, partial(umpire.sit, side, sit))
                for other in alike:
                    other.dismiss(DeniedError(Denial.REPLACED, _REPLACED))
                    self._guests.remove(other)
            seat = docket.seats.get(side or "")
            guest.send(say.Seated(seat.handled, seat.contribution) if seat else say.Seated(0, None))
            self._guests.append(guest)
            if not self._show_seating(umpire):
                guest.send(docket.seating(self.present, self._database.uptime()))
            for line in umpire.dossier.chat:
                if line.index > sit.chat:
                    guest.send(line)
            if docket.phase is not Phase.GATHERING:
                if sit.game != docket.game:
                    guest.send(self._shelf.began(umpire.dossier))
                guest.send(await asyncio.to_thread(umpire.catch_up, side, sit))
            if docket.phase is Phase.OVER:
                guest.send(self._shelf.concluded(umpire.dossier))

    async def handle(self, guest: Guest, request: say.AnyRequest) -> None:
        if guest.dismissed:  # this room may have been closed since, and must not load again
            return
        async with self._alone() as umpire:
            if guest not in self._guests:
                return
            try:
                if guest.side is None:
                    raise RefusedError("An onlooker can only watch.")
                now = self._database.uptime()
                await self._change(umpire, partial(umpire.handle, guest.side, request, now))
            except RefusedError as error:
                guest.send(say.Done(request.serial, str(error), error.reason))
            else:
                guest.send(say.Done(request.serial))

    async def leave(self, guest: Guest) -> None:
        async with self._turn:
            self._used = time.monotonic()
            if guest in self._guests:
                self._guests.remove(guest)
                if self._umpire:
                    self._show_seating(self._umpire)

    def close(self) -> None:
        for task in filter(None, (self._computer, self._alarm)):
            task.cancel()

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[Umpire]:
        """Raises DeniedError in place of any fault."""
        async with self._turn:
            self._used = time.monotonic()
            try:
                yield self._umpire or await self._load()
            except DeniedError:
                raise
            except Exception as error:
                denial = report(f"battle {self.battle}", error)
                self._umpire, self._seating, self._faults = None, None, self._faults + 1
                while self._guests:
                    self._guests.pop().dismiss(denial)
                raise denial from error

    async def _load(self) -> Umpire:
        dossier = await asyncio.to_thread(Dossier, await self._database.load(self.battle))
        if self._faults > 1:  # a figure's order may be the cause, and would never let it go on
            for seat in dossier.docket.seats.values():
                seat.figure_orders = {}
        self._umpire = umpire = await asyncio.to_thread(Umpire, dossier)
        await self._change(umpire, lambda: None)
        return umpire

    async def _change(self, umpire: Umpire, change: Callable[[], None]) -> None:
        """The rules run on a thread, so that a big battle takes turns with the others."""
        docket = umpire.docket
        game, phase, chat = docket.game, docket.phase, docket.chat

        def settled() -> tuple[dict[str | None, say.Told], Amendment | None]:
            change()
            return umpire.settle(self._database.uptime()), umpire.dossier.amendment()

        news, amendment = await asyncio.to_thread(settled)
        if amendment:
            await self._database.store(self.battle, amendment)
        begun = docket.game != game or (phase is Phase.GATHERING and docket.phase is not phase)
        lines = [line for line in umpire.dossier.chat if line.index > chat]
        for guest in self._guests:
            if begun:
                guest.send(self._shelf.began(umpire.dossier))
            if guest.side in news:
                guest.send(news[guest.side])
            for line in lines:
                guest.send(line)
        self._show_seating(umpire)
        if docket.phase is Phase.OVER and (begun or phase is not Phase.OVER):
            for guest in self._guests:
                guest.send(self._shelf.concluded(umpire.dossier))
        if docket.computer_is_asked and self._computer is None:
            self._computer = asyncio.create_task(self._play_for_computer())

    def _show_seating(self, umpire: Umpire) -> bool:
        """Tells everyone, if more has changed than a running clock. Says whether it did."""
        docket = umpire.docket
        seating = docket.seating(self.present, now := self._database.uptime())
        chairs = [replace(each, seconds=docket.seats[each.side].seconds) for each in seating.chairs]
        if (gist := (seating.phase, docket.since, chairs)) == self._seating:
            return False
        self._seating = gist
        for guest in self._guests:
            guest.send(seating)
        if self._alarm:
            self._alarm.cancel()
        left = docket.seconds_left(docket.asked, now) if docket.asked else None
        self._alarm = asyncio.create_task(self._call_time(left)) if left else None
        return True

    async def _call_time(self, seconds: float) -> None:
        await asyncio.sleep(seconds + 0.05)  # a timer may ring a tick early
        async with self._turn:
            if self._umpire:
                self._show_seating(self._umpire)

    # The computer

    async def _play_for_computer(self) -> None:
        """The battle is not held while a bot thinks, so a player may chat, cancel or concede."""
        try:
            with suppress(DeniedError):
                while await self._answer_for_computer():
                    pass
        finally:
            self._computer = None

    async def _answer_for_computer(self) -> bool:
        """False if there was nothing for it to answer."""
        async with self._alone() as umpire:
            if not umpire.docket.computer_is_asked:
                return False
            if (thought := umpire.thought()) is None:
                await self._change(umpire, umpire.follow_standing_order)
                return True
            seen, scenario = umpire.seen_by(thought.side), umpire.dossier.scenario
        thinking = asyncio.create_task(thought_out(self._crews, thought, seen, scenario))
        try:
            await asyncio.wait([thinking])
        finally:
            thinking.cancel()
        async with self._alone() as umpire:
            place = thinking.result()  # a bot's fault is raised here, as the battle's
            if umpire.docket.computer_is_asked and umpire.thought() == thought:
                await self._change(umpire, partial(umpire.give, place))
        return True
