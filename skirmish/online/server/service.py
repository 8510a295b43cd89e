"""Letting connections in, and keeping the rooms of the battles that are in use."""

import asyncio
import shutil
import time
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from skirmish.engine.fair import commitment_to
from skirmish.files.typed.spelling import quoted
from skirmish.online import messages as say
from skirmish.online.invitations import BATTLE_PATH
from skirmish.online.messages import Denial
from skirmish.online.server import paperwork
from skirmish.online.server.crews import Crew, Crews
from skirmish.online.server.database import Database
from skirmish.online.server.docket import Docket, fits, hashed
from skirmish.online.server.folder import PRIVATE_FOLDER
from skirmish.online.server.guest import Guest
from skirmish.online.server.keeping import read_docket
from skirmish.online.server.limits import DeniedError, ServerLimits, report
from skirmish.online.server.room import Room
from skirmish.online.server.starting import opened, receive_upload
from skirmish.release import VERSION

_SWEEP_SECONDS = 5  # also the most that a kill gives back to a running clock
_FORGET_SECONDS = 3_600
_UNINVITED = (
    "This server does not know that invitation or address. Copy the whole of it again, or ask "
    "for a new one."
)


class Service:
    def __init__(self, folder: Path, token: str, limits: ServerLimits, crews: Crews) -> None:
        self._saves = folder / "battles"
        self._saves.mkdir(PRIVATE_FOLDER, exist_ok=True)
        for made in self._saves.glob("*/*"):  # the database may be an older copy than these
            if made.name != paperwork.OFFER and made.is_file():
                made.unlink()
        self._database = Database(folder / "battles.sqlite")
        self._token_hash, self._limits, self._crews = hashed(token), limits, crews
        self.rooms: dict[str, Room] = {}
        self._starting: set[str] = set()
        self._strangers: dict[Guest, None] = {}  # the oldest first
        self._admitted: set[Guest] = set()
        self._housekeeping = asyncio.create_task(self._keep_house())

    async def attend(self, socket: ServerConnection) -> None:
        """One connection, from first to last."""
        guest = Guest(socket, self._limits)
        delivery = asyncio.create_task(guest.deliver())
        try:
            await self._converse(guest, socket.request.path if socket.request else "")
        except DeniedError as error:
            guest.dismiss(error)
        except ConnectionClosed:
            guest.cut_off()
        except Exception as error:
            guest.dismiss(report("a connection", error))
        finally:
            self._strangers.pop(guest, None)
            self._admitted.discard(guest)
            guest.dismiss()
            await asyncio.wait([delivery], timeout=self._limits.patience)
            delivery.cancel()
            guest.cut_off()

    def stop(self) -> None:
        """Drops every connection. Clients come back by themselves."""
        for guest in (*self._strangers, *self._admitted):
            guest.cut_off()
        self._housekeeping.cancel()

    async def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        await self._database.keep_uptime()
        await self._database.close()

    async def _converse(self, guest: Guest, path: str) -> None:
        self._strangers[guest] = None
        if len(self._strangers) > self._limits.strangers:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.cut_off()
        hello = await guest.receive(self._limits.patience)
        if not isinstance(hello, say.Hello):
            raise DeniedError(Denial.MALFORMED, "A connection must begin with a greeting.")
        if hello.release != VERSION:
            raise DeniedError(
                Denial.RELEASE,
                f"This server runs Skirmish {VERSION}, and you have {quoted(hello.release)}. "
                "Both need the same release: update the older one.",
            )
        if not (named := BATTLE_PATH.fullmatch(path)):
            raise DeniedError(Denial.UNINVITED, _UNINVITED)
        battle = named[1]
        if fits(hello.token, self._token_hash):
            self._admit(guest)
            await self._start(guest, battle)
        else:
            await self._greet(guest, battle, hello.token)
            await self._play(guest, battle)

    async def _greet(self, guest: Guest, battle: str, token: str) -> None:
        if (stored := await self._database.docket(battle)) is None:
            raise DeniedError(Denial.UNINVITED, _UNINVITED)
        docket = read_docket(stored)
        sides = [side for side, seat in docket.people.items() if fits(token, seat.token_hash)]
        if not (sides or fits(token, docket.watch_hash)):
            raise DeniedError(Denial.UNINVITED, _UNINVITED)
        guest.side = sides[0] if sides else None
        self._admit(guest)
        guest.send(self._welcome(battle, docket, guest.side))

    def _admit(self, guest: Guest) -> None:
        if len(self._admitted) >= self._limits.connections:
            raise DeniedError(
                Denial.FULL, "The server has all the players that it takes. Try later."
            )
        self._strangers.pop(guest, None)
        self._admitted.add(guest)

    def _welcome(self, battle: str, docket: Docket, side: str | None) -> say.Welcome:
        present = self.rooms[battle].present if battle in self.rooms else set()
        return say.Welcome(
            release=VERSION,
            side=side,
            title=docket.title,
            briefing=docket.briefing,
            terms=docket.terms,
            game=docket.game,
            commitment=commitment_to(docket.secret),
            seating=docket.seating(present, self._database.uptime()),
            waits_for_you=docket.waits_on(side),
        )

    async def _play(self, guest: Guest, battle: str) -> None:
        sit = await guest.receive(self._limits.patience)
        if not isinstance(sit, say.Sit):
            raise DeniedError(Denial.MALFORMED, "A player must sit down first.")
        room = self._room(battle)
        try:
            await room.seat(guest, sit)
            while not guest.dismissed:
                request = await guest.receive()
                if not isinstance(request, say.Request):
                    raise DeniedError(Denial.MALFORMED, "A seated player can only make requests.")
                await room.handle(guest, request)
        finally:
            await room.leave(guest)

    async def _start(self, guest: Guest, battle: str) -> None:
        taken = DeniedError(Denial.UNINVITED, "There is a battle with this id already.")
        if battle in self._starting:
            raise taken
        self._starting.add(battle)
        try:
            if await self._database.docket(battle):
                raise taken
            if await self._database.count() + len(self._starting) > self._limits.battles:
                raise DeniedError(
                    Denial.FULL,
                    f"This server is at its limit of {self._limits.battles:,} battles.",
                )
            guest.send(say.Admitted(VERSION))
            start = await guest.receive(self._limits.patience)
            if not isinstance(start, say.Start):
                raise DeniedError(Denial.MALFORMED, "A server's address can only start a battle.")
            started = await self._take_in(guest, battle, start)
        finally:
            self._starting.remove(battle)
        guest.send(started)
        if not started.seats:
            await self._room(battle).wake()

    async def _take_in(self, guest: Guest, battle: str, start: say.Start) -> say.Started:
        folder = self._saves / battle
        try:
            await receive_upload(guest, start.size, folder, self._limits.patience)
            scenario = await self._crews.run(Crew.FILES, paperwork.accept, folder, start.terms)
            amendment, started = await asyncio.to_thread(opened, scenario, start.terms)
            await self._database.store(battle, amendment)
        except Exception:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return started

    def _room(self, battle: str) -> Room:
        if battle not in self.rooms:
            folder = self._saves / battle
            self.rooms[battle] = Room(battle, folder, self._database, self._crews, self._limits)
        return self.rooms[battle]

    async def _keep_house(self) -> None:
        for battle in await self._database.waiting_on_computer():
            await self._room(battle).wake()
        forget_at = 0.0
        while True:
            for battle in [battle for battle, room in self.rooms.items() if room.is_idle]:
                self.rooms.pop(battle).close()
            try:
                await self._database.keep_uptime()
                if time.monotonic() >= forget_at:
                    forget_at = time.monotonic() + _FORGET_SECONDS
                    await self._forget_old_battles()
            except Exception as error:  # such as a full disk, which may pass
                report("the database", error)
            await asyncio.sleep(min(_SWEEP_SECONDS, self._limits.idle_seconds))

    async def _forget_old_battles(self) -> None:
        for battle in await self._database.forget(self._limits.days_kept, self.rooms):
            await asyncio.to_thread(shutil.rmtree, self._saves / battle, ignore_errors=True)
