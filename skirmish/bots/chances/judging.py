"""Each team's chance of winning."""

from collections.abc import Sequence

import numpy as np

from skirmish.bots.chances.describing import Describer
from skirmish.bots.chances.network import judge, shipped_weights
from skirmish.bots.chances.positions import Position
from skirmish.model.references import TeamName
from skirmish.model.state import State
from skirmish.rules.objectives import teams_left

_MOST_FIGURES = 80  # a bigger battle is judged by an even sample of its figures
# The network is too sure of battles that people wrote, which hold surprises that generated ones
# lack. This share of its log odds fitted games 0 to 399 of `bench_calibration`.
_SURENESS = 0.7

Chances = dict[TeamName, float]


def win_chances(positions: Sequence[Position]) -> list[Chances]:
    """For positions of one battle, between computer players. Each adds up to 1.

    A draw counts as an equal share for each team. Only what an onlooker can see is used.
    """
    if not any(position.state.on_board() for position in positions):
        return [_chances(state, [0] * len(state.scenario.teams)) for state, _ in positions]
    names = list(positions[-1].state.figures)
    cast = set(names[:: 1 + (len(names) - 1) // _MOST_FIGURES])
    scores = judge(shipped_weights(), Describer(cast).describe(positions)).scores
    by_position = zip(positions, scores.reshape(len(positions), -1), strict=True)
    return [_chances(position.state, each) for position, each in by_position]


def _chances(state: State, scores: Sequence[float]) -> Chances:
    teams = state.scenario.teams
    if state.verdict:
        odds = np.array([state.verdict.winner in (team, None) for team in teams], float)
    else:
        left = teams_left(state) or teams
        scored = np.where([team in left for team in teams], scores, -np.inf)
        odds = np.exp(_SURENESS * (scored - scored.max()))
    return dict(zip(teams, (odds / odds.sum()).round(6).tolist(), strict=True))
