"""A match that one person referees, for the window and the terminal alike."""

from skirmish.match.tabletop.match import TabletopMatch, resumed

__all__ = ["TabletopMatch", "resumed"]
