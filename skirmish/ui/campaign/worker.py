"""Making maps and reading stories, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from skirmish.ui.screen import ScreenHost

T = TypeVar("T")

_WORKER = ThreadPoolExecutor(1, "campaign")


def in_turn(app: ScreenHost, work: Callable[[], T]) -> Future[T]:
    """Jobs run in the order given. The window is painted again as each ends."""
    job = _WORKER.submit(work)
    app.when_done(job, lambda: None)
    return job
