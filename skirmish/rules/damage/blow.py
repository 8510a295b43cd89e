"""A blow that has landed, and awaits its damage."""

from msgspec import Struct

from skirmish.model.body import Armour, Part
from skirmish.model.modifiers import Cause, Modifiers, named
from skirmish.model.weapons import Trait
from skirmish.rules.attack import Attack

LIGHT_ARMOUR = (Armour.PADDED, Armour.LEATHER)
HEAVY_ARMOUR = (Armour.MAIL, Armour.PLATE)  # these are also the hard ones

_GLANCING, _CLEAN = named((Cause.GLANCING, -1)), named((Cause.CLEAN, 1))


def weight(armour: Armour) -> int:
    """0 for none, 1 for light armour, 2 for heavy."""
    return 2 if armour in HEAVY_ARMOUR else 1 if armour in LIGHT_ARMOUR else 0


class Blow(Struct, frozen=True, cache_hash=True, gc=False):
    attack: Attack
    part: Part = Part.TORSO
    glancing: bool = False  # it met a guard in the right zone
    clean: bool = False  # it met no such guard, under rules by which it could have
    feint: bool = False
    heavy: int = 0  # how many heavy blow effects
    through_gap: bool = False
    numbers_counted: bool = False  # a d20 has had the extra attackers' bonus, and the edge
    armour_counted: bool = False  # a d20 has had to beat the armour

    @property
    def guard_shift(self) -> Modifiers:
        """In columns of the table, or in points of damage."""
        return _GLANCING * self.glancing + _CLEAN * self.clean

    @property
    def armour(self) -> Armour:
        """What is in the blow's way."""
        worn = Armour.NONE if self.through_gap else self.attack.defender.armour_on(self.part)
        if Trait.ARMOUR_PIERCING in self.attack.weapon.traits:
            return Armour.LEATHER if worn in HEAVY_ARMOUR else Armour.NONE
        return worn

    @property
    def protection(self) -> int:
        """The armour's weight, unless the attack roll has counted it."""
        return 0 if self.armour_counted else weight(self.armour)
