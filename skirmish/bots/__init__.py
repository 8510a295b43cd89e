"""The computer players, and the driver that seats them. A bot sees only its side's view."""

from skirmish.bots.bot import Bot
from skirmish.bots.hints import hint, hinted_place
from skirmish.bots.roster import make_bot

__all__ = ["Bot", "hint", "hinted_place", "make_bot"]
