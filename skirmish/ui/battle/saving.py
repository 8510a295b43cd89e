"""Saving a battle by hand."""

from functools import partial
from pathlib import Path

from skirmish.files import saves
from skirmish.match import AnyMatch
from skirmish.ui.screen import ScreenHost


class HandSaver:
    """It holds no screen, so the report that outlasts a battle keeps none of its pictures."""

    def __init__(self, app: ScreenHost, match: AnyMatch) -> None:
        self._app, self._match = app, match
        self._path: Path | None = None

    def save(self) -> None:
        if self._path:
            self._save_named(self._path.stem)
        else:
            self.save_as()

    def save_as(self) -> None:
        name = self._path.stem if self._path else self._match.scenario.title
        self._app.ask_text("Save the battle", "Give it a name.", self._save_named, name)

    def quick_save(self) -> None:
        self._write(None)

    def _save_named(self, name: str) -> None:
        path = saves.path_for(name)
        write = partial(self._write, path)
        if path.exists() and (path != self._path or self._match.would_lose(path)):
            question = f"There is already a save called {path.stem}. Replace it?"
            self._app.confirm("Save the battle", question, "Replace", write)
        else:
            write()

    def _write(self, path: Path | None) -> None:
        job = self._match.save(path)

        def report() -> None:
            self._app.toast(f"Saved as {job.result().stem}.")
            self._path = path or self._path

        self._app.when_done(job, report)
