"""A scenario's `events`: when something happens, and what. An `Event` is what did happen."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.model.effects import Effect
from skirmish.model.references import FreeText, SideName, ZoneName


class Cue(StrEnum):
    START = "start"
    ROUND = "round"  # as it begins; if the trigger repeats, each later round too
    END = "end"  # only `Say` and `SetFlag` happen then
    ENTERS = "enters"  # a figure moves into the zone or through it, or arrives in it
    OUT = "out"
    ATTACKED = "attacked"


class Whom(Struct, frozen=True):
    """The figures that fit all the fields that are set. `figure` may be one that is yet to come."""

    figure: FreeText | None = field(name="figure", default=None)
    side: SideName | None = field(name="side", default=None)
    zone: ZoneName | None = field(name="zone", default=None)


class When(Struct, frozen=True):
    """`whom` is who enters its zone, is out or is attacked. At the end, its side is the winner."""

    cue: Cue = field(name="cue")
    whom: Whom = field(name="whom", default=Whom())
    round: int = field(name="round", default=1)


class Step(Struct, frozen=True):
    """With `on` as None it is aimed at nobody, and with `Whom()` at whoever set the trigger off."""

    effect: Effect = field(name="effect")
    on: Whom | None = field(name="on", default=None)


class Trigger(Struct, frozen=True):
    when: When = field(name="when")
    steps: tuple[Step, ...] = field(name="steps")
    needs: tuple[FreeText, ...] = field(name="needs", default=())  # flags that must be set
    unless: tuple[FreeText, ...] = field(name="unless", default=())  # and flags that must not
    repeat: bool = field(name="repeat", default=False)
