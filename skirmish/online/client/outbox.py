"""The requests that a server has yet to acknowledge."""

import asyncio
from collections import deque
from contextlib import suppress

from msgspec.structs import replace
from websockets import ConnectionClosed

from skirmish.online import messages as m
from skirmish.online.client.connection import Wire


class Outbox:
    """A request keeps its serial when it is sent again, so the server counts it once."""

    def __init__(self) -> None:
        self._unsent: deque[m.Request] = deque()  # a serial of 0 is yet to be given
        self._sent: dict[int, m.Request] = {}
        self._missed: list[m.Request] = []
        self._serial = 0
        self._added = asyncio.Event()

    def add(self, request: m.Request) -> None:
        self._unsent.append(request)
        self._added.set()

    def reconnected(self, handled: int) -> None:
        """`handled` is the serial of the last request that the server has stored."""
        requests = [*self._sent.values(), *self._unsent]
        self._missed += [each for each in requests if 0 < each.serial <= handled]
        self._unsent = deque(each for each in requests if not 0 < each.serial <= handled)
        self._sent, self._serial = {}, max(self._serial, handled)

    def take_missed(self) -> list[m.Request]:
        """Those that took effect, though the connection broke before their `Done` came."""
        missed, self._missed = self._missed, []
        return missed

    def done(self, serial: int) -> m.Request | None:
        return self._sent.pop(serial, None)

    async def send_for_ever(self, wire: Wire) -> None:
        with suppress(ConnectionClosed):  # whoever receives on the wire finds that out too
            while True:
                self._added.clear()
                while self._unsent:
                    await wire.send(self._next())
                await self._added.wait()

    def _next(self) -> m.Request:
        request = self._unsent.popleft()
        if not request.serial:
            self._serial += 1
            request = replace(request, serial=self._serial)
        self._sent[request.serial] = request
        return request
