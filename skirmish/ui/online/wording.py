"""The English for clocks and for the people at a table."""

from math import ceil

from skirmish import words
from skirmish.files.typed.spelling import printable
from skirmish.model.players import BOTS
from skirmish.online.messages import Chair
from skirmish.online.terms import DAY, HOUR, MINUTE


def clock_face(seconds: float) -> str:
    """It shows 0:00 only once no time is left."""
    days, rest = divmod(ceil(max(seconds, 0)), DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    if days:
        return f"{days} d {hours} h"
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def sitter(chair: Chair) -> str:
    """Who plays that side, or nothing if they gave no name."""
    return BOTS.get(chair.player) or printable(chair.name).strip()


def called(chair: Chair, name: str | None = None) -> str:
    """Always with the side, since anyone can give any name."""
    name, side = sitter(chair) if name is None else printable(name), words.side(chair.side)
    return f"{name} ({side})" if name else side
