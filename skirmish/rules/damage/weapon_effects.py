"""What a weapon does beyond its damage."""

from functools import lru_cache

from skirmish.model.body import Armour, Part
from skirmish.model.character import bonus
from skirmish.model.dice import D6, D20, Dice, Purpose, Reading
from skirmish.model.events import (
    ArmourRuined,
    Bleeding,
    Source,
    Stuck,
    Tangled,
    Wounded,
)
from skirmish.model.weapons import Motion, Slot, Trait
from skirmish.rules.attack import Attack
from skirmish.rules.damage.blow import HEAVY_ARMOUR, LIGHT_ARMOUR, Blow
from skirmish.rules.referee import StageReferee

TELLING_FACE = 5
POISON_SAVE = 11

_VITAL = (Part.TORSO, Part.HEAD)
_BETTER_OF_TWO = Dice(2, 6, Reading.HIGHEST)
_WORSE_OF_TWO = Dice(2, 6, Reading.LOWEST)


@lru_cache(maxsize=64)  # the odds ask once for each way that a blow can go
def damage_die(attack: Attack) -> Dice:
    """A feeble thrust rolls one die: the two cancel."""
    traits = attack.weapon.traits
    strong = attack.motion is Motion.THRUST or Trait.TWO_HANDED in traits
    feeble = Trait.FEEBLE in traits
    if strong == feeble or not attack.rules.weapon_effects:
        return D6
    return _BETTER_OF_TWO if strong else _WORSE_OF_TWO


def _pierces(attack: Attack) -> bool:
    """A pointed weapon's thrust, or its spikes if it only swings."""
    by_the_point = attack.motion is Motion.THRUST or Motion.THRUST not in attack.weapon.motions
    return (
        by_the_point and attack.motion is not Motion.SHOT and Trait.POINTED in attack.weapon.traits
    )


def impales(blow: Blow) -> bool:
    """Whether it would, as a telling blow that wounds."""
    attack = blow.attack
    deep = blow.part in _VITAL and attack.defender.con <= attack.attacker.strength
    return deep and _pierces(attack)


def _slashes(attack: Attack) -> bool:
    return attack.motion is Motion.SWING and Trait.SLASHING in attack.weapon.traits


def telling_blow(referee: StageReferee, blow: Blow, damage: int) -> int:
    """The effects of a 5 or 6 on the damage die. Returns the damage that they add."""
    attack, more = blow.attack, 0
    attacker, defender, traits = attack.attacker, attack.defender, attack.weapon.traits
    if damage and _pierces(attack):
        if impales(blow):
            more = referee.roll(D6, Purpose.IMPALE, attacker.name)
            referee.announce(Wounded(defender.name, attacker.name, blow.part, more, Source.IMPALED))
        if attack.slot is Slot.WEAPON and attacker.strength <= attacker.move:
            referee.announce(Stuck(attacker.name, defender.name))
    if _slashes(attack) and blow.armour in LIGHT_ARMOUR:
        referee.announce(ArmourRuined(defender.name, blow.part))
    if Trait.TANGLING in traits and defender.move <= attacker.dex:
        referee.announce(Tangled(defender.name))
    if Trait.DISARMING in traits and defender.armed and defender.strength <= attacker.strength:
        referee.announce(defender.losing_its_weapon())
    return more


def _is_turned(blow: Blow) -> bool:
    """Whether the armour keeps it from drawing blood."""
    armour = blow.armour
    return armour in HEAVY_ARMOUR or (armour is Armour.LEATHER and _slashes(blow.attack))


def open_wound(referee: StageReferee, blow: Blow) -> None:
    """Bleeding and poison, from a blow that did damage."""
    attack, defender = blow.attack, blow.attack.defender
    if attack.weapon.sharp and defender.bleeds and not _is_turned(blow):
        referee.announce(Bleeding(defender.name))
    needs = poison_save(attack)
    if needs is not None and not referee.passes(D20, needs, Purpose.POISON_SAVE, defender.name):
        more = referee.roll(D6, Purpose.POISON, defender.name)
        by = attack.attacker.name
        referee.announce(Wounded(defender.name, by, blow.part, more, Source.POISON))


def poison_save(attack: Attack) -> int | None:
    """What a wounded defender needs on a d20. None if it has no poison to fear."""
    poisons = Trait.POISONED in attack.weapon.traits and attack.defender.can_be_poisoned
    return POISON_SAVE - bonus(attack.defender.con) if poisons else None
