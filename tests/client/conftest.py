import pytest

from skirmish.online.client import RemoteMatch
from skirmish.online.server.folder import held
from tests.client.mock import OWN, MockServer
from tests.server.conftest import launch  # noqa: F401


@pytest.fixture(scope="package")
def mock_server(tmp_path_factory):
    with held(tmp_path_factory.mktemp("mock")) as identity:
        server = MockServer(identity)
        yield server
        server.close()


@pytest.fixture
def mock(mock_server, monkeypatch):
    """The client's contribution is fixed, so that a script can hold it."""
    monkeypatch.setattr("skirmish.online.client.witness.fresh_secret", lambda: OWN)
    monkeypatch.setattr("skirmish.online.client.unattended.PATIENCE_SECONDS", 1)
    return mock_server


@pytest.fixture
def address(launch):  # noqa: F811 - the server's tests lend it
    return str(launch().address)


@pytest.fixture
def sit():
    """Makes matches, and closes them afterwards."""
    matches = []

    def join(*arguments, **options):
        matches.append(RemoteMatch(*arguments, **options))
        return matches[-1]

    yield join
    for match in matches:
        match.close()
