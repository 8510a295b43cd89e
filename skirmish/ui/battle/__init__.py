"""The battle screen. `display` draws everything but the question, and replays use it too."""

from skirmish.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
