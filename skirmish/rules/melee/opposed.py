"""Opposed melee: a called shot, d20 against d20, and combat effects for a wide margin."""

from functools import lru_cache

from msgspec import Struct

from skirmish.board.bases import SIZE_STEP
from skirmish.model import events as e
from skirmish.model.body import Armour, Part
from skirmish.model.character import bonus
from skirmish.model.decisions import Kind
from skirmish.model.dice import D20, D20_AGAINST_D20, Purpose
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.options import Call, CombatEffect, Defence, Defend, Pick, Use
from skirmish.model.references import FigureId
from skirmish.model.state import FollowUp, State, Task
from skirmish.model.traits import Power
from skirmish.model.weapons import ShieldSize, Slot
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import Attack, attack_with, attacks
from skirmish.rules.condition import can_dodge, hindrance, on_d20
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.hands import can_pay
from skirmish.rules.melee.bout import (
    SHIELD,
    Bout,
    Sum,
    choose_reply,
    d20_bonus,
    is_too_slow,
    parrying_weapons,
)
from skirmish.rules.melee.fists import hurts_the_arm, keeps_its_nerve, take_on_the_arm, takes_nerve
from skirmish.rules.movement import breakout, can_get_inside, push_places
from skirmish.rules.reach import is_inside, why_not_strike
from skirmish.rules.referee import StageReferee

IGNORING_TOTAL = 5
MARGIN_PER_EFFECT = 4
MOST_EFFECTS = 3

CALLED_SHOT = {Part.TORSO: 0, Part.HEAD: -4} | {
    limb: -2 for limb in Part if limb not in (Part.TORSO, Part.HEAD)
}
CALLS = tuple(Call(part) for part in CALLED_SHOT)
SHIELD_BONUS = {ShieldSize.SMALL: 1, ShieldSize.MEDIUM: 2, ShieldSize.LARGE: 3}

ATTACKERS_EFFECTS = (
    CombatEffect.HEAVY_BLOW,
    CombatEffect.FIND_THE_GAP,
    CombatEffect.PUSH_BACK,
    CombatEffect.TRIP,
    CombatEffect.DISARM,
    CombatEffect.STEP_INSIDE,
    CombatEffect.SELF_BLOW,
)
DEFENDERS_EFFECTS = {
    Defence.DODGE: (
        CombatEffect.REGAIN_DISTANCE,
        CombatEffect.STEP_INSIDE,
        CombatEffect.TRIP,
        CombatEffect.SELF_BLOW,
    ),
    Defence.PARRY: (
        CombatEffect.RIPOSTE,
        CombatEffect.DISARM,
        CombatEffect.REGAIN_DISTANCE,
        CombatEffect.SELF_BLOW,
    ),
    Defence.BLOCK: (
        CombatEffect.PUSH_BACK,
        CombatEffect.TRIP,
        CombatEffect.REGAIN_DISTANCE,
        CombatEffect.SELF_BLOW,
    ),
    Defence.IGNORE: (),
}
_FOLLOW_UP_OF_EFFECT = {
    CombatEffect.PUSH_BACK: FollowUp.PUSH_BACK,
    CombatEffect.STEP_INSIDE: FollowUp.STEP_INSIDE,
    CombatEffect.REGAIN_DISTANCE: FollowUp.REGAIN_DISTANCE,
}


class Openings(Struct, frozen=True, cache_hash=True, gc=False):
    """The effects that one of the two could have on the other, as the board stands."""

    effects: tuple[CombatEffect, ...]
    ripostes: tuple[Attack, ...]
    self_blow: Attack | None


class Stance(Struct, frozen=True):
    """One way of meeting the blow."""

    defence: Defence
    modifiers: Modifiers = ()
    using: str = ""


class Duel(Bout, frozen=True, kw_only=True):
    stances: tuple[Stance, ...]
    attackers_openings: Openings
    defenders_openings: Openings

    def modifiers(self, part: Part) -> Modifiers:
        return _called_shot_bonus(self.attack, part)

    def attack_roll(self, part: Part) -> Sum:
        return Sum(self.modifiers(part))

    def defence_roll(self, defence: Defence) -> Sum:
        flat = IGNORING_TOTAL if defence is Defence.IGNORE else None
        return Sum(self.stance(defence).modifiers, flat)

    def blow_on(self, part: Part, guarded: bool | None = None) -> Blow:
        return Blow(self.attack, part, numbers_counted=True)

    @property
    def parrying_with(self) -> str:
        return next((s.using for s in self.stances if s.defence is Defence.PARRY), "")

    def stance(self, defence: Defence) -> Stance:
        return next(stance for stance in self.stances if stance.defence is defence)

    def resolve(self, referee: StageReferee) -> None:
        attacker, defender = self.attack.attacker.name, self.attack.defender.name
        if is_too_slow(referee, self.attack):
            return
        part = referee.ask(Kind.AIM, attacker, CALLS, defender).part
        referee.announce(e.Called(attacker, part))
        stance = self.stance(referee.ask(Kind.DEFENCE, defender, self.defences, attacker).defence)
        if takes_nerve(self.attack, stance.using) and not keeps_its_nerve(referee, self.attack):
            stance = self.stance(Defence.IGNORE)
        referee.announce(e.Defended(defender, attacker, stance.defence))
        if stance.defence is Defence.DODGE:
            referee.announce(e.Dodged(defender, attacker))
            referee.announce(e.Queued((Task(FollowUp.PAY_FOR_DODGE, defender, attacker),)))
        openings = self.attackers_openings, self.defenders_openings
        referee.then(_contend, self.attack, part, stance, *openings)


