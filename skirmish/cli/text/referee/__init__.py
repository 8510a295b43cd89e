"""`skirmish play --text --referee`: a real table, run from the terminal."""

from skirmish.cli.text.referee.game import RefereedGame

__all__ = ["RefereedGame"]
