"""One connection to a server, which must show the certificate that the link names."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from websockets import CloseCode, ConnectionClosed, InvalidHandshake, InvalidStatus, InvalidURI
from websockets.asyncio.client import ClientConnection, connect

from skirmish.errors import SkirmishError
from skirmish.online import messages as m
from skirmish.online.invitations import Link, fingerprint_of
from skirmish.release import VERSION

REPLY_SECONDS = 10
PING_SECONDS, _PONG_SECONDS = 5, 20

Reply = TypeVar("Reply", bound=m.Message)


class UnreachableError(SkirmishError):
    """The server cannot be had just now. Trying again may help."""


class Wire:
    """Its methods raise MessageError for nonsense, and SkirmishError for a refusal."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    async def send(self, message: m.Message | bytes) -> None:
        await self._connection.send(message if isinstance(message, bytes) else m.encode(message))

    async def receive(self) -> m.ToClient:
        message = m.from_server(await self._connection.recv())
        if isinstance(message, m.Refused):
            error = UnreachableError if message.cause.may_pass else SkirmishError
            raise error(f"The server says: {m.one_line(message.text)}")
        return message

    async def expect(self, kind: type[Reply], seconds: float = REPLY_SECONDS) -> Reply:
        async with asyncio.timeout(seconds):
            message = await self.receive()
        if not isinstance(message, kind):
            raise out_of_turn(message)
        return message


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A server may not send us to another."""
        return exc


@asynccontextmanager
async def greeted(link: Link) -> AsyncIterator[Wire]:
    """Connects and says `Hello`. Whatever goes wrong on the wire comes out as SkirmishError."""
    try:
        async with _Direct(
            link.socket_url,
            ssl=_tls(),
            proxy=None,
            compression=None,
            user_agent_header=None,
            max_size=m.MAX_TO_CLIENT,
            max_queue=4,
            open_timeout=REPLY_SECONDS,
            close_timeout=1,
            ping_interval=PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
        ) as connection:
            _require_certificate(connection, link)
            wire = Wire(connection)
            await wire.send(m.Hello(release=VERSION, token=link.token))
            yield wire
    except m.MessageError as error:
        raise SkirmishError(
            f"The server at {link.place} sent something that cannot be used. {error} "
            "Tell whoever runs it."
        ) from error
    except (OSError, EOFError, ConnectionClosed, InvalidHandshake, InvalidURI) as error:
        raise _explained(error, link) from error


def out_of_turn(message: m.Message) -> m.MessageError:
    return m.MessageError(f"Its `{type(message).__name__.lower()}` message is out of turn.")


def _tls() -> ssl.SSLContext:
    """No authority vouches for the certificate: the link's fingerprint does."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _require_certificate(connection: ClientConnection, link: Link) -> None:
    tls = connection.transport.get_extra_info("ssl_object")
    if tls is None:  # it has hung up already
        raise EOFError
    if fingerprint_of(tls.getpeercert(binary_form=True) or b"") != link.fingerprint:
        raise SkirmishError(
            f"The server at {link.place} is not the one that this link names: its certificate has "
            "another fingerprint, so your token was not sent. Check the link, or ask for a new one."
        )


def _explained(error: Exception, link: Link) -> SkirmishError:
    mend = "Check that it is running, and that its port is open to you."
    match error:
        case ConnectionClosed(sent=sent, rcvd_then_sent=False | None) if (
            sent and sent.code == CloseCode.MESSAGE_TOO_BIG
        ):
            return SkirmishError(
                f"The server at {link.place} sent a message past the limit of "
                f"{m.MAX_TO_CLIENT // 2**20} MB. Tell whoever runs it."
            )
        case socket.gaierror() | InvalidURI():
            cause, mend = "no machine has that name", "Check the link, and your own connection."
        case ConnectionRefusedError():
            cause = "nothing listens on that port, so the connection was refused"
        case TimeoutError():
            cause = "it did not answer in time"
        case ssl.SSLError() if not isinstance(error, ssl.SSLEOFError):
            cause = "what answers there does not speak TLS 1.3"
        case InvalidStatus():
            cause = f"a web server answers in its place, with status {error.response.status_code}"
        case OSError(strerror=str(reason)):
            cause = reason.lower()
        case _:
            cause = "the connection was cut"
    return UnreachableError(f"The server at {link.place} cannot be reached: {cause}. {mend}")
