"""Damage straight from the die."""

from functools import lru_cache

from skirmish.model.body import Part
from skirmish.model.events import DamageAdded
from skirmish.model.modifiers import Cause, Modifier, Modifiers, named, total
from skirmish.rules.damage.blow import Blow
from skirmish.rules.referee import StageReferee


@lru_cache(maxsize=64)  # the odds ask once for each face of the die
def modifiers(blow: Blow) -> Modifiers:
    return (
        named(
            (Cause.HEAD, blow.part is Part.HEAD),
            (Cause.OUTNUMBERED, 0 if blow.numbers_counted else blow.attack.extra_attackers),
            (Cause.HEAVY_BLOW, 2 * blow.heavy),
            (Cause.ARMOUR, -blow.protection),
        )
        + blow.guard_shift
        + (() if blow.numbers_counted else blow.attack.edge)
    )


def severity(blow: Blow) -> int:
    return total(modifiers(blow))


def damage(referee: StageReferee, blow: Blow, face: int) -> int:
    terms = (Modifier(Cause.DIE, face), *modifiers(blow))
    amount = total(terms)
    if amount < 0:
        terms += (Modifier(Cause.LIMIT, -amount),)
    referee.announce(DamageAdded(blow.attack.attacker.name, blow.attack.defender.name, terms))
    return max(0, amount)
