"""Where blows land, and what protects those places."""

from enum import StrEnum

from msgspec import Struct, field


class Part(StrEnum):
    """In the order of the hit-location die, 1 to 6."""

    LEFT_LEG = "left-leg"
    RIGHT_LEG = "right-leg"
    TORSO = "torso"
    HEAD = "head"
    RIGHT_ARM = "right-arm"
    LEFT_ARM = "left-arm"


LEGS = (Part.LEFT_LEG, Part.RIGHT_LEG)
ARMS = (Part.LEFT_ARM, Part.RIGHT_ARM)


class Zone(StrEnum):
    LOW = "low"
    BODY = "body"
    HIGH = "high"


class Hand(StrEnum):
    RIGHT = "right"
    LEFT = "left"

    @property
    def weapon_arm(self) -> Part:
        return Part.RIGHT_ARM if self is Hand.RIGHT else Part.LEFT_ARM

    @property
    def other_arm(self) -> Part:
        return Part.LEFT_ARM if self is Hand.RIGHT else Part.RIGHT_ARM


class Armour(StrEnum):
    NONE = "none"
    PADDED = "padded"
    LEATHER = "leather"
    MAIL = "mail"
    PLATE = "plate"


class Harness(Struct, frozen=True):
    """The armour that a figure brings to the battle."""

    head: Armour = field(name="head", default=Armour.NONE)
    torso: Armour = field(name="torso", default=Armour.NONE)
    arms: Armour = field(name="arms", default=Armour.NONE)
    legs: Armour = field(name="legs", default=Armour.NONE)

    def by_part(self) -> tuple[Armour, ...]:
        """In the order of `Part`."""
        return (self.legs, self.legs, self.torso, self.head, self.arms, self.arms)
