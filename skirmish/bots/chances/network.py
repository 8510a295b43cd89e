"""The network that judges positions.

The engine's odds say what each blow at a figure would be worth. The network has learned how many
of those will come, from who stands where and who acts when, and so forecasts the figure's losses.
Each team's forecasts are added up, with its headway towards its goals, and set against its rival's.
That gives it a score, and the difference between two scores is the log of the odds.

Weights and each layer's results are whole numbers of small steps. So their sums are exact in any
order, and a position gets the same score on every machine.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from skirmish.bots.chances.describing import (
    FIGURE_FACTS,
    FOES,
    STEPS,
    TEAM_FACTS,
    THREAT_FACTS,
    Described,
)
from skirmish.bots.chances.facts import BLOWS, GOALS, RULES
from skirmish.errors import SkirmishError
from skirmish.resources import data_dir

Array = Any  # numpy's in play, and JAX's in training
Weights = Mapping[str, Array]

# For each forecast, what a loss counts for with each round that ends before it comes.
DISCOUNTS = (0.0, 0.5, 0.85)
WEIGHT_STEPS = 2**11
_RESULT_STEPS = 2**14
_NO_BLOW = 1 / 32  # a blow so small is as good as none


def _columns(facts: Sequence[str], names: Iterable[str]) -> Array:
    return np.array([facts.index(name) for name in names])


_ROOT_OF_WORTH, _REMAINING, _DECISIVE = _columns(
    FIGURE_FACTS, ("root_of_worth", "remaining", "decisive")
)
_PRESENT = THREAT_FACTS.index("present")
_BLOWS = _columns(THREAT_FACTS, BLOWS)
_CIRCUMSTANCES = _columns(THREAT_FACTS, [name for name in THREAT_FACTS if name not in BLOWS])
_OF_THE_FIGHT = _columns(
    FIGURE_FACTS, [x for x in FIGURE_FACTS if x not in (*GOALS, "root_of_worth")]
)
_OF_GOALS = _columns(FIGURE_FACTS, (*GOALS, "remaining", "decisive", "may_move"))
_AT_STAKE = _columns(FIGURE_FACTS, (*GOALS, "decisive"))
_RULES = _columns(TEAM_FACTS, RULES)
_TASKS = _columns(TEAM_FACTS, [name for name in TEAM_FACTS if name not in RULES])

# How wide the layers are.
_OWN, _PAIR, _WIDE, _GATE, _GOAL, _HEADWAY, _TEAM = 16, 40, 32, 40, 16, 3, 16
_STANDING = 3 * (1 + len(DISCOUNTS) + _HEADWAY) + len(_TASKS)

# By name: how many numbers go in, and how many come out.
LAYERS = {
    "figure": (len(_OF_THE_FIGHT) + len(BLOWS) + len(RULES), _OWN),
    "pair": (2 * len(THREAT_FACTS), _PAIR),
    "pair-own": (_OWN, _PAIR),
    "pair-foe": (_OWN, _PAIR),
    "surroundings": (_OWN + _PAIR, _WIDE),
    "gate": (_PAIR, _GATE),
    "gate-own": (_WIDE, _GATE),
    "gate-foe": (_WIDE, _GATE),
    "blows": (_GATE, len(BLOWS) * len(DISCOUNTS)),
    "ailments": (_OWN, len(DISCOUNTS)),
    "goals": (len(_OF_GOALS) + len(DISCOUNTS) + 2 * len(_TASKS), _GOAL),
    "headway": (_GOAL, _HEADWAY),
    "standing": (2 * _STANDING + 1, _TEAM),
    "score": (_TEAM + _STANDING, 1),
}


class Judgement(NamedTuple):
    scores: Array  # by team
    losses: Array  # by figure and discount: the share of its full worth that it is to lose


def _in_steps(values: Array) -> Array:
    return np.rint(values * _RESULT_STEPS) / _RESULT_STEPS


def judge(
    weights: Weights,
    described: Described,
    maths: Any = np,
    rounded: Callable[[Array], Array] = _in_steps,
) -> Judgement:
    """Training passes JAX's numpy for `maths`, and rounds nothing."""

    def layer(name: str, *inputs: Array) -> Array:
        """The last row of a layer's weights is its bias."""
        joined = maths.concatenate(inputs, axis=-1) if inputs[1:] else inputs[0]
        sums = joined.reshape(-1, joined.shape[-1]) @ weights[name][:-1] + weights[name][-1]
        return sums.reshape(*joined.shape[:-1], sums.shape[-1])

    def fired(sums: Array) -> Array:
        return rounded(maths.maximum(sums, 0))

    _, _, foes, team_of, _, members, rivals = described
    figures, threats = described.figures / STEPS, described.threats / STEPS
    rules, tasks = described.teams[:, _RULES] / STEPS, described.teams[:, _TASKS] / STEPS
    ours, theirs = maths.split(threats, 2, axis=-1)
    present, worth = ours[..., _PRESENT, None], figures[:, _ROOT_OF_WORTH, None] ** 2

    # An attacker picks among its enemies, so what tells is each blow's share of all that it has.
    faced = theirs[..., _BLOWS]
    dealt, taken = abs(ours[..., _BLOWS]) * worth[foes], abs(faced) * worth[:, None]
    choices = dealt.sum(axis=1) + _NO_BLOW
    our_shares = rounded(dealt / choices[:, None])
    their_shares = rounded(taken / maths.maximum(choices[foes], taken))

    def between(name: str, pairs: Array, each: Array) -> Array:
        both = layer(f"{name}-own", each)[:, None] + layer(f"{name}-foe", each)[foes]
        return fired(pairs + both) * present

    own = fired(layer("figure", figures[:, _OF_THE_FIGHT], faced.sum(axis=1), rules[team_of]))
    circumstances = ours[..., _CIRCUMSTANCES], theirs[..., _CIRCUMSTANCES]
    pairs = between("pair", layer("pair", *circumstances, our_shares, their_shares), own)
    wider = fired(layer("surroundings", own, pairs.sum(axis=1)))
    gates = between("gate", layer("gate", pairs), wider)
    counts = rounded(layer("blows", gates)).reshape(-1, FOES, len(DISCOUNTS), len(BLOWS))
    # The divisors only start the training near the size of a real loss.
    from_blows = (counts * faced[:, :, None]).sum(axis=(1, 3)) / 8
    losses = rounded(from_blows + layer("ailments", own) / 16)

    both_tasks = tasks[team_of], tasks[rivals][team_of]
    goals = fired(layer("goals", figures[:, _OF_GOALS], losses, *both_tasks))
    has_goals = figures[:, _AT_STAKE].max(axis=1, keepdims=True) > 0
    forecasts = maths.concatenate([losses, rounded(layer("headway", goals)) * has_goals], axis=1)
    sums, size = _sums(figures, forecasts, members, rivals, maths)
    standing = maths.concatenate([rounded(sums), tasks], axis=1)
    compared = fired(layer("standing", standing, standing[rivals], rounded(size)))
    return Judgement(layer("score", compared, standing)[:, 0], losses)


