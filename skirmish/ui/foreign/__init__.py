"""A map made for another game: what was inferred of it, and the player's corrections."""

from skirmish.ui.foreign.screen import ForeignMapScreen

__all__ = ["ForeignMapScreen"]
