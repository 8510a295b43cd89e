import pytest

from skirmish.ui.app import App
from tests.ui.robot import Robot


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
