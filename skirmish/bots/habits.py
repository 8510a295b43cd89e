"""Reading an opponent's zone habits from the battle so far, and answering them."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from skirmish.bots.exchanges import CurrentStrike
from skirmish.engine.matrix_game import Number
from skirmish.engine.view import View
from skirmish.model import events as e
from skirmish.model import options as o

_MEMORY = 4000  # events: a few hundred strikes, so that a long battle costs no more to read
_DOUBT = 3.0  # the best mix is believed as much as this many observed choices
_SURE_GAIN = 0.1  # a reply that gains this share of the strike's value is always worth making
_MOST_OFTEN = 0.9  # lest the reply become a habit too


def zones_chosen(view: View, side: str) -> Counter[o.Option]:
    """The side's face-down aims, and its defences against face-down aims."""
    figures, chosen = view.state.figures, Counter[o.Option]()
    face_down = False
    for event in view.events_since(max(0, view.event_count - _MEMORY)):
        kind = type(event)
        if kind not in _TELLING:
            continue
        if isinstance(event, e.Aimed):
            face_down = event.face_down
        elif isinstance(event, e.AimShown) and figures[event.attacker].side == side:
            chosen[o.Aim(event.zone)] += 1
        elif isinstance(event, e.Defended) and face_down and figures[event.defender].side == side:
            chosen[o.Defend(event.defence)] += 1
    return chosen


_TELLING = frozenset((e.Aimed, e.AimShown, e.Defended))


def punishing_aim(view: View, strike: CurrentStrike, rng: Random) -> o.Option | None:
    """For an aim that lies face down. None where the best mix will do as well."""
    bluff, best = strike.bluff, strike.bluff.best_mixes
    expected = _expected(zones_chosen(view, strike.defender.side), bluff.defences, best.columns)
    gains = [_mean(row, expected) - best.value for row in bluff.payoffs]
    return _if_worth_it(bluff.aims, gains, best.value, rng)


def punishing_block(view: View, strike: CurrentStrike, rng: Random) -> o.Option | None:
    """Against an aim that lies face down. None where the best mix will do as well."""
    bluff, best = strike.bluff, strike.bluff.best_mixes
    expected = _expected(zones_chosen(view, strike.attacker.side), bluff.aims, best.rows)
    columns = zip(*bluff.payoffs, strict=True)
    gains = [best.value - _mean(column, expected) for column in columns]
    return _if_worth_it(bluff.defences, gains, best.value, rng)


def _expected(
    seen: Counter[o.Option], choices: Sequence[o.Option], best_mix: Sequence[Number]
) -> list[float]:
    weights = [seen[c] + _DOUBT * float(share) for c, share in zip(choices, best_mix, strict=True)]
    return [weight / sum(weights) for weight in weights]


def _mean(values: Sequence[float], chances: Sequence[float]) -> float:
    return sum(value * chance for value, chance in zip(values, chances, strict=True))


def _if_worth_it(
    replies: Sequence[o.Option], gains: Sequence[Number], value: Number, rng: Random
) -> o.Option | None:
    gain = max(gains)
    enough = rng.random() * _SURE_GAIN * value < gain and rng.random() < _MOST_OFTEN
    return replies[gains.index(gain)] if enough else None
