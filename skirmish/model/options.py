"""The answers that a player can give. They are saved by value, under their tags."""

from enum import StrEnum

from msgspec import Struct, structs

from skirmish.board import Cell
from skirmish.model.body import Part, Zone
from skirmish.model.references import FigureId
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear, Motion


class _Option(Struct, frozen=True, tag_field="do", gc=False):
    def __str__(self) -> str:
        """A short notation, such as `strike Wat` or `go 3,4`. Sentences are in `words`."""
        return " ".join([str(self.__struct_config__.tag), *map(_notation, structs.astuple(self))])


def _notation(value: object) -> str:
    match value:
        case Lying(cell, gear):
            return f"{_notation(gear)} {_notation(cell)}"
        case Gear(name, slot, damaged):
            return f"{'damaged ' * damaged}{name}{' shield' * (slot == 'shield')}"
        case (column, row):
            return f"{column},{row}"
    return str(value)


class Hold(_Option, frozen=True, tag="hold"):
    """End the figure's round."""


class Move(_Option, frozen=True, tag="move"):
    """Walk. A `where` decision follows."""


class Strike(_Option, frozen=True, tag="strike"):
    target: FigureId


class AttackWeapon(_Option, frozen=True, tag="attack-weapon"):
    target: FigureId


class CloseIn(_Option, frozen=True, tag="close-in"):
    target: FigureId


class BreakAway(_Option, frozen=True, tag="break-away"):
    pass


class StandUp(_Option, frozen=True, tag="stand-up"):
    pass


class Ready(_Option, frozen=True, tag="ready"):
    """Change to a stowed weapon."""

    gear: Gear


class ChangeGrip(_Option, frozen=True, tag="change-grip"):
    pass


class PickUp(_Option, frozen=True, tag="pick-up"):
    thing: Lying


class PullFree(_Option, frozen=True, tag="pull-free"):
    """Work a stuck weapon free."""


class Untangle(_Option, frozen=True, tag="untangle"):
    """Work free of a net."""


class LetGo(_Option, frozen=True, tag="let-go"):
    """Give up a stuck weapon, at no cost."""


class Target(_Option, frozen=True, tag="target"):
    """Declare a victim."""

    target: FigureId


class Go(_Option, frozen=True, tag="go"):
    cell: Cell


class Decline(_Option, frozen=True, tag="decline"):
    pass


class Use(_Option, frozen=True, tag="use"):
    weapon: str
    motion: Motion


class Aim(_Option, frozen=True, tag="aim"):
    zone: Zone


class Call(_Option, frozen=True, tag="call"):
    """A called shot."""

    part: Part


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


class Defend(_Option, frozen=True, tag="defend"):
    defence: Defence


class Nudge(_Option, frozen=True, tag="nudge"):
    by: int  # -1, 0 or 1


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


class Pick(_Option, frozen=True, tag="pick"):
    effect: CombatEffect


Act = (
    Hold
    | Move
    | Strike
    | AttackWeapon
    | CloseIn
    | BreakAway
    | StandUp
    | Ready
    | ChangeGrip
    | PickUp
    | PullFree
    | Untangle
    | LetGo
)
Option = Act | Target | Go | Decline | Use | Aim | Call | Defend | Nudge | Pick
