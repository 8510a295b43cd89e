"""`skirmish serve`."""

import asyncio
import gc
import re
import signal
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from skirmish.cli.arguments import AsJson
from skirmish.cli.output import print_json, say
from skirmish.errors import SkirmishError
from skirmish.files.paths import expanded
from skirmish.files.typed.spelling import quoted
from skirmish.online.invitations import DEFAULT_PORT, Link
from skirmish.online.server import default_folder, serving

_LOOPBACK = "127.0.0.1"
_LISTEN = re.compile(r"(?:\[(?P<six>[0-9a-fA-F:.]+)\]|(?P<host>[\w.-]*))(?::(?P<port>[0-9]{1,5}))?")
_OPEN_FILES = 10_240  # a connection takes one, and the usual allowance is 256 or 1,024
_FULL_COLLECTION_EVERY = 300  # middling ones, in place of 10. It holds up every battle in memory


def serve(
    *,
    listen: Annotated[
        str, Parameter(help="HOST:PORT. 0.0.0.0 lets other machines in; port 0 takes a free one.")
    ] = f"{_LOOPBACK}:{DEFAULT_PORT}",
    data: Annotated[
        Path | None, Parameter(help="The folder for its battles and its certificate.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run a server until it is stopped. Whoever holds its address can start battles on it."""
    host, port = _host_and_port(listen)
    gc.freeze()  # the modules live for ever
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTION_EVERY)
    asyncio.run(_serve(expanded(data) if data else default_folder(), host, port, as_json))


async def _serve(folder: Path, host: str, port: int, as_json: bool) -> None:
    stopped = asyncio.Event()
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with serving(folder, host, port) as listening:
        _announce(listening.shared, folder, as_json)
        await stopped.wait()


def _announce(address: Link, folder: Path, as_json: bool) -> None:
    if as_json:
        print_json(
            {
                "address": str(address),
                "host": address.host,
                "port": address.port,
                "data": str(folder),
            }
        )
    else:
        say(f"address: {address}")
        say("Whoever holds it can start battles here: skirmish host SCENARIO --server ADDRESS")
        if _is_loopback(address.host):
            say(f"Only this machine can connect. To let others: --listen 0.0.0.0:{address.port}")
        say(f"Battles are kept in {folder}. Ctrl+C stops the server, and loses nothing.")
    sys.stdout.flush()


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _host_and_port(listen: str) -> tuple[str, int]:
    """Either may be left out. A missing host is never taken to mean every interface."""
    text = "".join(listen.lower().split())
    found = _LISTEN.fullmatch(f":{text}" if text.isdigit() else text)
    if not found or int(found["port"] or 0) >= 2**16:
        raise SkirmishError(
            f"--listen: {quoted(listen)} is not HOST:PORT, with a port up to 65535. "
            f"Write {_LOOPBACK}:{DEFAULT_PORT}, 0.0.0.0:{DEFAULT_PORT} or [::]:{DEFAULT_PORT}."
        )
    return found["six"] or found["host"] or _LOOPBACK, int(found["port"] or DEFAULT_PORT)
