"""What the network should have said of each position, given what came after it.

A target is the network's own judgement, plus each later surprise: the change from one judgement to
the next. A surprise counts for less the later it comes. One that the dice brought counts for still
less, since those come to nothing on average, and one that a whim brought does not count.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.bots.chances.network import DISCOUNTS
from skirmish.lab.training.self_play import Experience

Floats = NDArray[np.floating[Any]]


class Forecasts(NamedTuple):
    chances: Floats  # by position, for its first team
    losses: Floats  # by figure and discount


class Trust(NamedTuple):
    later: float  # in a surprise, for each position that lies between
    luck: float


FULL_TRUST = Trust(1, 1)  # the targets are then what really happened


def targets(experience: Experience, now: Forecasts, trust: Trust) -> Forecasts:
    described, after = experience
    counted = np.where(after.by_luck, trust.luck, 1) * (~after.by_whim | (trust == FULL_TRUST))

    goes_on = after.result < 0
    next_position = np.where(goes_on, np.arange(len(goes_on)) + 1, -1)
    surprises = np.where(goes_on, now.chances[next_position], after.result) - now.chances
    chances = now.chances + _with_later(surprises, next_position, counted, trust.later * goes_on)

    position = described.team_of // 2
    kept = (
        np.where(after.ends_round[position, None], DISCOUNTS, 1) * (after.later_self >= 0)[:, None]
    )
    surprises = after.loss[:, None] + kept * now.losses[after.later_self] - now.losses
    later = _with_later(surprises, after.later_self, counted[position, None], trust.later * kept)
    return Forecasts(chances.astype(np.float32), (now.losses + later).astype(np.float32))


def _with_later(
    surprises: Floats, following: NDArray[Any], counted: Floats, fading: Floats
) -> Floats:
    """Each surprise in full, and those that follow it as counted. Each pass doubles the span."""
    later, fades, ahead = counted * surprises, fading, following
    while (ahead >= 0).any():
        later = later + fades * later[ahead]
        fades, ahead = fades * fades[ahead], np.where(ahead < 0, -1, ahead[ahead])
    total: Floats = surprises + fading * later[following]
    return total
