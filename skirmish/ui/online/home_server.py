"""The server that Host runs inside the window."""

from threading import Lock
from typing import TYPE_CHECKING

from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.online.invitations import DEFAULT_PORT, Link
from skirmish.ui.online.notebook import LOOPBACK, hosting_folder, read_notes

if TYPE_CHECKING:  # the server is slow to import, and most windows never host
    from skirmish.online.server import ServerThread

EVERY_INTERFACE = "0.0.0.0"


class HomeServer:
    """It opens no port until it is asked to, and keeps its battles on the disk."""

    def __init__(self) -> None:
        self._server: ServerThread | None = None
        self._lock = Lock()
        self.shared = False
        """Whether other computers can reach it now."""

    @property
    def port(self) -> int | None:
        """None while it is closed."""
        server = self._server
        return server.address.port if server else None

    def serves(self, shared: bool) -> bool:
        return self._server is not None and (self.shared or not shared)

    def open(self, shared: bool) -> Link:
        """Waits until it listens, and returns its address. Raises SkirmishError.

        One that other computers can reach stays so, for friends may be playing on it.
        """
        with self._lock:
            if self._server is None or not self.serves(shared):
                port = self.port or read_notes().port
                self._close()
                self._server = _started(EVERY_INTERFACE if shared else LOOPBACK, port)
                self.shared = shared
            return replace(self._server.address, host=LOOPBACK)

    def close(self) -> None:
        with self._lock:
            self._close()

    def _close(self) -> None:
        server, self._server, self.shared = self._server, None, False
        if server:
            server.close()


def own_hosts() -> list[str]:
    """This machine's addresses on which the server can listen, the likeliest first."""
    from skirmish.online.server import local_hosts

    return [host for host in local_hosts() if ":" not in host]  # it listens on IPv4


def _started(host: str, port: int | None) -> "ServerThread":
    """Any port will do if the usual one is taken, unless invitations already name one."""
    from skirmish.online.server import PortTakenError, ServerThread

    hosting_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = hosting_folder() / "server"
    try:
        return ServerThread(folder, host, port or DEFAULT_PORT)
    except PortTakenError as error:
        if port:
            raise SkirmishError(
                f"Port {port} is in use, and the invitations to the battles hosted here name it. "
                "Stop the program that has it, or forget those battles."
            ) from error
        return ServerThread(folder, host, 0)
