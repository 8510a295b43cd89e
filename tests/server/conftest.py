from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from skirmish.online.server import ServerThread, starting, umpire
from skirmish.online.server.crews import Crews
from skirmish.online.server.limits import ServerLimits

UNHURRIED = {"messages_a_second": 10**6}


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Starts servers on one folder, each in place of the last. Their workers are threads, and
    their secrets are seeded."""
    monkeypatch.setattr(Crews, "new_pool", lambda self, crew: ThreadPoolExecutor(2))
    rng, servers = Random(1), []
    for module in (starting, umpire):
        monkeypatch.setattr(module, "fresh_secret", lambda: rng.randbytes(32).hex())

    def start(**limits):
        port = servers[-1].address.port if servers else 0
        for server in servers:
            server.close()
        limits = ServerLimits(**UNHURRIED | limits)
        servers.append(ServerThread(tmp_path / "data", "127.0.0.1", port, limits))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def server(launch):
    return launch()
