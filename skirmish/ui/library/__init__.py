"""The player's saves and replays."""

from skirmish.ui.library.screen import LibraryScreen

__all__ = ["LibraryScreen"]
