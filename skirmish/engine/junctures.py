"""Going back to any decision of a recorded battle, even one in the middle of an action."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.engine.stream import Stream, fresh_seed
from skirmish.model.events import Answered, Event, Rolled
from skirmish.model.record import Action, Record

_MOST_SEEDS = 20_000  # past that, the action starts again with a notice


class Juncture(NamedTuple):
    """Where a battle waited: after so many actions, and so many answers within the next."""

    at: int
    answers: int = 0


def before_answer(events: Sequence[Event], answers: int) -> Sequence[Event]:
    """An action's events up to the question that followed so many answers."""
    places = [index for index, event in enumerate(events) if isinstance(event, Answered)]
    return events[: places[answers]] if answers < len(places) else events


def last_asked(record: Record) -> int:
    """How many actions came before the last one in which anybody was asked anything."""
    return max(
        (
            at
            for at, action in enumerate(record.actions)
            if any(isinstance(event, Answered) for event in action.events)
        ),
        default=0,
    )


def cut_at(record: Record, juncture: Juncture, seed: int | None = None) -> Record:
    """The record of a battle that waits there. With a `seed`, the dice to come are new.

    Dice that had already fallen in that action stand, so the seed is the first from `seed` up that
    rolls them. A battle on a server's dice always gets new ones.
    """
    at, answers = juncture
    action = (*record.actions, record.pending)[at]
    events = tuple(before_answer(action.events, answers)) if answers else ()
    rolls = [event for event in events if isinstance(event, Rolled)]
    typed = action.typed[: len(rolls)] if record.scenario.is_refereed else ()
    drawn = [roll for roll, faces in zip_longest(rolls, typed) if not faces]

    def rolls_them(seed: int) -> bool:
        stream = Stream(seed, action.drawn)
        return all(stream.faces(roll.dice) == roll.faces for roll in drawn)

    reseeds = {index: new for index, new in record.reseeds.items() if index <= at}
    same = reseeds[max(reseeds)] if reseeds else record.seed
    if seed is None and ((record.pledge and not reseeds) or not rolls_them(same)):
        seed = fresh_seed()
    if seed is not None:
        reseeds[at] = next(filter(rolls_them, range(seed, seed + _MOST_SEEDS)), seed)
    pending = Action(events, action.drawn, typed)
    return replace(record, actions=record.actions[:at], pending=pending, reseeds=reseeds)
