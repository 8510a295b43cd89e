import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test gets an empty user folder, and never touches the real one."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SKIRMISH_HOME", str(folder))
    return folder


@pytest.fixture
def short_playouts(monkeypatch):
    """For a test that needs `hard` to search, but not to play well."""
    monkeypatch.setattr("skirmish.bots.playouts._STEPS", 3)
