"""Watching a recorded battle."""

from skirmish.ui.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
