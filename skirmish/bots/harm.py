"""What a blow costs its victim, as a share of what that figure is worth."""

from functools import cache, lru_cache
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from skirmish.engine.branches import chance_of
from skirmish.engine.exploring import stage_odds
from skirmish.engine.matrix_game import Number
from skirmish.engine.odds import Odds, Spread, Stakes
from skirmish.engine.tables import ATTACKER, DEFENDER, anonymous, stakes_of
from skirmish.model import events as e
from skirmish.model.dice import D20, Dice, Purpose
from skirmish.model.references import FigureId
from skirmish.model.ruleset import RuleSet
from skirmish.model.weapons import ShieldSize
from skirmish.rules.attack import Attack
from skirmish.rules.damage import land, weapon_effects
from skirmish.rules.damage.blow import Blow
from skirmish.rules.referee import StageReferee
from skirmish.rules.shots import hit
from skirmish.rules.systems import melee_of

_PRESENCE = 0.5  # the share of a figure's worth that it keeps down to its last point of health
_STEP_MISSES = 0.1
_STEP_MISSES_ON_D20 = 0.17  # 2 off the die is a larger share of a chance that was near a half
_COARSE = 2.0**22  # a float this large keeps only nine decimals

# What the effects of a telling blow cost their victim, as shares of its worth.
# A point sticks on the faces that mostly kill, and it comes loose when its victim falls.
_SETBACKS = {e.Tangled: 0.35, e.Dropped: 0.15, e.Stuck: 0.05}


class Losses(Struct, frozen=True, gc=False):
    """Shares of worth: what the defender loses, and what the attacker does."""

    gain: float
    cost: float


def denoised(amount: Number) -> float:
    """Without the last digits, which vary with the order that cached odds were added up in."""
    return amount + _COARSE - _COARSE  # round() would take ten times as long


def loss(damage: Spread, health: int, full: int) -> float:
    """The share of its worth that a figure can expect to lose."""
    lost = falls = 0.0
    for amount, chance in damage.items():
        if amount >= health:
            falls += chance
        else:
            lost += chance * amount
    return (1 - _PRESENCE) * (lost + falls * health) / full + _PRESENCE * falls


def remaining(health: int, full: int) -> float:
    """The share of its worth that a figure has left."""
    return _PRESENCE + (1 - _PRESENCE) * health / full


def step_misses(rules: RuleSet) -> float:
    """The share of its blows that a step of hindrance costs a figure."""
    return _STEP_MISSES_ON_D20 if melee_of(rules).rolls_d20 else _STEP_MISSES


@cache
def chance_on_d20(needs: int) -> float:
    return float(chance_of(D20, needs))


def hit_damage(attack: Attack) -> Spread:
    """Of a shot that has hit, if the victim were unhurt."""
    return _hit_damage(anonymous(plain(attack), attack.attacker.name))


@lru_cache(maxsize=4096)
def _hit_damage(attack: Attack) -> Spread:
    stakes = stakes_of(0, attack.defender.full_health, exact=False)  # nothing harms the shooter
    return stage_odds(stakes, hit, (attack,)).damage


def chance_to_hurt(damage: Spread) -> float:
    return float(sum([chance for amount, chance in damage.items() if amount]))


def depth_of(damage: Spread, health: int) -> float:
    """The mean damage beyond the first point."""
    return float(sum(p * (min(amount, health) - 1) for amount, p in damage.items() if amount))


def plain(attack: Attack) -> Attack:
    """The attack without details that do not shape its odds, so that many share a cache entry."""
    attacker = replace(
        attack.attacker, armour=(), shield=ShieldSize.NONE, carries_shield=False, two_handed=False
    )
    defender = replace(attack.defender, carries_shield=False, two_handed=False)
    return replace(attack, attacker=attacker, defender=defender, hindrance=(), band=None)


def free_blow_of(attack: Attack, stakes: Stakes) -> Odds:
    return stage_odds(stakes, land, (Blow(attack),))


@lru_cache(maxsize=256)
def setbacks_of(attack: Attack) -> Losses:
    """What nets, whips and sticking points add to a blow that lands. The odds count only damage."""
    if not attack.rules.weapon_effects:
        return Losses(0, 0)
    recorder = _SetbackRecorder()
    weapon_effects.telling_blow(cast(StageReferee, recorder), Blow(attack), damage=1)
    if attack.defender.helpless:
        recorder.setbacks.pop((e.Tangled, DEFENDER), None)
    tells = float(chance_of(weapon_effects.damage_die(attack), weapon_effects.TELLING_FACE))
    suffered = (
        sum(share for (_, victim), share in recorder.setbacks.items() if victim == name)
        for name in (DEFENDER, ATTACKER)
    )
    return Losses(*[tells * share for share in suffered])


class _SetbackRecorder:
    """A stand-in referee that notes who is tangled, disarmed or stuck. No roll affects those."""

    def __init__(self) -> None:
        self.setbacks: dict[tuple[type[e.Event], FigureId], float] = {}

    def announce(self, event: e.Event) -> None:
        if isinstance(event, e.Tangled | e.Dropped | e.Stuck):
            self.setbacks[type(event), event.figure] = _SETBACKS[type(event)]

    def roll(self, dice: Dice, purpose: Purpose, figure: FigureId | None) -> int:
        return 1
