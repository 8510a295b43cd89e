"""Trying each choice in an imagined battle, and judging where it leads.

A trial runs the real rules as far as the first dice that matter. The network has learned what to
expect of those, where one roll would drown the difference between two good moves.
"""

from collections.abc import Sequence
from heapq import nsmallest
from math import sqrt

from skirmish.bots.chances.describing import Describer
from skirmish.bots.chances.network import Weights, judge
from skirmish.bots.chances.positions import Position, before_the_dice
from skirmish.engine.view import Imagined
from skirmish.model.decisions import Kind
from skirmish.model.figure import Figure
from skirmish.model.options import Option

Answers = tuple[Option, ...]  # to one question, and to those that it leads to for the same figure

_MOST_FIGURES = 16  # in a bigger battle, it judges the fight among so many of the nearest
_LEAD_IN_ODDS = 4.0  # a lead of one figure in n moves the log of the odds by about this / sqrt(n)


def leads(battle: Imagined, me: Figure, tried: Sequence[Answers], weights: Weights) -> list[float]:
    """How far ahead each leaves the figure's team, counted in figures. Only differences tell."""
    state, teams = battle.state, battle.state.scenario.teams
    distance = state.board.grid.distance
    cast = nsmallest(_MOST_FIGURES, state.on_board(), key=lambda f: distance(f.at, me.at))
    positions = [position_after(battle, answers) for answers in tried]
    described = Describer({figure.name for figure in cast}).describe(positions)
    scores = judge(weights, described).scores
    odds = (scores - scores[described.rivals])[teams.index(me.team) :: len(teams)]
    found: list[float] = (odds * sqrt(len(cast)) / _LEAD_IN_ODDS).tolist()
    return found


def position_after(battle: Imagined, answers: Answers) -> Position:
    """An answer that is never asked for is left out, as when a move has only one place to end."""
    trial, first = battle.fork(), battle.decision
    assert first, "a battle that is over takes no answers"
    for answer in answers:
        asked = trial.decision
        if asked and asked.figure == first.figure and answer in asked.options:
            trial.answer(answer)
    if trial.decision and trial.decision.kind is Kind.MOTION:  # a position does not tell which
        trial.answer(trial.decision.options[0])
    return before_the_dice(battle.state, trial.events[len(battle.events) :])
