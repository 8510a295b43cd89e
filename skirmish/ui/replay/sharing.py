"""Exporting from the viewer. A GIF takes seconds and much memory, so another process makes it."""

from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files.saves.library import file_stem
from skirmish.lab.export import export
from skirmish.resources import user_dir
from skirmish.ui.app import App
from skirmish.ui.dialogs import ListDialog


class Sharing:
    def __init__(self, app: App, timeline: Timeline) -> None:
        self._app, self._timeline = app, timeline
        self._begun: set[Path] = set()

    def offer(self) -> None:
        forms = {"An animated GIF": ".gif", "A chronicle in Markdown": ".md"}
        choices = {label: partial(self._begin, suffix) for label, suffix in forms.items()}
        self._app.push(ListDialog(self._app, "Export this battle", choices))

    def _report(self, job: Future[None], path: Path) -> None:
        try:
            job.result()
        except BrokenExecutor as error:
            mend = "Try `skirmish replay SAVE --export`."
            raise SkirmishError(f"{path}: the export was cut short. {mend}") from error
        self._app.tell("Exported", f"It is in {path}")

    def _begin(self, suffix: str) -> None:
        stem = file_stem(self._timeline.record.scenario.title)
        paths = (user_dir() / "exports" / f"{stem} {number}{suffix}" for number in count(1))
        path = next(path for path in paths if not (path.exists() or path in self._begun))
        worker = ProcessPoolExecutor(1, get_context("spawn"))  # a fork would share the window
        job = worker.submit(export, self._timeline, path)
        self._begun.add(path)
        self._app.when_done(job, partial(self._report, job, path))
        worker.shutdown(wait=False)
        self._app.toast(f"Writing {path.name}…")
