"""Damage by the combat results table."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.model.body import Part
from skirmish.model.character import Calling
from skirmish.model.dice import D6, Purpose
from skirmish.model.events import TableRead
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.ruleset import Column, Severity
from skirmish.model.weapons import ShieldSize
from skirmish.rules.attack import Attack
from skirmish.rules.damage.blow import Blow
from skirmish.rules.referee import StageReferee

_PROWESS = {Calling.FIGHTER: 2, Calling.HYBRID: 1, Calling.MAGIC_USER: 0}
_DAMAGE = {Severity.NONE: 0, Severity.SLIGHT: 1, Severity.WOUND: 2, Severity.SERIOUS: 4}


class Lookup(NamedTuple):
    """Where a blow is read on the table."""

    start: Column
    shifts: Modifiers
    column: Column
    die_modifiers: Modifiers


def level_column(attacker: int, defender: int) -> Column:
    """The ratio of two levels, rounded in the defender's favour."""
    return attacker // defender - 1 if attacker >= defender else 1 + defender // -attacker


def lookup(blow: Blow) -> Lookup:
    on_the_head = blow.part is Part.HEAD
    return _lookup(blow.attack, blow.protection, on_the_head, blow.heavy, blow.guard_shift)


@lru_cache(maxsize=64)  # the odds ask for each part, and most parts are alike
def _lookup(
    attack: Attack, protection: int, on_the_head: bool, heavy: int, guard_shift: Modifiers
) -> Lookup:
    rules, attacker, defender = attack.rules, attack.attacker, attack.defender
    tiring, shielded = rules.exhaustion, defender.shield is not ShieldSize.NONE
    levels = [max(1, f.level - f.exhaustion * (tiring == "level")) for f in (attacker, defender)]
    start = rules.table.limit(level_column(*levels))
    shifts = named(
        (Cause.CLASS, _PROWESS[attacker.calling] - _PROWESS[defender.calling]),
        (Cause.ARMOUR, -protection),
        (Cause.SHIELD, -(shielded and rules.shield == "column")),
        (Cause.OUTNUMBERED, attack.extra_attackers),
        (Cause.HEAD, on_the_head),
        (Cause.TARGET_HELPLESS, defender.helpless),
        (Cause.HEAVY_BLOW, heavy),
        (Cause.EXHAUSTED, -attacker.exhaustion * (tiring == "column")),
        (Cause.TARGET_EXHAUSTED, defender.exhaustion * (tiring in ("column", "die"))),
    )
    shifts += guard_shift + attack.edge
    die_modifiers = named(
        (Cause.SHIELD, -(shielded and rules.shield == "die")),
        (Cause.EXHAUSTED, -attacker.exhaustion * (tiring == "die")),
    )
    return Lookup(start, shifts, rules.table.limit(start + total(shifts)), die_modifiers)


def severity(blow: Blow) -> tuple[Column, Modifiers, bool]:
    place = lookup(blow)
    return place.column, place.die_modifiers, _is_on_a_novice(blow.attack)


def _is_on_a_novice(attack: Attack) -> bool:
    """In direct melee, a serious wound fells one."""
    return attack.rules.melee == "direct" and attack.defender.level == 1


def damage(referee: StageReferee, blow: Blow, face: int) -> int:
    attack, place = blow.attack, lookup(blow)
    attacker, defender = attack.attacker, attack.defender
    row = face + total(place.die_modifiers) if place.die_modifiers else face
    harm = attack.rules.table.harm(place.column, row) if row >= 1 else Severity.NONE
    referee.announce(TableRead(attacker.name, defender.name, *place, row, harm))
    if _is_on_a_novice(attack) and harm is Severity.SERIOUS:
        return defender.full_health
    if harm in _DAMAGE:
        return _DAMAGE[harm]
    if harm is Severity.KILL:
        return defender.full_health
    lucky = referee.passes(D6, 6, Purpose.LONG_SHOT, attacker.name)
    return _DAMAGE[Severity.SLIGHT if lucky else Severity.NONE]
