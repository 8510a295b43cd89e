"""The server. docs/server.md says how to run one.

A `Service` lets each `Guest` in, to the `Room` of its battle. The room's `Umpire` takes one request
at a time, and the `Database` stores what came of it before anyone is told.
"""

from skirmish.online.server.folder import default_folder
from skirmish.online.server.hosts import local_hosts
from skirmish.online.server.running import PortTakenError, ServerThread, serving

__all__ = ["PortTakenError", "ServerThread", "default_folder", "local_hosts", "serving"]