@lru_cache(maxsize=64)  # the odds ask once for each end of the roll
def _called_shot_bonus(attack: Attack, part: Part) -> Modifiers:
    return d20_bonus(attack) + named((Cause.CALLED_SHOT, CALLED_SHOT[part]))


def _contend(
    referee: StageReferee,
    attack: Attack,
    part: Part,
    stance: Stance,
    attackers_openings: Openings,
    defenders_openings: Openings,
) -> None:
    attacker, defender = attack.attacker.name, attack.defender.name
    bonus = _called_shot_bonus(attack, part)
    won, earned = referee.result_of(_roll_off, attacker, defender, bonus, stance)
    if won:
        referee.then(_strike_home, attack, part, attackers_openings, earned)
        return
    _turn_aside(referee, attacker, defender, part, stance)
    if hurts_the_arm(attack, stance.using):
        referee.then(take_on_the_arm, attack)
    referee.then(_answer, defender, attacker, stance.defence, defenders_openings, earned)


def _roll_off(
    referee: StageReferee, attacker: FigureId, defender: FigureId, bonus: Modifiers, stance: Stance
) -> tuple[bool, int]:
    """Whether the attacker rolls higher, and how many effects the higher one earns."""
    if stance.defence is Defence.IGNORE:
        rolled = referee.roll(D20, Purpose.OPPOSED, attacker) - IGNORING_TOTAL
    else:
        rolled = referee.roll(D20_AGAINST_D20, Purpose.OPPOSED, attacker)
    margin = rolled + total(bonus) - total(stance.modifiers)
    earned = min(MOST_EFFECTS, abs(margin) // MARGIN_PER_EFFECT)
    referee.announce(e.Opposed(attacker, defender, bonus, stance.modifiers, margin, earned))
    return margin > 0, earned


def prepare(state: State, attack: Attack) -> Duel:
    attacker, defender = state.figures[attack.attacker.name], state.figures[attack.defender.name]
    stances = _stances(state, defender, attacker, attack)
    return Duel(
        attack,
        aims=CALLS,
        defences=tuple(Defend(stance.defence) for stance in stances),
        stances=stances,
        attackers_openings=_openings(state, attacker, defender, attacking=True),
        defenders_openings=_openings(state, defender, attacker, attacking=False),
    )


def _stances(
    state: State, defender: Figure, attacker: Figure, attack: Attack
) -> tuple[Stance, ...]:
    def roll_with(slot: Slot | None, *extra: tuple[Cause, int], skill: int = 0) -> Modifiers:
        bonuses = named((Cause.SKILL, skill or arms_of(state, defender).skill), *extra)
        return bonuses + on_d20(hindrance(state, defender, slot))

    stances = []
    if can_dodge(defender) and can_pay(state, defender):
        stances.append(
            Stance(Defence.DODGE, roll_with(None, (Cause.DEX, bonus(defender.character.dex))))
        )
    for weapon, slot in parrying_weapons(state, defender, attacker)[:1]:
        roll = roll_with(slot, skill=defender.character.skill_with(weapon.name))
        stances.append(Stance(Defence.PARRY, roll, weapon.name))
    if cover := SHIELD_BONUS.get(attack.defender.shield):
        stances.append(Stance(Defence.BLOCK, roll_with(None, (Cause.SHIELD, cover)), SHIELD))
    return (*stances, Stance(Defence.IGNORE))


def _openings(state: State, figure: Figure, foe: Figure, attacking: bool) -> Openings:
    sizes_larger = SIZE_STEP[foe.base] - SIZE_STEP[figure.base]
    inside, mobile = is_inside(state, figure, foe), not figure.helpless
    kept_out = not inside and arms_of(state, figure).reach < arms_of(state, foe).reach
    crowded = not attacking and is_inside(state, foe, figure)
    possible = {
        CombatEffect.HEAVY_BLOW: True,
        CombatEffect.FIND_THE_GAP: True,
        CombatEffect.PUSH_BACK: sizes_larger < 2 and bool(push_places(state, foe, figure)),
        CombatEffect.TRIP: sizes_larger < 2 and not (foe.prone or Power.SURE_FOOTING in foe.powers),
        CombatEffect.DISARM: foe.held is not None and foe.stuck_in is None,
        CombatEffect.STEP_INSIDE: mobile and kept_out and can_get_inside(state, figure, foe),
        CombatEffect.REGAIN_DISTANCE: mobile and crowded and bool(breakout(state, figure).ends),
        CombatEffect.RIPOSTE: not attacking and why_not_strike(state, figure, foe) is None,
        CombatEffect.SELF_BLOW: inside and sizes_larger > 0,
    }
    foes_weapon = arms_of(state, foe).in_hand
    clumsy = Use(foes_weapon.name, foes_weapon.motions[0])
    return Openings(
        effects=tuple(effect for effect in CombatEffect if possible[effect]),
        ripostes=attacks(state, figure, foe) if possible[CombatEffect.RIPOSTE] else (),
        self_blow=attack_with(state, foe, foe, clumsy)
        if possible[CombatEffect.SELF_BLOW]
        else None,
    )


def _pick(
    referee: StageReferee,
    figure: FigureId,
    foe: FigureId,
    offered: tuple[CombatEffect, ...],
    earned: int,
) -> tuple[CombatEffect, ...]:
    """Each effect once, except the heavy blow. The order of picking makes no difference."""
    picked: list[CombatEffect] = []
    while len(picked) < earned:
        left = [Pick(x) for x in offered if x is CombatEffect.HEAVY_BLOW or x not in picked]
        if not left:
            break
        picked.append(referee.ask(Kind.EFFECT, figure, tuple(left), foe).effect)
        referee.announce(e.EffectPicked(figure, foe, picked[-1]))
    return tuple(sorted(picked))


def _strike_home(
    referee: StageReferee, attack: Attack, part: Part, openings: Openings, earned: int
) -> None:
    attacker, defender = attack.attacker.name, attack.defender.name
    offered = [effect for effect in ATTACKERS_EFFECTS if effect in openings.effects]
    if attack.defender.armour_on(part) is Armour.NONE:
        offered.remove(CombatEffect.FIND_THE_GAP)
    picked = referee.result_of(_pick, attacker, defender, tuple(offered), earned)
    heavy, through_gap = picked.count(CombatEffect.HEAVY_BLOW), CombatEffect.FIND_THE_GAP in picked
    blow = Blow(attack, part, heavy=heavy, through_gap=through_gap, numbers_counted=True)
    referee.then(land, blow)
    _follow_through(referee, attacker, defender, openings, picked)


def _turn_aside(
    referee: StageReferee, attacker: FigureId, defender: FigureId, part: Part, stance: Stance
) -> None:
    if stance.using:
        referee.announce(e.Blocked(defender, attacker, part, stance.using))
    else:
        referee.announce(e.Missed(attacker, defender, e.Miss.WIDE))


def _answer(
    referee: StageReferee,
    defender: FigureId,
    attacker: FigureId,
    defence: Defence,
    openings: Openings,
    earned: int,
) -> None:
    offered = tuple(x for x in DEFENDERS_EFFECTS[defence] if x in openings.effects)
    picked = referee.result_of(_pick, defender, attacker, offered, earned)
    referee.then(_follow_through, defender, attacker, openings, picked)


def _follow_through(
    referee: StageReferee,
    figure: FigureId,
    foe: FigureId,
    openings: Openings,
    picked: tuple[CombatEffect, ...],
) -> None:
    """Blows come first, then falls, and last the effects that move someone."""
    if CombatEffect.RIPOSTE in picked:
        riposte = choose_reply(referee, openings.ripostes)
        referee.announce(riposte.struck(e.Occasion.RIPOSTE))
        referee.then(land, Blow(riposte))
    if CombatEffect.SELF_BLOW in picked and openings.self_blow:
        referee.announce(openings.self_blow.struck(e.Occasion.SELF))
        referee.then(land, Blow(openings.self_blow))
    if CombatEffect.DISARM in picked:
        referee.announce(e.Dropped(foe, Slot.WEAPON))
    if CombatEffect.TRIP in picked:
        referee.announce(e.Tripped(foe))
    follow_ups = [
        follow_up for effect, follow_up in _FOLLOW_UP_OF_EFFECT.items() if effect in picked
    ]
    if follow_ups:
        referee.announce(e.Queued(tuple(Task(follow_up, figure, foe) for follow_up in follow_ups)))
