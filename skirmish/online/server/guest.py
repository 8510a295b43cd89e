"""One connection. However fast it writes or slowly it reads, nobody else waits for it."""

import asyncio
import time
from base64 import b64encode
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from skirmish.online import messages as say
from skirmish.online.messages import Denial
from skirmish.online.server.limits import DeniedError, ServerLimits

_BYTES_AS_A_MESSAGE = 4_096  # a longer one counts as several
_CHAT_AS_MESSAGES = 25
_BURST_SECONDS = 2
_PIECE = 3 * 2**15  # a multiple of three, so that the pieces' base64 can be joined


class Parcel(NamedTuple):
    """A message whose empty `field` is filled from a file as it goes out, a piece at a time."""

    message: say.Message
    field: str
    file: Callable[[], Awaitable[Path]]


class Guest:
    def __init__(self, socket: ServerConnection, limits: ServerLimits) -> None:
        self.side: str | None = None
        self.dismissed = False
        self._socket, self._limits = socket, limits
        self._outbox: asyncio.Queue[str | Parcel | None] = asyncio.Queue()
        self._backlog = 0
        self._paid_until = 0.0  # when its messages so far would all have come, at the allowed rate

    async def receive(self, patience: float | None = None) -> say.ToServer:
        """Raises DeniedError or ConnectionClosed."""
        await asyncio.sleep(self._paid_until - _BURST_SECONDS - time.monotonic())
        frame = await self.receive_frame(patience)
        try:
            message = say.from_client(frame)
        except say.MessageError as error:
            raise DeniedError(Denial.MALFORMED, str(error)) from error
        count = _CHAT_AS_MESSAGES if isinstance(message, say.Chat) else 1
        seconds = (count + len(frame) / _BYTES_AS_A_MESSAGE) / self._limits.messages_a_second
        self._paid_until = max(self._paid_until, time.monotonic()) + seconds
        return message

    async def receive_frame(self, patience: float | None) -> str | bytes:
        try:
            async with asyncio.timeout(patience):
                return await self._socket.recv()
        except TimeoutError:
            raise DeniedError(Denial.FAULT, "The server waited too long for a message.") from None

    def send(self, message: say.Message | Parcel) -> None:
        """It only joins a queue. A reader that is too far behind is cut off, and may come back."""
        if self.dismissed:
            return
        if self._backlog > self._limits.backlog:
            self.cut_off()
        elif isinstance(message, Parcel):
            self._outbox.put_nowait(message)
        else:
            self._outbox.put_nowait(text := say.encode(message))
            self._backlog += len(text)

    def dismiss(self, why: DeniedError | None = None) -> None:
        """Closes the connection once all that is queued has gone, or has had its time."""
        if why:
            self.send(say.Refused(why.cause, why.text[: say.MAX_PROSE]))
        if not self.dismissed:
            self.dismissed = True
            self._outbox.put_nowait(None)

    def cut_off(self) -> None:
        self.dismissed = True
        self._outbox.put_nowait(None)
        self._socket.transport.abort()

    async def deliver(self) -> None:
        """Runs for as long as the connection does."""
        with suppress(ConnectionClosed):
            try:
                while (item := await self._outbox.get()) is not None:
                    if isinstance(item, Parcel):
                        await self._socket.send(_pieces(item, await item.file()))
                    else:
                        await self._socket.send(item)
                        self._backlog -= len(item)
            except DeniedError as error:
                await self._socket.send(say.encode(say.Refused(error.cause, error.text)))
            finally:
                self.dismissed = True
            await self._socket.close()


async def _pieces(parcel: Parcel, path: Path) -> AsyncIterator[str]:
    before, field, after = say.encode(parcel.message).partition(f'"{parcel.field}":"')
    with path.open("rb") as file:
        yield before + field
        while piece := await asyncio.to_thread(file.read, _PIECE):
            yield b64encode(piece).decode()
    yield after
