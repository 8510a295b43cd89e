"""Choosing among proposals: a first look at each, and then playouts of the best few.

Amounts are in figures. The first proposal is `normal`'s own, and it takes a clear gain to beat it.
"""

from collections.abc import Sequence
from heapq import nlargest
from math import sqrt
from random import Random
from statistics import fmean

from skirmish.bots.chances.figures import worth_of
from skirmish.bots.chances.network import Weights
from skirmish.bots.goals import Posture, goals_for
from skirmish.bots.playouts import Playouts
from skirmish.bots.prices import prices_for
from skirmish.bots.proposals import Proposal
from skirmish.bots.search import Answers, leads
from skirmish.engine.view import View
from skirmish.model.decisions import Decision
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.ranges import gap

_DOUBT = 0.04  # what it takes to overrule `normal`
_RECKONING, _PLAYED = 0.3, 0.8  # the weights of `normal`'s reckoning, and of the playouts
# How many choices get a first playout and a later one, and how far behind the best they may be.
_CONTENDERS, _IN_CONTENTION = 6, 0.15
_FINALISTS, _IN_THE_FINAL = 2, 0.08
_MOST_FIGURES = 24  # in a bigger battle, a playout would seldom come back to the same fight
_LOPSIDED = 0.65  # times the root of its size. Beyond such a lead the network has seen too little
_BLOWS_REACH = 2  # in cells, beyond the two figures' moves


def best_proposal(
    view: View,
    decision: Decision,
    found: Sequence[Proposal],
    weights: Weights,
    rng: Random,
    playouts: int,
) -> Answers:
    """With at most so many playouts of any one."""
    state, prices = view.state, prices_for(view.state)
    me, tried = state.figures[decision.figure], [each.answers for each in found]
    a_figure = fmean([worth_of(figure, prices) for figure in state.on_board()])
    seen = leads(view, decision, tried, weights, rng)
    at_first = {i: seen[i] + _RECKONING * x.reckoning / a_figure for i, x in enumerate(found)}
    at_first[0] += _DOUBT
    left = _leading(at_first, _CONTENDERS, _IN_CONTENTION)
    if not (playouts and _is_worth_playing_on(state, me, seen[0])):
        return tried[left[0]]
    if 0 not in left:
        left = [*left[: _CONTENDERS - 1], 0]

    playing, gains = Playouts(me.team, weights), {index: list[float]() for index in left}
    for _ in range(playouts):
        if len(left) == 1:
            break
        battle = view.imagine(rng)
        for index in left:
            gains[index].append(playing.lead(battle, tried[index], seen[index]) - seen[index])
        worths = {i: at_first[i] + _PLAYED * fmean(gains[i]) for i in left}
        left = _leading(worths, _FINALISTS, _IN_THE_FINAL)
    return tried[left[0]]


def _leading(worths: dict[int, float], most: int, margin: float) -> list[int]:
    ranked = nlargest(most, worths, key=worths.__getitem__)
    return [index for index in ranked if worths[index] > worths[ranked[0]] - margin]


def _is_worth_playing_on(state: State, me: Figure, lead: float) -> bool:
    """Not in a big or lopsided battle, nor with no enemy near enough to meet this round."""
    prices, size = prices_for(state), len(state.on_board())
    if size > _MOST_FIGURES or abs(lead) > _LOPSIDED * sqrt(size):
        return False
    if goals_for(state, me, prices).posture is Posture.BRACED:  # a doorway pays over many rounds
        return False
    stride = prices.form(me).move + _BLOWS_REACH
    return any(gap(state, me, foe) <= stride + prices.form(foe).move for foe in state.enemies(me))
