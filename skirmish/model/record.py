"""What happened in a battle: all that a save or a replay needs."""

from typing import Annotated

from msgspec import Meta, Struct, field

from skirmish.model.events import AnyEvent, Ended, Event
from skirmish.model.pledge import Pledge
from skirmish.model.scenario import Scenario
from skirmish.release import VERSION

Typed = tuple[int, ...]  # the faces of one roll, or one hand; none where it was left to the game


class Action(Struct, frozen=True, gc=False, omit_defaults=True):
    """One small run of the rules, such as a move or a strike, with its answers and rolls."""

    events: tuple[AnyEvent, ...] = field(name="events")
    drawn: Annotated[int, Meta(ge=0)] = field(
        name="drawn"
    )  # how many random numbers the battle had used when it began
    typed: tuple[Typed, ...] = field(name="typed", default=())  # only under a referee


class Record(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    seed: int
    actions: tuple[Action, ...]
    pending: Action  # as far as it has got; without events once the battle is over
    reseeds: dict[int, int] = {}  # a new seed from this action on, counting from 0
    pledge: Pledge | None = None  # of a server, whose dice serve in place of the seed's
    release: str = VERSION

    @property
    def events(self) -> list[Event]:
        return [event for action in (*self.actions, self.pending) for event in action.events]

    @property
    def finished(self) -> bool:
        last = next((action.events for action in reversed(self.actions) if action.events), ())
        return any(isinstance(event, Ended) for event in last)
