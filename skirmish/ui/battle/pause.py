"""The pause menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish import words
from skirmish.errors import SkirmishError
from skirmish.match import AnyMatch
from skirmish.ui.battle import keys
from skirmish.ui.battle.legend import LegendDialog
from skirmish.ui.battle.saving import HandSaver
from skirmish.ui.battle.top_bar import all_goals
from skirmish.ui.canvas import Callback
from skirmish.ui.dialogs import Dialog, ListDialog
from skirmish.ui.keys import Shortcut
from skirmish.ui.screen import ScreenHost


class PauseMenu:
    """A subclass changes its entries through `choices`, and their keys through `shortcuts`."""

    def __init__(self, app: ScreenHost, match: AnyMatch, concede: Callable[[str], None]) -> None:
        self._app, self._match, self._concede = app, match, concede
        self.saver = HandSaver(app, match)

    def open(self) -> None:
        self._app.push(ListDialog(self._app, self._match.scenario.title, self.choices().items()))

    def choices(self) -> dict[str, Callback | None]:
        return {
            "Resume": None,
            "Objectives": self.objectives,
            "Legend": lambda: self._app.push(LegendDialog(self._app)),
            **self.savings(),
            "Settings": self._app.navigator.open_settings,
            "Rules": self._app.navigator.open_rules,
            **self.concessions(),
            "Leave the battle": self.leave,
        }

    def shortcuts(self) -> dict[Shortcut, Callback]:
        saving = {keys.SAVE: self.saver.save, keys.QUICK_SAVE: self.saver.quick_save}
        return {keys.OBJECTIVES: self.objectives, **(saving if self.savings() else {})}

    def savings(self) -> dict[str, Callback]:
        """With none, the keys that save do nothing either."""
        saver = self.saver
        return {"Save": saver.save, "Save as…": saver.save_as, "Quick-save": saver.quick_save}

    def concessions(self) -> dict[str, Callback]:
        """One for each person who is still in the battle."""
        humans = self._match.humans
        return {
            f"Concede{f' for {words.side(side)}' * (len(humans) > 1)}…": partial(
                self._confirm, side
            )
            for side in humans
            if self._match.seats[side].may_concede
        }

    def _confirm(self, side: str) -> None:
        answers = {"Fight on": None, "Concede": partial(self._concede, side)}
        question = f"Give up the battle for {words.side(side)}? That cannot be undone."
        self._app.push(Dialog(self._app, "Concede", question, answers))

    def objectives(self) -> None:
        scenario = self._match.scenario
        goals = all_goals(self._match.seats[None].view.state)
        self._app.tell(scenario.title, f"{scenario.briefing}\n\n{goals}".strip())

    def leave(self) -> None:
        """Autosaves the battle for the menu's Continue. If that fails, asks before leaving."""
        try:
            path = self._match.close()
        except SkirmishError as error:
            answers = {"Stay": None, "Leave and lose it": self._app.pop}
            self._app.push(Dialog(self._app, "This battle is not saved", str(error), answers))
            return
        self._app.pop()
        if path != self._match.path:
            self._app.tell("The battle is saved elsewhere", spare_notice(path))


def spare_notice(path: Path | None) -> str:
    return f"Autosave failed, so the battle is in a temporary folder. Move it to keep it: {path}"
