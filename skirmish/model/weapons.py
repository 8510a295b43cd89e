"""Weapons and shields."""

from enum import StrEnum

from msgspec import Struct

from skirmish.board.bases import BAND_STEP, Band, Size

FISTS = "fists"
SHIELD_RIM = "shield-rim"


class Motion(StrEnum):
    SWING = "swing"
    THRUST = "thrust"


class Trait(StrEnum):
    NATURAL = "natural"
    FEEBLE = "feeble"
    TWO_HANDED = "two-handed"
    POINTED = "pointed"
    SLASHING = "slashing"
    TANGLING = "tangling"
    DISARMING = "disarming"
    POISONED = "poisoned"
    SECOND_RANK = "second-rank"
    CANNOT_BLOCK = "cannot-block"
    HOLDS_NOBODY = "holds-nobody-at-bay"
    NO_DAMAGE = "no-damage"
    CLOSE_GRIP = "close-grip"  # may shift to a close grip
    MEDIUM_WITH_SHIELD = "medium-with-shield"
    TWO_HANDED_ALONE = "two-handed-without-shield"


class Penalty(Struct, frozen=True):
    """What striking in a band costs. Both numbers are 0 or more."""

    steps: int = 0  # of hindrance, 10% each
    initiative: int = 0


FREE = Penalty()


class Weapon(Struct, frozen=True, cache_hash=True):
    name: str
    ideal: Band
    bands: tuple[Penalty | None, Penalty | None, Penalty | None, Penalty | None]  # SR to XR
    size: Size = Size.MEDIUM
    motions: tuple[Motion, ...] = (Motion.SWING,)
    sharp: bool = False
    traits: tuple[Trait, ...] = ()
    on_foot: str | None = None  # the weapon that this one plays as without a mount

    def penalty(self, band: Band) -> Penalty | None:
        """None where the weapon cannot strike at all."""
        return self.bands[BAND_STEP[band]]


class ShieldSize(StrEnum):
    NONE = "none"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Slot(StrEnum):
    WEAPON = "weapon"
    SHIELD = "shield"


class Gear(Struct, frozen=True, cache_hash=True, gc=False):
    """One thing that can be dropped or broken. A shield's name is its size."""

    name: str
    slot: Slot = Slot.WEAPON
    damaged: bool = False
