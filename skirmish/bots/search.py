"""Trying each choice in an imagined battle, and judging where it leads.

A trial runs the real rules as far as the first dice that matter. The network has learned what to
expect of those, where one roll would drown the difference between two good moves.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random

from skirmish.bots.chances.describing import Describer
from skirmish.bots.chances.network import Weights, judge
from skirmish.bots.chances.positions import Position, before_the_dice
from skirmish.bots.normal import NormalBot
from skirmish.engine.view import Imagined, View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.options import Option, TaggedOption
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.hands import pays_blind

Answers = tuple[Option, ...]  # to one question, and to those that it leads to for the same figure

_DEALS = 3
_MOST_FIGURES = 16
_LEAD_IN_ODDS = 4.0  # a lead of one figure in n moves the log of the odds by about this / sqrt(n)


def leads(
    view: View, decision: Decision, tried: Sequence[Answers], weights: Weights, rng: Random
) -> list[float]:
    """How far ahead each leaves the side that is asked, in figures. Only differences tell."""
    state, me = view.state, view.state.figures[decision.figure]
    cast, teams = _cast(state, me, decision, tried), state.scenario.teams
    deals = [view.imagine(rng) for _ in range(_DEALS if _may_meet_secrets(state, decision) else 1)]
    positions = [position_after(deal, answers) for deal in deals for answers in tried]
    described = Describer(cast).describe(positions)
    scores = judge(weights, described).scores
    odds = (scores - scores[described.rivals])[teams.index(me.team) :: len(teams)]
    total = odds.reshape(len(deals), len(tried)).sum(axis=0)
    found: list[float] = (total / len(deals) * sqrt(len(cast)) / _LEAD_IN_ODDS).tolist()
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


def _may_meet_secrets(state: State, decision: Decision) -> bool:
    """An attacker that presses a dodge turns up its next card. No other trial gets so far."""
    dodging = decision.kind in (Kind.DEFENCE, Kind.DODGE)
    return dodging and pays_blind(state.figures[decision.other or ""])


def position_after(battle: Imagined, answers: Answers) -> Position:
    """An answer that is never asked for is left out, as when a move has only one place to end."""
    trial, first = battle.fork(), battle.decision
    assert first, "a battle that is over takes no answers"
    for answer in answers:
        asked = trial.decision
        if asked and asked.figure == first.figure and answer in asked.options:
            trial.answer(answer)
    if (asked := trial.decision) and asked.kind is Kind.PRESS and asked.other == first.figure:
        trial.answer(NormalBot(0).choose(trial.view(asked.side), asked))
    if trial.decision and trial.decision.kind is Kind.MOTION:  # a position does not tell which
        trial.answer(trial.decision.options[0])
    return before_the_dice(battle.state, trial.events[len(battle.events) :])
