"""One battle in play, under any front end: its seats, standing orders, undo and saving."""

from skirmish.match.any_match import AnyMatch
from skirmish.match.match import Match
from skirmish.match.seat import Seat
from skirmish.match.updates import Update

__all__ = ["AnyMatch", "Match", "Seat", "Update"]
