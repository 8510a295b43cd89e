import pytest

from skirmish.rules.acts import ACTS, register
from tests.extension.toys import ThrowFlask
from tests.ui.conftest import app, unhurried  # noqa: F401


@pytest.fixture(autouse=True)
def flasks():
    register(ThrowFlask)
    yield
    ACTS.remove(ThrowFlask)
