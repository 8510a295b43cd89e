"""Playing on from a choice for about a round, to see what `normal` would make of it on both sides.

The network judges each position on the way. A change that the dice brought is left out, since those
come to nothing on average. What is left shows what the first look missed: a dodge with nowhere to
go, a friend who can now join in, a foe who gets round the flank.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from skirmish.bots.chances.describing import Describer
from skirmish.bots.chances.network import Weights
from skirmish.bots.chances.positions import Position, is_luck, positions_in
from skirmish.bots.search import Answers, Understudy, leads_in, trial_of
from skirmish.engine.view import Imagined
from skirmish.errors import SkirmishError
from skirmish.model import events as e
from skirmish.model.references import TeamName
from skirmish.model.state import FollowUp, State

_STEPS = 20
_FADING = 0.94  # what a change counts for, with each step that comes before it


class Stride(NamedTuple):
    position: Position
    by_luck: bool  # whether dice or a deal led to it


class Playouts:
    """For one decision. It remembers the figures that it has described."""

    def __init__(self, team: TeamName, weights: Weights) -> None:
        self._team, self._weights, self._describer = team, weights, Describer()

    def lead(self, battle: Imagined, answers: Answers, at_first_look: float) -> float:
        """How far ahead the answers leave the team, in figures."""
        strides = list(islice(_strides(battle, answers), 1 + _STEPS))
        if not strides:
            return at_first_look
        positions = [stride.position for stride in strides]
        size = len(battle.state.on_board())
        leads = leads_in(positions, self._team, size, self._describer, self._weights)
        lead = at_first_look if strides[0].by_luck else leads[0]
        for count, stride in enumerate(strides[1:]):
            if not stride.by_luck:
                lead += _FADING**count * (leads[count + 1] - leads[count])
        return lead


def _strides(battle: Imagined, answers: Answers) -> Iterator[Stride]:
    by_luck = False
    with suppress(SkirmishError):  # a scenario's faulty event is for the real battle to report
        for events, position in positions_in(battle.state, _actions(battle, answers)):
            by_luck |= is_luck(events)
            if not _is_declaring(position.state):
                yield Stride(position, by_luck)
                by_luck = False


def _actions(battle: Imagined, answers: Answers) -> Iterator[Sequence[e.Event]]:
    """Played only as they are asked for. They stop short of a scenario's own events."""
    trial, understudy = trial_of(battle, answers), Understudy(0)
    done, seen = 0, len(battle.events)
    while trial.decision or done < len(trial.actions):
        if done == len(trial.actions):
            understudy.answer_in(trial)
            continue
        events = trial.actions[done].events
        ahead, done, seen = events[seen:], done + 1, max(0, seen - len(events))
        if any(isinstance(event, e.DueTaken) for event in ahead):
            return
        yield ahead


def _is_declaring(state: State) -> bool:
    return bool(state.agenda) and state.agenda[0].follow_up is FollowUp.DECLARE
