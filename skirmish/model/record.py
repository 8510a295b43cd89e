"""What happened in a battle: all that a save or a replay needs."""

from msgspec import Struct

from skirmish.model.events import Event
from skirmish.model.scenario import Scenario
from skirmish.release import VERSION


class Action(Struct, frozen=True, gc=False):
    """One small run of the rules, such as a move or a strike, with its answers and rolls."""

    events: tuple[Event, ...]
    drawn: int  # how many random numbers the battle had used when it began


class Record(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    seed: int
    actions: tuple[Action, ...]
    pending: Action  # as far as it has got; without events once the battle is over
    reseeds: dict[int, int] = {}  # a new seed from this action on, counting from 0
    release: str = VERSION
