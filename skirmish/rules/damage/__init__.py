"""The damage systems, and the wounds that follow from either."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from skirmish.model.body import Part
from skirmish.model.dice import Purpose
from skirmish.model.events import Dazed, Disabled, Dropped, Landed, Source, Wounded
from skirmish.model.ruleset import Damage
from skirmish.model.weapons import Slot, Trait
from skirmish.rules.attack import Attack, Fighter
from skirmish.rules.damage import crt, dice, weapon_effects
from skirmish.rules.damage.blow import Blow
from skirmish.rules.referee import StageReferee, alike_by

DISABLING_DAMAGE = 4


class DamageSystem(NamedTuple):
    damage: Callable[[StageReferee, Blow, int], int]
    severity: Callable[[Blow], Hashable]  # what `damage` makes of a blow before the die falls
    title: str
    summary: str
    reads_table: bool = False  # exhaustion then shifts the table, and is no hindrance


SYSTEMS: dict[Damage, DamageSystem] = {
    "crt": DamageSystem(
        crt.damage,
        crt.severity,
        "Results table",
        "Levels pick a column, and a d6 picks the wound.",
        reads_table=True,
    ),
    "dice": DamageSystem(dice.damage, dice.severity, "Dice", "The die is the damage, less armour."),
}


def force_of(blow: Blow) -> Hashable:
    """All that decides how much health a blow costs. A rule that reads more must add that here."""
    attack = blow.attack
    impales = not blow.glancing and weapon_effects.impales(blow)
    return force_on_any_part(attack), SYSTEMS[attack.rules.damage].severity(blow), impales


@lru_cache(maxsize=64)
def force_on_any_part(attack: Attack) -> Hashable:
    """What `force_of` takes from the attack alone. It is all that a graze hangs on."""
    return (
        attack.rules,
        attack.defender.name,
        attack.defender.full_health,
        Trait.NO_DAMAGE in attack.weapon.traits,
        weapon_effects.damage_die(attack),
        weapon_effects.poison_save(attack),
    )


@alike_by(force_of)
def land(referee: StageReferee, blow: Blow) -> None:
    """The last stage of every blow that gets through."""
    attack, part = blow.attack, blow.part
    attacker, defender = attack.attacker, attack.defender
    referee.announce(Landed(attacker.name, defender.name, part, blow.glancing, blow.feint))
    face = referee.roll(weapon_effects.damage_die(attack), Purpose.DAMAGE, attacker.name)
    harmless = Trait.NO_DAMAGE in attack.weapon.traits
    damage = 0 if harmless else SYSTEMS[attack.rules.damage].damage(referee, blow, face)
    if damage:
        referee.announce(Wounded(defender.name, attacker.name, part, damage))
    if damage >= defender.full_health:
        return
    if attack.rules.weapon_effects and face >= weapon_effects.TELLING_FACE and not blow.glancing:
        damage += weapon_effects.telling_blow(referee, blow, damage)
    if damage >= DISABLING_DAMAGE:
        _disable(referee, defender, part)
    if attack.rules.weapon_effects and damage:
        weapon_effects.open_wound(referee, blow)


@alike_by(lambda blow, source: (force_on_any_part(blow.attack), source))
def graze(referee: StageReferee, blow: Blow, source: Source) -> None:
    """One point of damage from a blow that was stopped. It bleeds and poisons like any other."""
    attack = blow.attack
    if Trait.NO_DAMAGE not in attack.weapon.traits:
        referee.announce(Wounded(attack.defender.name, attack.attacker.name, blow.part, 1, source))
        if attack.rules.weapon_effects:
            weapon_effects.open_wound(referee, blow)


def _disable(referee: StageReferee, victim: Fighter, part: Part) -> None:
    """What a lame leg or a useless arm does from then on is in `condition` and `arms`."""
    if part is Part.TORSO:
        return
    referee.announce(Disabled(victim.name, part))
    other_arm = part is victim.hand.other_arm
    if part is Part.HEAD:
        referee.announce(Dazed(victim.name))
    if other_arm and victim.carries_shield:
        referee.announce(Dropped(victim.name, Slot.SHIELD))
    if (part is victim.hand.weapon_arm and victim.armed) or (other_arm and victim.two_handed):
        referee.announce(victim.losing_its_weapon())
