"""The English for clocks and for the people at a table."""

from math import ceil

from skirmish import words
from skirmish.files.typed.spelling import printable
from skirmish.model.players import BOTS
from skirmish.online.messages import Arrangement, Chair, Clock

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


def clock_face(seconds: float) -> str:
    """It shows 0:00 only once no time is left."""
    days, rest = divmod(ceil(max(seconds, 0)), _DAY)
    hours, rest = divmod(rest, _HOUR)
    minutes, rest = divmod(rest, _MINUTE)
    if days:
        return f"{days} d {hours} h"
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def clock_terms(clock: Clock | None) -> str:
    if clock is None:
        return "No clocks"
    return _span(clock.seconds) + f" + {_span(clock.per_round)}" * bool(clock.per_round)


def terms_told(terms: Arrangement) -> str:
    budget = f"Warbands of up to {terms.budget} points. " if terms.budget else ""
    if (clock := terms.clock) is None:
        return f"{budget}No clocks."
    more = f", and {_span(clock.per_round)} more with each round" if clock.per_round else ""
    return f"{budget}Each person has {_span(clock.seconds)}{more}."


def sitter(chair: Chair) -> str:
    """Who plays that side, or nothing if they gave no name."""
    return BOTS.get(chair.player) or printable(chair.name).strip()


def called(chair: Chair, name: str | None = None) -> str:
    """Always with the side, since anyone can give any name."""
    name, side = sitter(chair) if name is None else printable(name), words.side(chair.side)
    return f"{name} ({side})" if name else side


def _span(seconds: int) -> str:
    if seconds % _DAY == 0:
        return f"{seconds // _DAY} day{'s' * (seconds > _DAY)}"
    unit, name = next(x for x in ((_HOUR, "h"), (_MINUTE, "min"), (1, "s")) if seconds % x[0] == 0)
    return f"{seconds // unit} {name}"
