"""Fitting the network's weights to experience, by gradient descent. It needs JAX and Optax."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from skirmish.bots.chances.describing import Described
from skirmish.bots.chances.network import LAYERS, Array, Judgement, Weights, judge
from skirmish.lab.training.self_play import Experience
from skirmish.lab.training.targets import FULL_TRUST, Forecasts, Trust, targets

_POSITIONS, _FIGURES = 128, 1280  # in a batch, which is padded so that it is compiled only once
_RATE, _DECAY = 3e-3, 0.02
_LOSSES_WEIGHT = 100.0
_TRUST = Trust(later=0.92, luck=0.5)


class Handful(NamedTuple):
    described: Described
    positions: Array  # their numbers in the experience, padded with -1
    figures: Array


def fresh_weights(seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    return {
        name: np.vstack([rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)])
        for name, (inputs, outputs) in LAYERS.items()
    }


def fit(experience: Experience, passes: int, start: Weights | None) -> Iterator[Weights]:
    """The weights after each pass through the experience."""
    rng = np.random.default_rng(0)
    weights = jax.tree.map(jnp.float32, dict(start or fresh_weights(0)))
    usable = np.flatnonzero(~experience.transitions.by_whim)
    steps = passes * sum(1 for _ in _parts(experience, rng.permutation(usable)))
    rate = optax.warmup_cosine_decay_schedule(0, _RATE, steps // 20, steps, _RATE / 100)
    descent = optax.chain(optax.clip_by_global_norm(1), optax.adamw(rate, weight_decay=_DECAY))

    def step(
        weights: Weights, memory: Any, batch: Handful, wanted: Forecasts
    ) -> tuple[Weights, Any]:
        changes, memory = descent.update(jax.grad(_error)(weights, batch, wanted), memory, weights)
        return optax.apply_updates(weights, changes), memory

    compiled, memory = jax.jit(step), descent.init(weights)
    for done in range(passes):
        trust = _TRUST if start or done else FULL_TRUST
        chances, losses = targets(experience, forecasts(weights, experience), trust)
        for batch in _batches(experience, rng.permutation(usable)):
            wanted = Forecasts(chances[batch.positions], losses[batch.figures])
            weights, memory = compiled(weights, memory, batch, wanted)
        yield jax.tree.map(np.asarray, weights)


def forecasts(weights: Weights, experience: Experience) -> Forecasts:
    count, chances, losses = len(experience.transitions.result), [], []
    for batch in _batches(experience, np.arange(count)):
        scores, lost = map(np.asarray, _judge_quickly(weights, batch.described))
        chances.append((0.5 + np.tanh((scores[::2] - scores[1::2]) / 2) / 2)[batch.positions >= 0])
        losses.append(lost[batch.figures >= 0])
    return Forecasts(np.concatenate(chances), np.concatenate(losses))


def _judge(weights: Weights, described: Described) -> Judgement:
    return judge(weights, described, jnp, lambda values: values)


_judge_quickly = jax.jit(_judge)


def _error(weights: Weights, batch: Handful, wanted: Forecasts) -> Array:
    scores, losses = _judge(weights, batch.described)
    odds = scores[::2] - scores[1::2]
    of_chances = jax.nn.softplus(odds) - wanted.chances * odds + 1e-4 * odds**2
    of_losses = ((losses - wanted.losses) ** 2).mean(axis=1)
    total = (of_chances * (batch.positions >= 0)).sum()
    return (total + _LOSSES_WEIGHT * (of_losses * (batch.figures >= 0)).sum()) / _POSITIONS


def _parts(experience: Experience, order: Array) -> Iterator[Array]:
    sizes = np.bincount(experience.described.team_of // 2, minlength=order.max() + 1)
    start = 0
    while start < len(order):
        part = order[start : start + _POSITIONS]
        part = part[sizes[part].cumsum() <= _FIGURES]
        start += len(part)
        yield part


def _batches(experience: Experience, order: Array) -> Iterator[Handful]:
    whole = experience.described
    firsts = np.searchsorted(whole.team_of // 2, np.arange(len(whole.teams) // 2 + 1))
    for part in _parts(experience, order):
        sizes = firsts[part + 1] - firsts[part]
        shifts = firsts[part] - (sizes.cumsum() - sizes)  # from the batch's numbers to the whole's
        place = np.repeat(np.arange(len(part)), sizes)
        figures = np.arange(len(place)) + shifts[place]
        teams = np.stack([2 * part, 2 * part + 1], axis=1).ravel()
        members = whole.members[teams]
        described = Described(
            figures=_padded(whole.figures[figures], _FIGURES),
            threats=_padded(whole.threats[figures], _FIGURES),
            foes=_padded(whole.foes[figures] - shifts[place, None], _FIGURES),
            team_of=_padded(2 * place + whole.team_of[figures] % 2, _FIGURES),
            teams=_padded(whole.teams[teams], 2 * _POSITIONS),
            members=_padded(
                np.where(members < 0, -1, members - shifts.repeat(2)[:, None]), 2 * _POSITIONS, -1
            ),
            rivals=np.arange(2 * _POSITIONS) ^ 1,
        )
        yield Handful(described, _padded(part, _POSITIONS, -1), _padded(figures, _FIGURES, -1))


def _padded(rows: Array, length: int, padding: int = 0) -> Array:
    padded = np.full((length, *rows.shape[1:]), padding, rows.dtype)
    padded[: len(rows)] = rows
    return padded
