import pytest

from skirmish.draw import troop
from skirmish.draw.ground import chunks
from skirmish.match import match
from skirmish.ui.app import App
from skirmish.ui.online import home_server
from tests.ui.robot import Robot

AGES = 60  # seconds


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A frame waits for the computer's answer and paints all of the board, however slow the
    machine. Otherwise what a frame shows would depend on the clock.
    """
    monkeypatch.setattr(match, "PATIENCE_SECONDS", AGES)
    monkeypatch.setattr(troop, "HURRY_SECONDS", AGES)
    monkeypatch.setattr(chunks, "HURRY_SECONDS", AGES)
    monkeypatch.setattr(chunks, "PATIENCE_SECONDS", AGES)


@pytest.fixture(autouse=True)
def unreachable_from_outside(monkeypatch):
    """Whatever a test clicks, the window's server takes a free port on the loopback address."""
    monkeypatch.setattr(home_server, "EVERY_INTERFACE", "127.0.0.1")
    monkeypatch.setattr(home_server, "DEFAULT_PORT", 0)


@pytest.fixture
def app(home):
    """The smallest window, with no screen on it yet."""
    app = App((1024, 640))
    yield app
    app.quit()
    app.window.destroy()


@pytest.fixture
def robot(app):
    return Robot(app)
