"""Card melee: a zone is aimed at, a zone is guarded, and three dice say where each one ends up."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct

from skirmish.board import Band
from skirmish.board.bases import SIZE_STEP
from skirmish.model import events as e
from skirmish.model.body import ARMS, LEGS, Hand, Part, Zone
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.dice import TWO_D6, Dice, Purpose, Reading
from skirmish.model.figure import Figure
from skirmish.model.options import GUARDED_ZONE, Aim, Defence, Defend, Nudge
from skirmish.model.references import FigureId
from skirmish.model.state import FollowUp, State, Task
from skirmish.model.weapons import FISTS, ShieldSize, Slot, Weapon
from skirmish.rules.allowances import spend_attack, why_not_attack, why_rooted
from skirmish.rules.arms import arms_of, is_damaged
from skirmish.rules.attack import Attack, attacks, wear
from skirmish.rules.condition import can_dodge
from skirmish.rules.damage import force_of, force_on_any_part, graze, land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.hands import can_pay_to_step
from skirmish.rules.initiative.order import lead, slowness
from skirmish.rules.melee.bout import SHIELD, Bout, choose_reply, goes_astray, parrying_weapons
from skirmish.rules.melee.fists import hurts_the_arm, keeps_its_nerve, take_on_the_arm, takes_nerve
from skirmish.rules.movement import dodges_freely, has_room_to_dodge
from skirmish.rules.reach import why_not_strike
from skirmish.rules.referee import StageReferee, alike_by

AIMS = tuple(Aim(zone) for zone in Zone)
KEPT_DIE = {
    Zone.LOW: Dice(3, 6, Reading.LOWEST),
    Zone.BODY: Dice(3, 6, Reading.MIDDLE),
    Zone.HIGH: Dice(3, 6, Reading.HIGHEST),
}
SHIELD_COVERS: dict[ShieldSize, tuple[Zone, ...]] = {
    ShieldSize.NONE: (),
    ShieldSize.SMALL: (Zone.BODY,),
    ShieldSize.MEDIUM: (Zone.BODY, Zone.HIGH),
    ShieldSize.LARGE: (Zone.LOW, Zone.BODY, Zone.HIGH),
}
PART_ON_FACE = {
    Hand.RIGHT: tuple(Part),
    Hand.LEFT: (
        Part.RIGHT_LEG,
        Part.LEFT_LEG,
        Part.TORSO,
        Part.HEAD,
        Part.LEFT_ARM,
        Part.RIGHT_ARM,
    ),
}

# A 6 does not wrap to 1.
_NUDGES = {
    face: tuple(Nudge(by) for by in (0, -1, 1) if 1 <= face + by <= 6) for face in range(1, 7)
}
_DEFT_BANDS = {Zone.LOW: (Band.LR, Band.XR), Zone.BODY: (Band.SR,), Zone.HIGH: (Band.LR, Band.XR)}
_COSTLY = (Defence.DODGE, Defence.COUNTER)
_FEINTS = {Zone.LOW: ARMS, Zone.BODY: (), Zone.HIGH: LEGS}


class Guard(Struct, frozen=True, gc=False):
    """One of the two things that meet in a block."""

    name: str
    slot: Slot | None
    damaged: bool


class Exchange(Bout, frozen=True):
    guard: Guard | None = None
    tied: bool = False
    counters: tuple[Attack, ...] = ()

    @property
    def free_defences(self) -> tuple[Defend, ...]:
        """A dodge costs the defender a card, and a counter its attack."""
        return tuple([d for d in self.defences if d.defence not in _COSTLY])

    @property
    def parrying_with(self) -> str:
        return self.guard.name if self.guard else ""

    @property
    def glances_off_a_guard(self) -> bool:
        return self.attack.rules.glancing and self.guard is not None

    def blow_on(self, part: Part, guarded: bool | None = None) -> Blow:
        return Blow(self.attack, part) if guarded is None else _blow(self.attack, part, guarded)

    def resolve(self, referee: StageReferee) -> None:
        attack = self.attack
        attacker, defender = attack.attacker.name, attack.defender.name
        if goes_astray(referee, attack):
            return
        aim = referee.ask(Kind.AIM, attacker, AIMS, defender, secret=self.face_down).zone
        referee.announce(e.Aimed(attacker, aim, self.face_down))
        defence = referee.ask(Kind.DEFENCE, defender, self.defences, attacker).defence
        guard = self.guard if defence in GUARDED_ZONE else None
        if guard and takes_nerve(attack, guard.name) and not keeps_its_nerve(referee, attack):
            guard, defence = None, Defence.SUSTAIN
        referee.announce(e.Defended(defender, attacker, defence))
        if self.face_down:
            referee.announce(e.AimShown(attacker, aim))
        if defence is Defence.DODGE:
            referee.announce(e.Dodged(defender, attacker))
            if self.tied and dodges_freely(attack.rules):
                referee.announce(e.Spared(defender, attacker))
            referee.announce(e.Queued((Task(FollowUp.SIDESTEP, defender, attacker),)))
        elif defence is Defence.COUNTER:
            _trade_blows(referee, attack, aim, self.counters)
        elif guard:
            if self.tied:
                referee.announce(e.Spared(defender, attacker))
            referee.then(_block, attack, aim, guard, GUARDED_ZONE[defence])
        else:
            referee.then(_undefended, attack, aim)


def prepare(state: State, attack: Attack) -> Exchange:
    attacker, defender = state.figures[attack.attacker.name], state.figures[attack.defender.name]
    ahead = lead(attacker, defender, slowness(state, attacker, attack.weapon, defender))
    tied = ahead == 0
    guard = _guard(state, defender, attacker, attack)
    may_counter = (
        (tied or attack.rules.counter == "always")
        and not why_not_attack(state, defender, attacker)
        and not why_not_strike(state, defender, attacker)
    )
    defences = [
        *(GUARDED_ZONE if guard else ()),
        *[Defence.DODGE] * (not why_not_dodge(state, defender, attacker)),
        Defence.SUSTAIN,
        *[Defence.COUNTER] * may_counter,
    ]
    return Exchange(
        attack,
        aims=AIMS,
        defences=tuple(map(Defend, defences)),
        face_down=ahead > 0,
        guard=guard,
        tied=tied,
        counters=attacks(state, defender, attacker) if may_counter else (),
    )


def _guard(state: State, defender: Figure, attacker: Figure, attack: Attack) -> Guard | None:
    """Its shield, else the first weapon that can block. One of the wrong size rules out fists."""
    if attack.defender.shield is not ShieldSize.NONE:
        return Guard(SHIELD, Slot.SHIELD, is_damaged(defender, Slot.SHIELD))
    wrong_size = not _can_meet(arms_of(state, defender).in_hand, attack.weapon)
    for weapon, slot in parrying_weapons(state, defender, attacker):
        if _can_meet(weapon, attack.weapon) and not (wrong_size and weapon.name == FISTS):
            return Guard(weapon.name, slot, is_damaged(defender, slot))
    return None


def _can_meet(one: Weapon, other: Weapon) -> bool:
    """Small and large weapons cannot block each other."""
    return SIZE_STEP[one.size] * SIZE_STEP[other.size] >= 0


def why_not_dodge(state: State, defender: Figure, attacker: Figure) -> Refusal | None:
    if not can_dodge(defender):
        return why_rooted(defender) or Refusal.LAME
    if defender.turn.dodged and not dodges_freely(state.scenario.rules):
        return Refusal.ALREADY_DODGED
    if not can_pay_to_step(defender):
        return Refusal.NO_CARD
    return None if has_room_to_dodge(state, defender, attacker) else Refusal.NO_ROOM


def attacker_may_nudge(attack: Attack, aim: Zone) -> bool:
    """With a short weapon on the body, or a long one high or low. Both go by the ideal band."""
    return attack.weapon.ideal in _DEFT_BANDS[aim]


def _nudged(referee: StageReferee, figure: FigureId, foe: FigureId, face: int) -> int:
    by = referee.ask(Kind.NUDGE, figure, _NUDGES[face], foe).by
    if by:
        referee.announce(e.Nudged(figure, face, face + by))
    return face + by


def _part(attack: Attack, face: int) -> Part:
    return PART_ON_FACE[attack.attacker.hand][face - 1]


def _blow(attack: Attack, part: Part, guarded: bool, feint: bool = False) -> Blow:
    shifts = attack.rules.glancing
    glancing, clean = shifts and guarded, shifts and not guarded
    return Blow(attack, part, glancing, clean, feint)


def _landing(attack: Attack, aim: Zone, face: int, guarded: bool = False) -> Blow:
    part = _part(attack, face)
    return _blow(attack, part, guarded, part in _FEINTS[aim])


def _where_it_falls(
    referee: StageReferee, attacker: FigureId, defender: FigureId, aim: Zone, deft: bool
) -> int:
    face = referee.roll(KEPT_DIE[aim], Purpose.AIM, attacker)
    return _nudged(referee, attacker, defender, face) if deft else face


@lru_cache(maxsize=16)
def _forces(attack: Attack, guarded: bool) -> Hashable:
    """Of the blow that would land, for each face."""
    parts = PART_ON_FACE[attack.attacker.hand]
    return tuple([force_of(_blow(attack, part, guarded)) for part in parts])


def _undefended_like(attack: Attack, aim: Zone) -> Hashable:
    return _forces(attack, False), aim, attacker_may_nudge(attack, aim)


@alike_by(_undefended_like)
def _undefended(referee: StageReferee, attack: Attack, aim: Zone) -> None:
    pair = attack.attacker.name, attack.defender.name
    face = referee.result_of(_where_it_falls, *pair, aim, attacker_may_nudge(attack, aim))
    referee.then(land, _landing(attack, aim, face))


def _clash(
    referee: StageReferee,
    attacker: FigureId,
    defender: FigureId,
    aim: Zone,
    zone: Zone,
    deft: bool,
    covered: bool,
) -> tuple[int, bool]:
    """The attacker's face, and whether the defender's meets it. If both may nudge, neither does."""
    face = referee.roll(KEPT_DIE[aim], Purpose.AIM, attacker)
    guard_face = referee.roll(KEPT_DIE[zone], Purpose.GUARD, defender)
    if deft and not covered:
        face = _nudged(referee, attacker, defender, face)
    elif covered and not deft:
        guard_face = _nudged(referee, defender, attacker, guard_face)
    return face, face == guard_face


def _block_like(attack: Attack, aim: Zone, guard: Guard, zone: Zone) -> Hashable:
    nudges = attacker_may_nudge(attack, aim), zone in SHIELD_COVERS[attack.defender.shield]
    return _forces(attack, aim is zone), aim, zone, nudges, hurts_the_arm(attack, guard.name)


@alike_by(_block_like)
def _block(referee: StageReferee, attack: Attack, aim: Zone, guard: Guard, zone: Zone) -> None:
    attacker, defender = attack.attacker.name, attack.defender.name
    deft, covered = attacker_may_nudge(attack, aim), zone in SHIELD_COVERS[attack.defender.shield]
    face, met = referee.result_of(_clash, attacker, defender, aim, zone, deft, covered)
    if met:
        referee.then(_met, attack, _part(attack, face), guard)
    else:
        referee.then(land, _landing(attack, aim, face, guarded=aim is zone))


@alike_by(lambda attack, _, guard: (force_on_any_part(attack), hurts_the_arm(attack, guard.name)))
def _met(referee: StageReferee, attack: Attack, part: Part, guard: Guard) -> None:
    attacker, defender = attack.attacker.name, attack.defender.name
    weapon = Guard(attack.weapon.name, attack.slot, attack.damaged)
    if referee.result_of(_blocked, attacker, defender, part, weapon, guard):
        referee.then(graze, Blow(attack, part), e.Source.THROUGH_BLOCK)
    if hurts_the_arm(attack, guard.name):
        referee.then(take_on_the_arm, attack)


def _blocked(
    referee: StageReferee,
    attacker: FigureId,
    defender: FigureId,
    part: Part,
    weapon: Guard,
    guard: Guard,
) -> bool:
    """Rolls for a mishap, and says whether some damage gets through."""
    referee.announce(e.Blocked(defender, attacker, part, guard.name))
    match referee.roll(TWO_D6, Purpose.MISHAP, defender):
        case 2 if weapon.slot:
            referee.announce(e.Dropped(attacker, weapon.slot))
        case 3 if weapon.slot:
            referee.announce(wear(attacker, weapon.slot, weapon.damaged))
        case 10:
            return True
        case 11 if guard.slot:
            referee.announce(wear(defender, guard.slot, guard.damaged))
        case 12 if guard.slot:
            referee.announce(e.Dropped(defender, guard.slot))
    return False


def _trade_blows(
    referee: StageReferee, attack: Attack, aim: Zone, counters: tuple[Attack, ...]
) -> None:
    """Both attacks were worked out before either lands, so neither can weaken the other."""
    attacker, defender = attack.attacker.name, attack.defender.name
    counter = choose_reply(referee, counters)
    counter_aim = referee.ask(Kind.COUNTER_AIM, defender, AIMS, attacker).zone
    spend_attack(referee, defender, attacker)
    referee.then(_undefended, attack, aim)
    referee.then(_counter, counter, counter_aim)


def _counter(referee: StageReferee, counter: Attack, aim: Zone) -> None:
    referee.announce(counter.struck(e.Occasion.COUNTER))
    if not goes_astray(referee, counter):
        referee.announce(e.Aimed(counter.attacker.name, aim, face_down=False))
        referee.then(_undefended, counter, aim)


def is_guarded(aim: object, defence: object) -> bool | None:
    """Whether this defence guards the zone of this aim. None unless both are of the card melee."""
    if isinstance(aim, Aim) and isinstance(defence, Defend):
        return GUARDED_ZONE.get(defence.defence) is aim.zone
    return None
