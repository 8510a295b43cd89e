"""The computer players, and the driver that seats them. A bot sees only its side's view."""

from skirmish.bots.bot import Bot
from skirmish.bots.hints import hint, placed_hint
from skirmish.bots.roster import make_bot

__all__ = ["Bot", "hint", "make_bot", "placed_hint"]
