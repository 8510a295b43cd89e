"""The battle screen. `display` is all of it but the question, and serves replays too."""

from skirmish.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
