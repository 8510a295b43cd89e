"""What one server takes on, and how it says no. The sizes of messages are in `messages`."""

import logging
import os

from msgspec import Struct

from skirmish.errors import SkirmishError
from skirmish.online.messages import Denial, one_line

_FAULT = "The server had a fault in this battle. All that it acknowledged is kept: join again."


class ServerLimits(Struct, frozen=True, kw_only=True):
    battles: int = 10_000  # stored
    connections: int = 2_000  # that have shown a token
    strangers: int = 500  # connections that have yet to; the oldest makes way
    onlookers: int = 20  # at one battle
    messages_a_second: float = 100  # from one connection; more are read later
    backlog: int = 16 * 2**20  # characters that wait for one slow reader, who is then cut off
    patience: float = 20  # seconds for each message, before a client is seated
    idle_seconds: float = 60  # before a battle with nobody at it leaves memory
    days_kept: float = 90  # a battle that is over, or never began. Others are kept for good


class DeniedError(SkirmishError):
    """Ends a connection, with a message for its player."""

    def __init__(self, cause: Denial, text: str) -> None:
        super().__init__(cause, text)  # so that it comes back whole from another process
        self.cause, self.text = cause, text


def report(subject: str, error: Exception) -> DeniedError:
    """Tells whoever runs the server. Players are told no more, since an error may hold a secret."""
    line = one_line(f"{subject}: {type(error).__name__}: {error}")
    where = error if os.environ.get("SKIRMISH_DEBUG") else None
    logging.getLogger("skirmish.server").error("%s", line, exc_info=where)
    return DeniedError(Denial.FAULT, _FAULT)
