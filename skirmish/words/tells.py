"""What an opponent has revealed, for a player who must guess."""

from collections import Counter

from skirmish.engine.tells import Tells, tells_at
from skirmish.engine.view import View
from skirmish.model.body import Zone
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import GUARDED_ZONE, Aim, Defence, Defend
from skirmish.words import names

_LATEST = 5
_TIMES = {1: "once", 2: "twice"}


def tell_rows(tells: Tells) -> list[tuple[str, str]]:
    """Who, and what they chose: the figure's latest choices in order, then its side's counts."""
    verb = "aimed" if tells.kind is Kind.AIM else "guarded"
    nothing = f"showed no {'face-down aim' if tells.kind is Kind.AIM else 'blind guard'} yet"
    own, totals = [*map(_word, tells.of_figure)], Counter(map(_word, tells.of_side))
    return [
        (tells.figure, _in_order(verb, own) if own else nothing),
        (names.side(tells.side), _in_all(verb, totals) if totals else nothing),
    ]


def _in_order(verb: str, choices: list[str]) -> str:
    if set(choices) == {Defence.DODGE}:
        return _dodged(len(choices))
    latest = choices[-_LATEST:]
    verb = verb if set(latest) <= set(Zone) else "chose"
    return f"{verb} {', '.join(['…'] * (latest != choices) + latest)}"


def _in_all(verb: str, counts: Counter[str]) -> str:
    if set(counts) == {Defence.DODGE}:
        return _dodged(counts.total())
    zones = ", ".join(f"{zone} {counts[zone]}" for zone in Zone)
    others = Counter({word: count for word, count in counts.items() if word not in list(Zone)})
    label = "dodged" if set(others) == {Defence.DODGE} else "other"
    return f"{verb} {zones}" + f"; {label} {others.total()}" * bool(others)


def _dodged(times: int) -> str:
    return f"dodged {_TIMES.get(times, f'{times} times')}"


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
    return GUARDED_ZONE.get(option.defence) or option.defence
