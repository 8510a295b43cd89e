"""The damage systems, and the wounds that follow from either."""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.model.body import Part
from skirmish.model.dice import Purpose
from skirmish.model.events import Dazed, Disabled, Dropped, Landed, Source, Wounded
from skirmish.model.ruleset import Damage
from skirmish.model.weapons import Slot, Trait
from skirmish.rules.attack import Fighter
from skirmish.rules.damage import crt, dice, weapon_effects
from skirmish.rules.damage.blow import Blow
from skirmish.rules.referee import StageReferee

DISABLING_DAMAGE = 4


class DamageSystem(NamedTuple):
    damage: Callable[[StageReferee, Blow, int], int]
    title: str
    summary: str
    reads_table: bool = False  # exhaustion then shifts the table, and is no hindrance


SYSTEMS: dict[Damage, DamageSystem] = {
    "crt": DamageSystem(
        crt.damage,
        "Results table",
        "Levels pick a column, and a d6 picks the wound.",
        reads_table=True,
    ),
    "dice": DamageSystem(dice.damage, "Dice", "The die is the damage, less armour."),
}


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