def _sums(
    figures: Array, forecasts: Array, members: Array, rivals: Array, maths: Any
) -> tuple[Array, Array]:
    """Each team's forecasts, added up by worth, by heads, and for its decisive figures.

    The same share of a lead is safer in a bigger battle, by about the root of its size.
    """
    counts = (members >= 0)[..., None]
    facts, parts = figures[members], forecasts[members]
    parts = maths.concatenate([facts[..., _REMAINING, None], parts], axis=-1) * counts
    worth = facts[..., _ROOT_OF_WORTH, None] ** 2

    def with_rival(amounts: Array) -> Array:
        return maths.maximum(amounts + amounts[rivals], 1)

    heads = with_rival(counts.sum(axis=1))
    size = maths.sqrt(heads)
    by_worth = (parts * worth).sum(axis=1)
    sums = [
        by_worth / with_rival(by_worth[:, :1]) * size,
        parts.sum(axis=1) / heads * size,
        (parts * facts[..., _DECISIVE, None]).sum(axis=1),
    ]
    return maths.concatenate(sums, axis=1), maths.minimum(size, 4) / 4


def read_weights(path: Path) -> Weights:
    try:
        with np.load(path) as steps:
            return {
                name: steps[name].reshape(inputs + 1, outputs) / WEIGHT_STEPS
                for name, (inputs, outputs) in LAYERS.items()
            }
    except (BadZipFile, EOFError, KeyError, ValueError):
        raise SkirmishError(f"{path} has no weights for today's network. Fit them again.") from None


@cache
def shipped_weights() -> Weights:
    return read_weights(data_dir("assets") / "data" / "chances.npz")
