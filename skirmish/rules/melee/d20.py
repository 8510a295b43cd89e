"""d20 melee: one attack roll against armour."""

from skirmish.model.body import Part
from skirmish.model.dice import D20, Purpose
from skirmish.model.events import AttackRolled, Miss, Missed
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.state import State
from skirmish.model.weapons import ShieldSize
from skirmish.rules.attack import Attack
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow, weight
from skirmish.rules.melee.bout import Bout, Sum, d20_bonus, is_too_slow
from skirmish.rules.referee import StageReferee

BASE_TARGET = 11


class AttackRoll(Bout, frozen=True):
    @property
    def modifiers(self) -> Modifiers:
        attack = self.attack
        weary = attack.defender.exhaustion if attack.rules.damage == "dice" else 0
        return d20_bonus(attack) + named((Cause.TARGET_EXHAUSTED, 2 * weary))

    @property
    def opposing(self) -> Modifiers:
        defender = self.attack.defender
        return named(
            (Cause.ARMOUR, 2 * weight(defender.armour_on(Part.TORSO))),
            (Cause.SHIELD, defender.shield is not ShieldSize.NONE),
        )

    def attack_roll(self, part: Part) -> Sum:
        return Sum(self.modifiers)

    def number_needed(self) -> Sum:
        return Sum(self.opposing, BASE_TARGET)

    def blow_on(self, part: Part, guarded: bool | None = None) -> Blow:
        return Blow(self.attack, part, numbers_counted=True, armour_counted=True)

    def resolve(self, referee: StageReferee) -> None:
        if is_too_slow(referee, self.attack):
            return
        attacker, defender = self.attack.attacker.name, self.attack.defender.name
        modifiers, opposing = self.modifiers, self.opposing
        needs = BASE_TARGET + total(opposing)
        hits = referee.passes(D20, needs - total(modifiers), Purpose.ATTACK, attacker)
        referee.announce(AttackRolled(attacker, defender, modifiers, opposing, needs))
        if hits:
            referee.then(land, self.blow_on(Part.TORSO))
        else:
            referee.announce(Missed(attacker, defender, Miss.WIDE))


def prepare(state: State, attack: Attack) -> AttackRoll:
    return AttackRoll(attack)
