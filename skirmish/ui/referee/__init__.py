"""The battle screen of the person who referees a real table."""

from skirmish.ui.referee.screen import RefereeScreen

__all__ = ["RefereeScreen"]
