"""A strike between two average fighters who are armed and guarded like a real pair.

How much of a blow gets past a defence hangs on the guard, the nudges and the gaps in the armour,
and little on who deals it. So a few dozen tables serve for the estimates of every pair.
"""

from functools import lru_cache

from msgspec.structs import replace

from skirmish.board import Band
from skirmish.bots.harm import denoised, free_blow_of
from skirmish.engine.odds import Spread
from skirmish.engine.tables import ATTACKER, DEFENDER, stakes_of
from skirmish.model.body import Armour, Hand, Part
from skirmish.model.character import Calling
from skirmish.model.modifiers import Cause, named, total
from skirmish.model.options import CombatEffect
from skirmish.model.references import FigureId
from skirmish.model.weapons import FISTS, FREE, Motion, ShieldSize, Slot, Trait, Weapon
from skirmish.rules.attack import Attack, Fighter
from skirmish.rules.damage.blow import Blow, weight
from skirmish.rules.damage.weapon_effects import impales
from skirmish.rules.melee.bout import Bout, d20_bonus
from skirmish.rules.melee.cards import Exchange, Guard
from skirmish.rules.melee.opposed import Duel, Openings

HEALTH = 8
STAKES = stakes_of(HEALTH, HEALTH, exact=False)

_BLUNT = Weapon("", Band.MR, (FREE,) * 4)
_POINTED = replace(_BLUNT, traits=(Trait.POINTED,))
_BY_WEIGHT = (Armour.NONE, Armour.LEATHER, Armour.MAIL)
_HARMFUL = (
    *(CombatEffect.HEAVY_BLOW, CombatEffect.FIND_THE_GAP),
    *(CombatEffect.RIPOSTE, CombatEffect.SELF_BLOW),
)


def _average(name: FigureId) -> Fighter:
    return Fighter(
        name=name,
        level=2,
        calling=Calling.FIGHTER,
        strength=10,
        dex=10,
        con=10,
        will=10,
        move=10,
        full_health=HEALTH,
        hand=Hand.RIGHT,
        armour=(Armour.NONE,) * len(Part),
        shield=ShieldSize.NONE,
        carries_shield=False,
        armed=True,
        stuck=False,
        two_handed=False,
        exhaustion=0,
        helpless=False,
        bleeds=True,
        can_be_poisoned=True,
    )


_AVERAGE = {name: _average(name) for name in (ATTACKER, DEFENDER)}


def stand_in_for(bout: Bout, free_blow: Spread) -> Bout:
    """With only the defences that cost nothing beyond the strike. `free_blow` is the real one's."""
    real, attack = bout.attack, _like(bout)
    if isinstance(bout, Exchange):  # the weapon's length and the shield say who may nudge
        weapon = replace(attack.weapon, ideal=real.weapon.ideal)
        defender = replace(attack.defender, shield=real.defender.shield)
        attack = replace(attack, weapon=weapon, defender=defender)
        if _mean(free_blow) < _weak_below(attack):  # a glance then takes more of it away
            attack = replace(attack, extra_attackers=-1)
        guard = bout.guard and Guard(_any_but_fists(bout.guard.name), None, False)
        bout = replace(bout, guard=guard, counters=())
    elif isinstance(bout, Duel):
        bout = _duel_like(bout)
    return replace(bout, attack=attack, defences=bout.free_defences)


def without_harmless_effects(bout: Bout) -> Bout:
    """The odds count only damage, so they are the same, and there are far fewer picks to try."""
    if not isinstance(bout, Duel):
        return bout
    first, second = (
        replace(openings, effects=tuple([x for x in openings.effects if x in _HARMFUL]))
        for openings in (bout.attackers_openings, bout.defenders_openings)
    )
    return replace(bout, attackers_openings=first, defenders_openings=second)


def blows_back(bout: Bout) -> list[Attack]:
    """Those that the attacker may suffer from a defence that costs nothing."""
    if not isinstance(bout, Duel):
        return []
    openings = bout.defenders_openings
    return [*openings.ripostes, *filter(None, [openings.self_blow])]


def _average_blow(attack: Attack) -> Attack:
    return Attack(
        rules=attack.rules,
        attacker=_AVERAGE[attack.attacker.name],
        defender=_AVERAGE[attack.defender.name],
        weapon=_BLUNT,
        skill=0,
        motion=Motion.SWING,
        slot=None,
        damaged=False,
        band=None,
        hindrance=(),
        edge=(),
        extra_attackers=0,
        too_slow=attack.too_slow,
    )


def _like(bout: Bout) -> Attack:
    """It keeps what makes one part a better mark than another: armour, and a point that impales."""
    attack = bout.attack
    like = _average_blow(attack)
    finds_gaps = isinstance(bout, Duel)  # then armour that is even all over counts too
    if finds_gaps or len(set(attack.defender.armour)) > 1:
        weights = [weight(Blow(attack, part).armour) for part in Part]
        common = max(0, min(weights) - finds_gaps)
        armour = tuple([_BY_WEIGHT[each - common] for each in weights])
        like = replace(like, defender=replace(like.defender, armour=armour))
    if impales(Blow(attack)):
        like = replace(like, weapon=_POINTED, motion=Motion.THRUST)
    meets_fists = attack.slot and bout.parrying_with == FISTS
    return replace(like, slot=Slot.WEAPON) if meets_fists else like


def _mean(damage: Spread) -> float:
    return denoised(sum([chance * min(amount, HEALTH) for amount, chance in damage.items()]))


@lru_cache(maxsize=1024)
def _weak_below(attack: Attack) -> float:
    """Halfway between its free blow's mean damage, and that of one that is a step weaker."""
    blows = [free_blow_of(replace(attack, extra_attackers=step), STAKES) for step in (-1, 0)]
    return sum([_mean(odds.damage) for odds in blows]) / 2


def _duel_like(duel: Duel) -> Duel:
    """The attacker has no bonus, and each stance has its own less the attacker's."""
    bonus = total(d20_bonus(duel.attack))
    stances = [
        replace(
            stance,
            modifiers=named((Cause.SKILL, total(stance.modifiers) - bonus)),
            using=_any_but_fists(stance.using),
        )
        for stance in duel.stances
    ]
    return replace(
        duel,
        stances=tuple(stances),
        attackers_openings=_openings_like(duel.attackers_openings),
        defenders_openings=_openings_like(duel.defenders_openings),
    )


def _openings_like(openings: Openings) -> Openings:
    def on_light_armour(attack: Attack) -> Attack:
        like = _average_blow(attack)
        return replace(like, defender=replace(like.defender, armour=(Armour.LEATHER,) * len(Part)))

    ripostes = tuple(map(on_light_armour, openings.ripostes[:1]))
    self_blow = openings.self_blow and on_light_armour(openings.self_blow)
    return Openings(openings.effects, ripostes, self_blow)


def _any_but_fists(guard: str) -> str:
    return guard if guard in (FISTS, "") else "guard"
