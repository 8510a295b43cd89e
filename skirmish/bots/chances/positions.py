"""The moments of a battle at which its chances are judged."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeGuard

from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.options import Defence
from skirmish.model.state import State
from skirmish.rules.systems import melee_of

Attempt = e.Struck | e.Defended | e.Loosed | e.SpellCast | e.Performed | e.Tried


class Position(NamedTuple):
    """A state between actions, or one in which an `attempt` waits for its dice."""

    state: State
    attempt: Attempt | None = None


def is_attempt(event: e.Event, state: State) -> TypeGuard[Attempt]:
    """Whether dice that matter are about to fall. A dodge with cards has none."""
    if isinstance(event, e.Defended):
        return melee_of(state.scenario.rules).hides_aims and event.defence is not Defence.DODGE
    if isinstance(event, e.Struck):
        return event.occasion is e.Occasion.STRIKE
    return isinstance(event, Attempt)


def is_luck(events: Iterable[e.Event]) -> bool:
    return any(isinstance(event, e.Rolled | e.Ranked) for event in events)


def before_the_dice(state: State, events: Iterable[e.Event]) -> Position:
    """Where the events lead, as far as the first attempt or the end of the round.

    It stops short of a scenario's own events too, so that a search finds no hidden trap.
    """
    for event in events:
        if isinstance(event, e.RoundEnded | e.DueTaken):
            break
        state = apply(state, event)
        if is_attempt(event, state):
            return Position(state, event)
    return Position(state)


def positions_in(
    state: State, actions: Iterable[Iterable[e.Event]]
) -> Iterator[tuple[list[e.Event], Position]]:
    """Each position of a battle, with the events since the one before. The last is its end."""
    since: list[e.Event] = []
    for action in actions:
        for event in action:
            state = apply(state, event)
            since.append(event)
            if is_attempt(event, state):
                yield since, Position(state, event)
                since = []
        if since and (state.round_open or state.verdict):
            yield since, Position(state)
            since = []
