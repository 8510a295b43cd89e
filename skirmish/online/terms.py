"""The English for a battle's budget and clocks, in the window and the terminal alike."""

from skirmish.online.messages import Arrangement, Clock

MINUTE, HOUR, DAY = 60, 3600, 86_400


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


def _span(seconds: int) -> str:
    if seconds % DAY == 0:
        return f"{seconds // DAY} day{'s' * (seconds > DAY)}"
    unit, name = next(x for x in ((HOUR, "h"), (MINUTE, "min"), (1, "s")) if seconds % x[0] == 0)
    return f"{seconds // unit} {name}"
