"""Trying each choice in an imagined battle, and judging where it leads.

A trial runs the real rules as far as the first dice that matter. The network has learned what to
expect of those, where one roll would drown the difference between two good moves.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean

import numpy as np

from skirmish.bots.chances.describing import Describer
from skirmish.bots.chances.network import Weights, judge
from skirmish.bots.chances.positions import Position, before_the_dice
from skirmish.bots.normal import NormalBot
from skirmish.engine.view import Imagined, View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.options import Option, TaggedOption
from skirmish.model.references import FigureId, TeamName
from skirmish.model.state import State
from skirmish.rules.hands import pays_blind

Answers = tuple[Option, ...]  # to one question, and to those that it leads to for the same figure

_DEALS = 3  # of the hidden cards
_ROLLS = 6  # of the damage that follows an effect
_MOST_FIGURES = 16
_LEAD_IN_ODDS = 4.0  # a lead of one figure in n moves the log of the odds by about this / sqrt(n)
_CERTAIN = 8.0  # the log of the odds of a battle that is won


class Understudy(NormalBot):
    """Takes every seat in an imagined battle. It knows nobody's habits."""

    follows_habits = False

    def answer_in(self, battle: Imagined) -> None:
        if asked := battle.decision:
            battle.answer(self.choose(battle.view(asked.side), asked))


def leads(
    view: View, decision: Decision, tried: Sequence[Answers], weights: Weights, rng: Random
) -> list[float]:
    """How far ahead each leaves the side that is asked, in figures. Only differences tell."""
    state, me = view.state, view.state.figures[decision.figure]
    cast = _cast(state, me, decision, tried)
    deals = [view.imagine(rng) for _ in range(_imaginings(state, decision))]
    positions = [position_after(deal, answers) for deal in deals for answers in tried]
    found = leads_in(positions, me.team, len(cast), Describer(cast), weights)
    return [fmean(found[index :: len(tried)]) for index in range(len(tried))]


def leads_in(
    positions: Sequence[Position], team: TeamName, size: int, describer: Describer, weights: Weights
) -> list[float]:
    """How far ahead the team is in each, in figures, for a battle of `size` figures."""
    described, teams = describer.describe(positions), positions[0].state.scenario.teams
    scores = judge(weights, described).scores
    odds = (scores - scores[described.rivals])[teams.index(team) :: len(teams)]
    odds /= np.sqrt(1 + (odds / _CERTAIN) ** 2)  # so that nothing is better than having won
    for index, (state, _) in enumerate(positions):
        if state.verdict:
            odds[index] = {team: _CERTAIN, None: 0}.get(state.verdict.winner, -_CERTAIN)
    found: list[float] = (odds * sqrt(size) / _LEAD_IN_ODDS).tolist()
    return found


def _cast(state: State, me: Figure, decision: Decision, tried: Sequence[Answers]) -> set[FigureId]:
    """Everyone, or in a big battle its nearest friends and enemies, and any that it may attack."""
    figures, distance = state.on_board(), state.board.grid.distance
    if len(figures) <= _MOST_FIGURES:
        return {figure.name for figure in figures}
    figures.sort(key=lambda figure: distance(figure.at, me.at))
    friends = [figure.name for figure in figures if figure.team == me.team]
    foes = [figure.name for figure in figures if figure.team != me.team]
    targets = [first.target for first, *_ in tried if isinstance(first, TaggedOption)]
    half = _MOST_FIGURES // 2
    return {*friends[:half], *foes[:half], *filter(None, [decision.other, *targets])}


def _imaginings(state: State, decision: Decision) -> int:
    """An attacker that presses a dodge turns up its next card, and an effect is seen only once its
    dice have fallen. No other trial meets any luck."""
    if decision.kind is Kind.EFFECT:
        return _ROLLS
    dodging = decision.kind in (Kind.DEFENCE, Kind.DODGE)
    return _DEALS if dodging and pays_blind(state.figures[decision.other or ""]) else 1


def trial_of(battle: Imagined, answers: Answers) -> Imagined:
    """An answer that is never asked for is left out, as when a move has only one place to end."""
    trial, first = battle.fork(), battle.decision
    assert first, "a battle that is over takes no answers"
    for answer in answers:
        asked = trial.decision
        if asked and asked.figure == first.figure and answer in asked.options:
            trial.answer(answer)
    return trial


def position_after(battle: Imagined, answers: Answers) -> Position:
    trial, first = trial_of(battle, answers), battle.decision
    assert first
    if (asked := trial.decision) and asked.kind is Kind.PRESS and asked.other == first.figure:
        Understudy(0).answer_in(trial)
    while first.kind is Kind.EFFECT and len(trial.actions) == len(battle.actions):
        Understudy(0).answer_in(trial)
    if trial.decision and trial.decision.kind is Kind.MOTION:  # a position does not tell which
        trial.answer(trial.decision.options[0])
    return before_the_dice(battle.state, trial.events[len(battle.events) :])
