"""What an opponent has revealed, for a player who must guess."""

from collections import Counter

from skirmish.engine.tells import Tells, tells_at
from skirmish.engine.view import View
from skirmish.model.body import Zone
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import GUARDED_ZONE, Aim, Defend
from skirmish.words import names

_LATEST = 5


def tell_rows(tells: Tells) -> list[tuple[str, str]]:
    """Who, and what they chose: the figure's latest choices in order, then its side's counts."""
    verb = "aimed" if tells.kind is Kind.AIM else "guarded"
    nothing = f"showed no {'face-down aim' if tells.kind is Kind.AIM else 'blind guard'} yet"
    latest = ["…"] * (len(tells.of_figure) > _LATEST) + [*map(_word, tells.of_figure[-_LATEST:])]
    counts = Counter(map(_word, tells.of_side))
    totals = [f"{zone} {counts.pop(zone, 0)}" for zone in Zone]
    totals += [f"other {counts.total()}"] * bool(counts)
    return [
        (tells.figure, f"{verb} {', '.join(latest)}" if latest else nothing),
        (names.side(tells.side), f"{verb} {', '.join(totals)}" if tells.of_side else nothing),
    ]


def revealed(view: View, decision: Decision) -> str:
    """The rows as one line. It is empty unless the decision is a guess."""
    if (tells := tells_at(view, decision)) is None:
        return ""
    figure, side = (" ".join(row) for row in tell_rows(tells))
    return f"So far: {figure}. In all, {side}." if tells.of_side else f"So far: {side}."


def _word(option: Aim | Defend) -> str:
    """A defence that guards no zone, such as a dodge, goes by its own name."""
    if isinstance(option, Aim):
        return option.zone
    return GUARDED_ZONE.get(option.defence) or f"({option.defence})"
