"""Work that waits for the network, kept off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

from skirmish.online.client import RemoteMatch
from skirmish.ui.dialogs import Dialog
from skirmish.ui.screen import ScreenHost

T = TypeVar("T")

_hang_ups: set[Future[Any]] = set()


def in_background(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's, its thread does not outlast the window for a silent server."""
    job = Future[T]()

    def run() -> None:
        try:
            job.set_result(work())
        except Exception as error:  # raised again by `result`, on the window's thread
            job.set_exception(error)

    Thread(target=run, daemon=True).start()
    return job


def hang_up(match: RemoteMatch) -> None:
    """Closing waits for the server's last word. The match must not be advanced after this."""
    job = in_background(match.close)
    _hang_ups.add(job)
    job.add_done_callback(_hang_ups.discard)


def await_hang_ups() -> None:
    wait(_hang_ups.copy())


class WaitDialog(Dialog):
    """Stays while `work` runs, and then gives its result to `then`, unless it was cancelled."""

    def __init__(
        self, app: ScreenHost, title: str, work: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        super().__init__(app, title, "This should take only a moment.", {"Cancel": None})
        job = in_background(work)
        self._done, self._go_on = job.done, lambda: then(job.result())
        self.controls.focus = None  # a second Enter must not cancel what the first began

    def update(self, seconds: float) -> bool:
        if self._done():
            self.answer(self._go_on)
        return False
