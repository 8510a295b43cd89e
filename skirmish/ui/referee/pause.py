"""The referee's pause menu."""

from skirmish.match.tabletop import TabletopMatch
from skirmish.ui.battle.pause import PauseMenu
from skirmish.ui.canvas import Callback
from skirmish.ui.screen import ScreenHost


class RefereePause(PauseMenu):
    def __init__(
        self, app: ScreenHost, match: TabletopMatch, rulings: Callback, switch_dice: Callback
    ) -> None:
        super().__init__(app, match, lambda side: None)
        self._table, self._rulings, self._switch_dice = match, rulings, switch_dice

    def concessions(self) -> dict[str, Callback]:
        """Nobody concedes: a ruling ends the battle."""
        dice = "Type the dice again" if self._table.game_rolls else "Let the game roll everything"
        return {"Rulings": self._rulings, dice: self._switch_dice}
