"""One battle in play, under any front end: its seats, standing orders, undo and saving."""

from skirmish.match.match import Match
from skirmish.match.seat import Seat
from skirmish.match.updates import Update

__all__ = ["Match", "Seat", "Update"]
