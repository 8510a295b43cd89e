"""Meeting a weapon with bare hands, under any melee system."""

from skirmish.model.body import Armour
from skirmish.model.character import bonus
from skirmish.model.dice import D20, Purpose
from skirmish.model.events import Source
from skirmish.model.weapons import FISTS
from skirmish.rules.attack import Attack
from skirmish.rules.damage import graze
from skirmish.rules.damage.blow import HEAVY_ARMOUR, Blow
from skirmish.rules.referee import StageReferee

WILL_CHECK = 11


def takes_nerve(attack: Attack, using: str) -> bool:
    """Whether the defender must pass a will check to meet the blow with this."""
    return _meets_a_weapon(attack, using) and _on_the_arm(attack).armour is Armour.NONE


def keeps_its_nerve(referee: StageReferee, attack: Attack) -> bool:
    defender = attack.defender
    return referee.passes(D20, WILL_CHECK - bonus(defender.will), Purpose.WILL, defender.name)


def hurts_the_arm(attack: Attack, using: str) -> bool:
    return _meets_a_weapon(attack, using) and _on_the_arm(attack).armour not in HEAVY_ARMOUR


def take_on_the_arm(referee: StageReferee, attack: Attack) -> None:
    graze(referee, _on_the_arm(attack), Source.BARE_HANDED)


def _meets_a_weapon(attack: Attack, using: str) -> bool:
    return using == FISTS and attack.slot is not None


def _on_the_arm(attack: Attack) -> Blow:
    return Blow(attack, attack.defender.hand.weapon_arm)
