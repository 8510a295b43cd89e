"""Reading an opponent's zone habits from the battle so far, and answering them."""

from collections import Counter
from collections.abc import Sequence
from math import exp, log

from skirmish.bots.bluffs import Bluff
from skirmish.bots.bot import luck
from skirmish.bots.temperament import Temperament
from skirmish.engine.matrix_game import Number
from skirmish.engine.tells import tells_at
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Option

_MEMORY = 4000  # events: a few hundred strikes, so that a long battle costs no more to read
_SLIPS = 0.1  # the share of a sound side's choices that this strike's best mix does not explain
# By the share of its choices that a habit settles, how likely a side is thought to be at first.
_HABITS = {0.0: 0.3, 0.4: 0.15, 0.95: 0.55}
_SURE_GAIN = 0.1  # a reply that gains this share of the strike's value is always worth making


def punishment(
    view: View, decision: Decision, bluff: Bluff, temperament: Temperament, seed: int
) -> Option | None:
    """The aim or the block that best answers the opponent's side, as it has played so far.

    None where the decision is no guess, or the best mix will do as well.
    """
    tells = tells_at(view, decision, since=max(0, view.event_count - _MEMORY))
    if tells is None:
        return None
    best, aiming = bluff.best_mixes, decision.kind is Kind.AIM
    theirs: Sequence[Option] = bluff.defences if aiming else bluff.aims
    seen = Counter[Option](option for option in tells.of_side if option in theirs)
    favourite = max(seen.values(), default=0)
    if favourite < max(1, temperament.habit_share * seen.total()):
        return None
    expected = _expected(seen, theirs, best.columns if aiming else best.rows)
    if aiming:
        gains = [_weighed(row, expected) - best.value for row in bluff.payoffs]
    else:
        gains = [best.value - _weighed(each, expected) for each in zip(*bluff.payoffs, strict=True)]
    gain, replies = max(gains), bluff.aims if aiming else bluff.defences
    # A side that has never varied could bait this only once, since that would end its run.
    often = 1 if favourite == seen.total() > 1 else temperament.punishing
    rng = luck(seed, view)
    enough = rng.random() * _SURE_GAIN * best.value < gain and rng.random() < often
    return replies[gains.index(gain)] if enough else None


def _expected(
    seen: Counter[Option], choices: Sequence[Option], best_mix: Sequence[Number]
) -> list[float]:
    """Its next choice. It may be sound or have a habit, each as likely as its choices make that."""
    sound = [(1 - _SLIPS) * float(share) + _SLIPS / len(choices) for share in best_mix]
    mixes, beliefs = [], []
    for favourite in range(len(choices)):
        for strength, belief in _HABITS.items():
            mix = [(1 - strength) * share for share in sound]
            mix[favourite] += strength
            mixes.append(mix)
            beliefs.append(belief)
    counts = [seen[choice] for choice in choices]
    fits = [_weighed(list(map(log, mix)), counts) for mix in mixes]
    beliefs = [belief * exp(fit - max(fits)) for belief, fit in zip(beliefs, fits, strict=True)]
    return [_weighed(shares, beliefs) / sum(beliefs) for shares in zip(*mixes, strict=True)]


def _weighed(values: Sequence[float], weights: Sequence[float]) -> float:
    return sum(value * weight for value, weight in zip(values, weights, strict=True))
