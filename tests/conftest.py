import os
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from hypothesis import HealthCheck, settings

PATIENCE = 60  # seconds, after which a thread counts as hung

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
def home(tmp_path_factory):
    """Each test gets an empty user folder, and never touches the real one.

    Work that it leaves to a thread, such as an autosave, ends before the folder changes.
    """
    folder = tmp_path_factory.mktemp("home")
    jobs, submit = [], ThreadPoolExecutor.submit

    def submit_and_note(*arguments, **keywords):
        jobs.append(job := submit(*arguments, **keywords))
        return job

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKIRMISH_HOME", str(folder))
        patch.setattr(ThreadPoolExecutor, "submit", submit_and_note)
        yield folder
        assert not wait([job for job in jobs if not job.done()], PATIENCE).not_done


@pytest.fixture
def short_playouts(monkeypatch):
    """For a test that needs `hard` to search, but not to play well."""
    monkeypatch.setattr("skirmish.bots.playouts._STEPS", 3)
