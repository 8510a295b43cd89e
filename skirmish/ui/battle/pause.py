"""The pause menu, and saving by hand."""

from pathlib import Path

from skirmish.engine.battle import Battle
from skirmish.files import saves
from skirmish.ui.app import App
from skirmish.ui.battle.top_bar import all_goals
from skirmish.ui.dialogs import ListDialog


class Pause:
    def __init__(self, app: App, battle: Battle) -> None:
        self._app, self._battle = app, battle
        self._path: Path | None = None

    def open(self) -> None:
        choices = {
            "Resume": None,
            "Objectives": self.objectives,
            "Save": self.save,
            "Save as…": self.save_as,
            "Quick-save": self.quick_save,
            "Settings": self._settings,
            "Rules": self._app.open_rules,
            "Leave the battle": self._leave,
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
        self._app.toast(f"Saved as {saves.quick_save(self._battle).stem}.")

    def _save_named(self, name: str) -> None:
        path = saves.path_for(name)
        if path != self._path and path.exists():
            question = f"There is already a save called {path.stem}. Replace it?"
            self._app.confirm("Save the battle", question, "Replace", lambda: self._write(path))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        saves.save(self._battle, path)
        self._path = path
        self._app.toast(f"Saved as {path.stem}.")

    def _settings(self) -> None:
        from skirmish.ui.menus.settings import SettingsScreen  # it lists this package's keys

        self._app.push(SettingsScreen(self._app))

    def _leave(self) -> None:
        """The autosave keeps the battle, for the menu's Continue."""
        self._app.pop()
