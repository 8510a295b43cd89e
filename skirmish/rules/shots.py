"""A shot or a throw. It is the same under every rule set, up to its damage."""

from msgspec import Struct

from skirmish.model.body import Part
from skirmish.model.dice import D20, Dice, Purpose, Reading
from skirmish.model.events import AttackRolled, Miss, Missed, Strayed
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.model.weapons import Motion, ShieldSize, Slot, Weapon
from skirmish.rules.arms import arms_of, is_damaged
from skirmish.rules.attack import Attack, edge, edge_on_d20, fighter
from skirmish.rules.condition import hindrance, in_cover, on_d20
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.ranges import foes_in_reach, gap
from skirmish.rules.reach import engages
from skirmish.rules.referee import StageReferee
from skirmish.rules.sight import distance, figures_in_the_way

SHOT_NEEDS = 13
STRAYS_BY = 8
PART_DIE = Dice(3, 6, Reading.MIDDLE)

_SHELTERING = (ShieldSize.MEDIUM, ShieldSize.LARGE)


class Shot(Struct, frozen=True, cache_hash=True):
    attack: Attack
    stray: Attack | None  # on the friend whom a bad miss would hit

    @property
    def modifiers(self) -> Modifiers:
        attack = self.attack
        return named((Cause.SKILL, attack.skill)) + edge_on_d20(attack) + on_d20(attack.hindrance)

    @property
    def least_face(self) -> int:
        """That hits."""
        return SHOT_NEEDS - total(self.modifiers)


def shot_at(state: State, shooter: Figure, target: Figure, weapon: Weapon) -> Shot:
    """The shot as things stand, legal or not."""
    friend = friend_at_risk(state, shooter, target)
    stray = _attack(state, shooter, friend, weapon, ()) if friend else None
    steps = hindrance(state, shooter, Slot.WEAPON, _difficulties(state, shooter, target, weapon))
    return Shot(_attack(state, shooter, target, weapon, steps), stray)


def friend_at_risk(state: State, shooter: Figure, target: Figure) -> Figure | None:
    """Of the shooter's friends that the target engages, the nearest to it."""
    friends = [
        other
        for other in foes_in_reach(state, target)
        if other.team == shooter.team
        and other.name != shooter.name
        and engages(state, target, other)
    ]
    return min(friends, key=lambda friend: gap(state, target, friend), default=None)


def _difficulties(state: State, shooter: Figure, target: Figure, weapon: Weapon) -> Modifiers:
    cells = distance(state, shooter, target)
    return named(
        (Cause.RANGE, 2 * cells > weapon.range),
        (Cause.MOVED, shooter.turn.moved and Power.SHOOTS_ON_THE_MOVE not in shooter.powers),
        (Cause.IN_THE_WAY, len(figures_in_the_way(state, shooter, target))),
        (Cause.SHIELD, arms_of(state, target).shield in _SHELTERING),
        (Cause.COVER, cells > 1 and in_cover(state, target)),
    )


def _attack(
    state: State, shooter: Figure, victim: Figure, weapon: Weapon, steps: Modifiers
) -> Attack:
    return Attack(
        rules=state.scenario.rules,
        attacker=fighter(state, shooter),
        defender=fighter(state, victim),
        weapon=weapon,
        skill=shooter.character.skill_with(weapon.name),
        motion=Motion.SHOT,
        slot=None,  # it has left the hand, so it cannot stick
        damaged=is_damaged(shooter, Slot.WEAPON),
        band=None,
        hindrance=steps,
        edge=edge(state, shooter, victim),
        extra_attackers=0,
        too_slow=False,
    )


def loose(referee: StageReferee, shot: Shot) -> None:
    attacker, defender = shot.attack.attacker.name, shot.attack.defender.name
    short_by = shot.least_face - referee.roll(D20, Purpose.SHOT, attacker)
    referee.announce(AttackRolled(attacker, defender, shot.modifiers, (), SHOT_NEEDS))
    if short_by <= 0:
        referee.then(hit, shot.attack)
        return
    referee.announce(Missed(attacker, defender, Miss.WIDE))
    if shot.stray and short_by >= STRAYS_BY:
        referee.announce(Strayed(attacker, defender, shot.stray.defender.name))
        referee.then(hit, shot.stray)


def hit(referee: StageReferee, attack: Attack) -> None:
    face = referee.roll(PART_DIE, Purpose.PART, attack.attacker.name)
    referee.then(land, Blow(attack, tuple(Part)[face - 1], numbers_counted=True))
