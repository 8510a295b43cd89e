"""Which picture a weapon gets, and how a miniature carries it."""

from collections.abc import Mapping
from enum import Enum, auto

from skirmish.board import Band, Size
from skirmish.model.weapons import PICTURES, Motion, Trait, Weapon

GEAR, TRAPPINGS = "miniatures/gear", "miniatures/trappings"
MISSILES = ("bow", "crossbow", "sling", "javelin")  # the parts that show when stowed
_LONGEST_TOSS = 4  # cells: what is thrown farther is made for throwing


class Carry(Enum):
    RAISED = auto()  # in one hand, ready to swing
    POINTED = auto()  # in one hand, short, held out at the foe
    LEVELLED = auto()  # a shaft aimed at the foe
    SLOPED = auto()  # in both hands, across the body
    DRAWN = auto()  # upright in the leading hand, with the other at its string
    SHOULDERED = auto()  # in both hands, aimed from the chest


_CARRIES = {
    Carry.POINTED: ("dagger", "bottle", "claws", "cestus", "net", "rock"),
    Carry.LEVELLED: ("spear", "pike", "lance"),
    Carry.SLOPED: ("greatsword", "halberd", "staff"),
    Carry.DRAWN: ("bow",),
    Carry.SHOULDERED: ("crossbow",),
}


def carry(part: str) -> Carry:
    return next((way for way, names in _CARRIES.items() if part in names), Carry.RAISED)


def weapon_part(name: str, weapons: Mapping[str, Weapon]) -> str:
    """The picture that it states or is named for, else the likest stock one. Empty for none."""
    if name in weapons and (picture := weapons[name].picture) in PICTURES:
        return picture
    if name in ("fists", "shield-rim"):
        return ""
    if name in PICTURES:
        return name
    return _lookalike(weapons[name]) if name in weapons else "sword"


def _lookalike(weapon: Weapon) -> str:
    traits, swings = weapon.traits, Motion.SWING in weapon.motions
    if Trait.NATURAL in traits:
        return "claws" if weapon.sharp else ""
    if weapon.is_a_net:
        return "net"
    if missile := _missile_lookalike(weapon):
        return missile
    if weapon.ideal is Band.XR:
        return "pike"
    if weapon.ideal is Band.LR:
        return _long_lookalike(weapon)
    if not weapon.sharp:
        return "club" if weapon.size is Size.LARGE else "mace"
    if weapon.ideal is Band.SR or weapon.size is Size.SMALL:
        return "dagger" if Motion.THRUST in weapon.motions else "hand-axe"
    if Trait.SLASHING in traits or not swings:
        return "greatsword" if Trait.TWO_HANDED in traits else "sword"
    return "morning-star" if Trait.POINTED in traits else "axe"


def _missile_lookalike(weapon: Weapon) -> str:
    """Empty for a weapon that is chiefly for melee, even if it can be thrown."""
    if not weapon.range:
        return ""
    if Trait.THROWN not in weapon.traits:
        if Trait.RELOADS in weapon.traits:
            return "crossbow"
        return "bow" if weapon.sharp else "sling"
    if not weapon.sharp:
        return "" if weapon.strikes else "rock"
    if not weapon.strikes:
        return "dagger" if weapon.size is Size.SMALL else "javelin"
    darts = weapon.range > _LONGEST_TOSS and Motion.SWING not in weapon.motions
    return "javelin" if darts and weapon.ideal in (Band.SR, Band.MR) else ""


def _long_lookalike(weapon: Weapon) -> str:
    if weapon.size is Size.SMALL:
        return "whip"
    if not weapon.sharp:
        return "staff"
    if Motion.SWING not in weapon.motions:
        return "spear"
    return "greatsword" if Trait.SLASHING in weapon.traits else "halberd"
