"""The terms of a sum, each with its cause, so that a player can be shown where a total is from."""

from enum import StrEnum
from operator import attrgetter

from msgspec import Struct

from skirmish.model.references import FreeText


class Cause(StrEnum):
    ARMOUR = "armour"
    CALLED_SHOT = "called-shot"
    CLASS = "class"
    CLEAN = "clean"
    CLOSING_IN = "closing-in"
    COVER = "cover"
    DAMAGED_WEAPON = "damaged-weapon"
    DARKNESS = "darkness"
    DEX = "dex"
    DIE = "die"
    DISABLED_ARM = "disabled-arm"
    DISTRACTION = "distraction"
    EXHAUSTED = "exhausted"
    FOOTING = "footing"
    GLANCING = "glancing"
    HEAD = "head"
    HEAVY_BLOW = "heavy-blow"
    HEIGHT = "height"
    HURT = "hurt"
    IN_THE_WAY = "in-the-way"
    LEADER = "leader"
    LEVEL = "level"
    LIMIT = "limit"  # gives back what a total would have had beyond its limit
    MOVED = "moved"
    OUTNUMBERED = "outnumbered"
    PERCEPTION = "perception"
    PRONE = "prone"
    RANGE = "range"
    SHAKEN = "shaken"
    SHIELD = "shield"
    SKILL = "skill"
    STATUS = "status"
    STEALTH = "stealth"
    TANGLED = "tangled"
    TARGET_EXHAUSTED = "target-exhausted"
    TARGET_HELPLESS = "target-helpless"
    WILL = "will"


class Modifier(Struct, frozen=True, array_like=True, gc=False):
    cause: Cause
    amount: int
    name: FreeText = ""  # of the status or trait, where that is the cause


Modifiers = tuple[Modifier, ...]

_amount = attrgetter("amount")


def named(*amounts: tuple[Cause, int]) -> Modifiers:
    """Modifiers from (cause, amount) pairs, without those that come to nothing."""
    return tuple([Modifier(cause, int(amount)) for cause, amount in amounts if amount])


def total(modifiers: Modifiers) -> int:
    return sum(map(_amount, modifiers))
