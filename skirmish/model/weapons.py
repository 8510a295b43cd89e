"""Weapons and shields."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.board.bases import BAND_STEP, Band, Size

FISTS = "fists"
SHIELD_RIM = "shield-rim"
PICTURES = (
    *("dagger", "sword", "greatsword", "hand-axe", "axe", "mace", "club", "morning-star"),
    *("war-hammer", "flail", "bottle", "cestus", "claws", "staff", "wizard-staff", "spear"),
    *("halberd", "pike", "lance", "whip", "net", "javelin", "sling", "rock", "bow", "crossbow"),
)


class Motion(StrEnum):
    SWING = "swing"
    THRUST = "thrust"
    SHOT = "shot"  # or a throw. No weapon lists it: any with a `range` has it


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
    THROWN = "thrown"  # a shot with it leaves it lying by the target
    RELOADS = "reloads"  # a manoeuvre, between shots
    ARMOUR_PIERCING = "armour-piercing"  # armour counts one class lighter


class Penalty(Struct, frozen=True):
    """What striking in a band costs. Both numbers are 0 or more."""

    steps: int = field(name="steps", default=0)  # of hindrance, 10% each
    initiative: int = field(name="initiative", default=0)


FREE = Penalty()


class Weapon(Struct, frozen=True, cache_hash=True):
    name: str = field(name="name")
    ideal: Band = field(name="ideal")
    bands: tuple[Penalty | None, Penalty | None, Penalty | None, Penalty | None] = field(
        name="bands"
    )  # SR to XR
    size: Size = field(name="size", default=Size.MEDIUM)
    motions: tuple[Motion, ...] = field(name="motions", default=(Motion.SWING,))
    sharp: bool = field(name="sharp", default=False)
    traits: tuple[Trait, ...] = field(name="traits", default=())
    on_foot: str | None = field(
        name="on_foot", default=None
    )  # the weapon that this one plays as without a mount
    range: int = field(name="range", default=0)  # of a shot with it, in cells; 0 for none
    picture: str | None = field(name="picture", default=None)  # no rule reads it

    @property
    def is_a_net(self) -> bool:
        """Whether it is drawn and told as one. Many a weapon tangles that is not."""
        if self.picture or self.name in PICTURES:
            return (self.picture or self.name) == "net"
        return Trait.TANGLING in self.traits and Trait.NO_DAMAGE in self.traits

    @property
    def strikes(self) -> bool:
        """Whether it is of any use in melee. A bow is not, and its `ideal` means nothing."""
        return any(self.bands)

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

    name: str = field(name="name")
    slot: Slot = field(name="slot", default=Slot.WEAPON)
    damaged: bool = field(name="damaged", default=False)
    loaded: bool = field(name="loaded", default=True)  # only a weapon that `reloads` is ever not
