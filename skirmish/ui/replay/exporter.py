"""Exporting from the viewer. A GIF takes seconds and much memory, so another process makes it."""

from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.lab.export import export_numbered
from skirmish.model.record import Record
from skirmish.resources import user_dir
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.screen import ScreenHost


class ReplayExporter:
    def __init__(self, app: ScreenHost, record: Record) -> None:
        self._app, self._record = app, record

    def offer(self) -> None:
        forms = {"An animated GIF": ".gif", "A chronicle in Markdown": ".md"}
        choices = {label: partial(self._begin, suffix) for label, suffix in forms.items()}
        self._app.push(ListDialog(self._app, "Export this battle", choices.items()))

    def _report(self, job: Future[Path]) -> None:
        try:
            path = job.result()
        except BrokenExecutor as error:
            mend = "Try `skirmish replay SAVE --export`."
            raise SkirmishError(f"The export was cut short. {mend}") from error
        self._app.tell("Exported", f"It is in {path}")

    def _begin(self, suffix: str) -> None:
        worker = ProcessPoolExecutor(1, get_context("spawn"))  # a fork would share the window
        job = worker.submit(export_numbered, self._record, user_dir() / "exports", suffix)
        self._app.when_done(job, partial(self._report, job))
        worker.shutdown(wait=False)
        self._app.toast("Exporting…")
