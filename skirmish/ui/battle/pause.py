"""The pause menu, and saving by hand."""

from functools import partial
from pathlib import Path

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.ui.app import App
from skirmish.ui.battle.top_bar import all_goals
from skirmish.ui.dialogs import Dialog, ListDialog


class Pause:
    def __init__(self, app: App, battle: Battle) -> None:
        self._app, self._battle = app, battle
        self._path: Path | None = None

    def open(self, saver: saves.Autosaver) -> None:
        choices = {
            "Resume": None,
            "Objectives": self.objectives,
            "Save": self.save,
            "Save as…": self.save_as,
            "Quick-save": self.quick_save,
            "Settings": self._settings,
            "Rules": self._app.open_rules,
            "Leave the battle": partial(self._leave, saver),
        }
        self._app.push(ListDialog(self._app, self._battle.scenario.title, choices))

    def objectives(self) -> None:
        scenario = self._battle.scenario
        goals = all_goals(self._battle.view(None).state)
        self._app.tell(scenario.title, f"{scenario.briefing}\n\n{goals}".strip())

    def save(self) -> None:
        if self._path:
            self._write(self._path)
        else:
            self.save_as()

    def save_as(self) -> None:
        name = self._path.stem if self._path else self._battle.scenario.title
        self._app.ask_text("Save the battle", "Give it a name.", self._save_named, name)

    def quick_save(self) -> None:
        self._write(saves.quick_save_path(self._battle))

    def _save_named(self, name: str) -> None:
        path = saves.path_for(name)
        write = partial(self._write, path, named=True)
        if path != self._path and path.exists():
            question = f"There is already a save called {path.stem}. Replace it?"
            self._app.confirm("Save the battle", question, "Replace", write)
        else:
            write()

    def _write(self, path: Path, named: bool = False) -> None:
        job = saves.save_soon(self._battle, path)

        def report() -> None:
            job.result()
            if named:
                self._path = path
            self._app.toast(f"Saved as {path.stem}.")

        self._app.when_done(job, report)

    def _settings(self) -> None:
        from skirmish.ui.menus.settings import SettingsScreen  # it lists this package's keys

        self._app.push(SettingsScreen(self._app))

    def _leave(self, saver: saves.Autosaver) -> None:
        """The autosave keeps the battle, for the menu's Continue. Where it cannot, this asks."""
        try:
            path = saver.rescue()
        except SkirmishError as error:
            answers = {"Stay": None, "Leave and lose it": self._app.pop}
            self._app.push(Dialog(self._app, "This battle is not saved", str(error), answers))
            return
        self._app.pop()
        if path != saver.path:
            self._app.tell("The battle is saved elsewhere", spare_notice(path))


def spare_notice(path: Path) -> str:
    return f"Autosave failed, so the battle is in a temporary folder. Move it to keep it: {path}"
