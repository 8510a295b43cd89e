"""Starting and stopping a server: on an event loop, or on a thread of its own inside the window."""

import asyncio
import errno
import logging
import socket
from asyncio.sslproto import SSLProtocol
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from typing import NamedTuple, Self

from msgspec.structs import replace
from websockets.asyncio.server import serve

from skirmish.errors import SkirmishError
from skirmish.online.invitations import Admits, Link
from skirmish.online.messages import MAX_TO_SERVER
from skirmish.online.server.crews import Crews
from skirmish.online.server.folder import held
from skirmish.online.server.hosts import local_hosts
from skirmish.online.server.limits import ServerLimits
from skirmish.online.server.service import Service

_USUAL_LIMITS = ServerLimits()
_RULES_THREADS = 32  # so many slow battles can be at work before a quick one has to queue

# Anyone can send junk to an open port, and none of it is worth a line to whoever runs the server.
_SILENT = logging.Logger("skirmish.sockets", logging.CRITICAL + 1)

# Each connection's read buffer. The usual 256 kB would be half of a full server's memory.
SSLProtocol.max_size = 32 * 2**10


class PortTakenError(SkirmishError):
    """Another program is listening there."""


class Listening(NamedTuple):
    address: Link  # as this machine reaches it
    shared: Link  # as others would: the same, unless it listens on every interface
    service: Service


@asynccontextmanager
async def serving(
    folder: Path, host: str, port: int, limits: ServerLimits = _USUAL_LIMITS
) -> AsyncIterator[Listening]:
    """Raises SkirmishError if the folder or the port cannot be had. Port 0 takes any free one."""
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(_RULES_THREADS, "rules"))
    async with AsyncExitStack() as stack:
        identity = stack.enter_context(held(folder))
        stack.callback((crews := Crews()).close)
        service = Service(folder, identity.token, limits, crews)
        stack.push_async_callback(service.close)
        stack.callback(service.stop)
        try:
            found = await loop.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            bound = ip_address(min(found)[4][0])  # one socket, and IPv4 if there is a choice
            server = await serve(
                service.attend,
                str(bound),
                port,
                ssl=identity.tls,
                compression=None,  # it costs memory, and lets sizes tell of contents
                max_size=MAX_TO_SERVER,
                max_queue=4,
                close_timeout=2,
                backlog=limits.strangers,
                server_header=None,
                logger=_SILENT,
            )
        except (OSError, ValueError) as error:
            raise _cannot_listen(host, port, error) from error
        stack.push_async_callback(server.wait_closed)
        stack.callback(service.stop)
        stack.callback(server.close)
        port = next(iter(server.sockets)).getsockname()[1]
        address = shared = Link(Admits.SERVER, host, port, identity.fingerprint, identity.token)
        if bound.is_unspecified:
            own = "127.0.0.1" if bound.version == 4 else "::1"
            hosts = (each for each in local_hosts() if ip_address(each).version == bound.version)
            address, shared = replace(address, host=own), replace(address, host=next(hosts, own))
        yield Listening(address, shared, service)


def _cannot_listen(host: str, port: int, error: Exception) -> SkirmishError:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return PortTakenError(f"Port {port} is in use. Stop what has it, or choose another.")
        case errno.EACCES:
            return SkirmishError(f"This user may not open port {port}. Choose one above 1023.")
    hosts = ", ".join(local_hosts())
    return SkirmishError(
        f"{host} is not an address of this machine. Use one of {hosts}, or 0.0.0.0 for all."
    )


class ServerThread:
    """A server that is listening by the time this returns. Raises SkirmishError, as `serving`."""

    def __init__(
        self,
        folder: Path,
        host: str = "127.0.0.1",
        port: int = 0,
        limits: ServerLimits = _USUAL_LIMITS,
    ) -> None:
        started: Future[Listening] = Future()
        self._closing: Future[None] = Future()

        async def run() -> None:
            async with serving(folder, host, port, limits) as listening:
                started.set_result(listening)
                await asyncio.wrap_future(self._closing)

        def run_or_say_why() -> None:
            try:
                asyncio.run(run())
            except Exception as error:
                if started.done():
                    raise
                started.set_exception(error)

        self._thread = Thread(target=run_or_say_why, name="server", daemon=True)
        self._thread.start()
        self.address, self.shared, self.service = started.result()

    def close(self) -> None:
        """Its battles go on when a server is next started on that folder and port."""
        if not self._closing.done():
            self._closing.set_result(None)
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
