"""The answers that a player can give. They are saved by value, under their tags.

The answers to "what does this figure do?" are rules too, and are in `rules/acts/`.
"""

from enum import StrEnum

from msgspec import Struct, field, structs

from skirmish.board import Cell
from skirmish.model.body import Part, Zone
from skirmish.model.references import FigureId, WeaponName
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear, Motion


class Option:
    """Any answer. It is not a Struct itself, so a decoder asks a hook what each tag stands for."""

    __slots__ = ()


class TaggedOption(Option, Struct, frozen=True, tag_field="do", gc=False):
    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def kind(self) -> str:
        return self.tag()

    @property
    def target(self) -> FigureId | None:
        """A kind that is aimed at a figure has a field of this name."""
        return None

    @property
    def cell(self) -> Cell | None:
        """Likewise, for a kind that names a cell."""
        return None

    @property
    def choice(self) -> str | None:
        """What else tells it from others of its kind, as in `str`: `low`, `dodge` or `bolt`."""
        rest = [name for name in self.__struct_fields__ if name not in ("target", "cell")]
        return " ".join([notation(getattr(self, name)) for name in rest]) or None

    def __str__(self) -> str:
        """A short notation, such as `strike Wat` or `go 3,4`. Sentences are in `words`."""
        return " ".join([self.tag(), *map(notation, structs.astuple(self))])


class UnknownAct(dict[str, object], Option):
    """A saved answer of a kind that was added from outside. A replay needs only its events."""

    def __str__(self) -> str:
        return str(self["do"])


def notation(value: object) -> str:
    match value:
        case Lying(cell, gear):
            return f"{notation(gear)} {notation(cell)}"
        case Gear(name, slot, damaged):
            return f"{'damaged ' * damaged}{name}{' shield' * (slot == 'shield')}"
        case (column, row):
            return f"{column},{row}"
    return str(value)


class Target(TaggedOption, frozen=True, tag="target"):
    """Declare a victim."""

    target: FigureId = field(name="target")


class Go(TaggedOption, frozen=True, tag="go"):
    cell: Cell = field(name="cell")


class Decline(TaggedOption, frozen=True, tag="decline"):
    pass


class Use(TaggedOption, frozen=True, tag="use"):
    weapon: WeaponName = field(name="weapon")
    motion: Motion = field(name="motion")


class Aim(TaggedOption, frozen=True, tag="aim"):
    zone: Zone = field(name="zone")


class Call(TaggedOption, frozen=True, tag="call"):
    """A called shot."""

    part: Part = field(name="part")


class Defence(StrEnum):
    BLOCK_LOW = "block-low"
    BLOCK_BODY = "block-body"
    BLOCK_HIGH = "block-high"
    DODGE = "dodge"
    SUSTAIN = "sustain"
    COUNTER = "counter"
    PARRY = "parry"
    BLOCK = "block"
    IGNORE = "ignore"


GUARDED_ZONE = {
    Defence.BLOCK_LOW: Zone.LOW,
    Defence.BLOCK_BODY: Zone.BODY,
    Defence.BLOCK_HIGH: Zone.HIGH,
}


class Defend(TaggedOption, frozen=True, tag="defend"):
    defence: Defence = field(name="defence")


class Nudge(TaggedOption, frozen=True, tag="nudge"):
    by: int = field(name="by")  # -1, 0 or 1


class CombatEffect(StrEnum):
    HEAVY_BLOW = "heavy-blow"
    FIND_THE_GAP = "find-the-gap"
    PUSH_BACK = "push-back"
    TRIP = "trip"
    DISARM = "disarm"
    STEP_INSIDE = "step-inside"
    REGAIN_DISTANCE = "regain-distance"
    RIPOSTE = "riposte"
    SELF_BLOW = "self-blow"


class Pick(TaggedOption, frozen=True, tag="pick"):
    effect: CombatEffect = field(name="effect")


PLAIN_OPTIONS: tuple[type[TaggedOption], ...] = (
    Target,
    Go,
    Decline,
    Use,
    Aim,
    Call,
    Defend,
    Nudge,
    Pick,
)
