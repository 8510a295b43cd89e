"""Each team's chance of winning through a battle, and what moved it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.bots.chances.judging import Chances, win_chances
from skirmish.bots.chances.positions import Position, positions_in
from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.references import TeamName
from skirmish.model.state import State
from skirmish.rules.hands import with_cards

MOST_WORK = 150_000  # actions times figures. A greater battle is judged only now and then
_COARSE_STEPS = 200
_FIGURES_AT_A_TIME = 400  # over all the positions that are judged together


class Mover(StrEnum):
    LUCK = "luck"  # dice fell, cards were dealt or a hidden card turned up
    CHOICES = "choices"
    EVENTS = "events"  # a scenario's, or a referee's ruling
    MIXED = "mixed"  # many steps of a great battle, taken as one


class Swing(NamedTuple):
    """One step of the battle. The first has no `mover`, and gives the opening chances."""

    mover: Mover | None
    span: range  # of its events, counted through the whole battle
    moment: int  # the one before the action in which it ends
    round: int
    before: Chances
    after: Chances

    def gain(self, team: TeamName) -> float:
        return self.after[team] - self.before[team]

    @property
    def size(self) -> float:
        return max(abs(self.gain(team)) for team in self.after)


class _Step(NamedTuple):
    mover: Mover | None
    span: range
    position: Position


def swings(timeline: Timeline) -> Iterator[Swing]:
    """Lazily. The battle opens with its first deal, and an action under way is left out."""
    steps, before = _steps(timeline), None
    actions = len(timeline.record.actions)
    if actions * len(timeline.end.figures) > MOST_WORK:
        steps = _merged(steps, 1 + 2 * actions // _COARSE_STEPS)  # an action is about two steps
    at_a_time = 1 + _FIGURES_AT_A_TIME // len(timeline.end.figures)
    while batch := list(islice(steps, at_a_time)):
        judged = win_chances([step.position for step in batch])
        for (mover, span, position), after in zip(batch, judged, strict=True):
            moment = timeline.moment_of(max(span.stop - 1, 0))
            yield Swing(mover, span, moment, position.state.round, before or after, after)
            before = after


def movers_of(found: Sequence[Swing]) -> list[Mover]:
    """Those that a chart or a table has room for."""
    seen = {swing.mover for swing in found}
    if Mover.MIXED in seen:
        return [Mover.MIXED]
    return [Mover.LUCK, Mover.CHOICES, *{Mover.EVENTS}.intersection(seen)]


def _merged(steps: Iterator[_Step], count: int) -> Iterator[_Step]:
    yield next(steps)
    while run := list(islice(steps, count)):
        yield _Step(Mover.MIXED, range(run[0].span.start, run[-1].span.stop), run[-1].position)


def _steps(timeline: Timeline) -> Iterator[_Step]:
    state = timeline.state_at(0)
    positions = positions_in(state, [action.events for action in timeline.record.actions])
    events, position = next(positions, ([], Position(state)))
    span, state = range(len(events)), position.state
    yield _Step(None, span, position)
    for events, position in positions:
        span, mover = range(span.stop, span.stop + len(events)), _mover(events)
        if mover is Mover.CHOICES and any(map(_turns_up_a_card, events)):
            yield _Step(mover, span, position._replace(state=_with_usual_cards(state, events)))
            mover = Mover.LUCK
        yield _Step(mover, span, position)
        state = position.state


def _mover(events: Sequence[e.Event]) -> Mover:
    if any(isinstance(event, e.Ruled | e.Entered | e.SetOff) for event in events):
        return Mover.EVENTS
    if any(isinstance(event, e.Rolled | e.Ranked | e.Drew) for event in events):
        return Mover.LUCK
    return Mover.CHOICES


def _turns_up_a_card(event: e.Event) -> bool:
    return isinstance(event, e.Discarded) and event.bared is not None


def _with_usual_cards(state: State, events: Sequence[e.Event]) -> State:
    """As if each card that was paid had had an average one beneath it.

    That parts the choice to pay for a move from the luck of the card that then turned up.
    """
    for event in events:
        if isinstance(event, e.Discarded) and _turns_up_a_card(event):
            standing = state.figures[event.figure].standing
            held = max(len(standing.cards), 1)
            card = event.card * (held - 1) // held  # the mean of the best of the rest
            usual = with_cards(standing, (card,))
            state = apply(state, replace(event, bared=card, score=usual.score, place=usual.place))
        else:
            state = apply(state, event)
    return state
