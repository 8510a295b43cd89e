"""What can happen. An event carries its result, so applying it needs no rule.

Saved battles hold events under their tags, so an event's meaning never changes. Each kind says
who may see it: it is `Public`, or has a `seen_by` of its own.
"""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from skirmish.model.events.base import *
from skirmish.model.events.damage import *
from skirmish.model.events.effects import *
from skirmish.model.events.melee import *
from skirmish.model.events.morale import *
from skirmish.model.events.moves import *
from skirmish.model.events.ranged import *
from skirmish.model.events.round import *
from skirmish.model.events.story import *

EVENT_TYPES: tuple[type[Event], ...] = tuple(
    kind
    for family in (Event, Public, Opening)
    for kind in family.__subclasses__()
    if kind not in (Public, Opening)
)
# For the fields that are decoded from JSON: a decoder needs every kind, to choose one by its tag.
if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = reduce(or_, EVENT_TYPES)
