"""What the melee systems share."""

from abc import abstractmethod
from typing import NamedTuple

from msgspec import Struct

from skirmish.model.body import Part
from skirmish.model.decisions import Kind
from skirmish.model.dice import D10, Purpose
from skirmish.model.events import Miss, Missed
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.options import Aim, Call, Defence, Defend
from skirmish.model.state import State
from skirmish.model.weapons import Slot, Trait, Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import Attack, edge_on_d20
from skirmish.rules.condition import on_d20
from skirmish.rules.damage.blow import Blow
from skirmish.rules.reach import is_inside
from skirmish.rules.referee import StageReferee

SHIELD = "shield"


class Sum(NamedTuple):
    """A d20 or a flat number, and its modifiers."""

    modifiers: Modifiers
    flat: int | None = None  # None for a d20


class Bout(Struct, frozen=True, cache_hash=True, gc=False):
    """One strike under one melee system, with all that it needs from the board.

    `resolve` asks for the aim and the defence itself, not in a later stage, so that the odds
    can be worked out for each pair of them. A system that asks for neither offers none.
    """

    attack: Attack
    aims: tuple[Aim | Call, ...] = ()
    defences: tuple[Defend, ...] = ()
    face_down: bool = False

    @property
    def free_defences(self) -> tuple[Defend, ...]:
        """The defences that do not cost the defender its attack. The best mix is made of these."""
        return self.defences

    def blow_on(self, part: Part, guarded: bool | None = None) -> Blow:
        """The blow that would land there, with no combat effect.

        `guarded` says whether the defender guards the zone aimed at. None leaves that shift out.
        """
        return Blow(self.attack, part)

    def attack_roll(self, part: Part) -> Sum | None:
        """The attacker's d20 for a blow at that part, if it rolls one."""
        return None

    def number_needed(self) -> Sum | None:
        """What that d20 must reach, if it is rolled against a fixed number."""
        return None

    def defence_roll(self, defence: Defence) -> Sum | None:
        """What that d20 must beat, if the defender sets something against it."""
        return None

    @property
    def parrying_with(self) -> str:
        """The name of what the defender would block or parry with; empty if nothing."""
        return ""

    @property
    def glances_off_a_guard(self) -> bool:
        """Whether the defender can make the blow glance by guarding the zone aimed at."""
        return False

    @abstractmethod
    def resolve(self, referee: StageReferee) -> None: ...


class Parrying(NamedTuple):
    weapon: Weapon
    slot: Slot | None


def parrying_weapons(state: State, defender: Figure, attacker: Figure) -> list[Parrying]:
    """What it could meet a blow with, best first. With that enemy inside, natural weapons only."""
    cramped = is_inside(state, attacker, defender)
    return [
        Parrying(weapon, slot)
        for weapon, slot in arms_of(state, defender).to_hand.items()
        if (slot is None or (slot is Slot.WEAPON and not cramped))
        and Trait.CANNOT_BLOCK not in weapon.traits
    ]


def is_too_slow(referee: StageReferee, attack: Attack) -> bool:
    """A strike at a negative score misses."""
    if attack.too_slow:
        referee.announce(Missed(attack.attacker.name, attack.defender.name, Miss.TOO_SLOW))
    return attack.too_slow


def goes_astray(referee: StageReferee, attack: Attack) -> bool:
    """For attacks that roll no d20: hindrance is a d10 that must beat its steps."""
    if is_too_slow(referee, attack):
        return True
    attacker, steps = attack.attacker.name, total(attack.hindrance)
    if steps <= 0 or referee.passes(D10, steps + 1, Purpose.HINDRANCE, attacker):
        return False
    referee.announce(Missed(attacker, attack.defender.name, Miss.HINDERED, attack.hindrance))
    return True


def d20_bonus(attack: Attack) -> Modifiers:
    """What every attack adds to its d20. On the table, extra attackers shift the column instead."""
    numbers = attack.extra_attackers if attack.rules.damage == "dice" else 0
    bonus = named((Cause.SKILL, attack.skill), (Cause.OUTNUMBERED, numbers))
    return bonus + edge_on_d20(attack) + on_d20(attack.hindrance)


def choose_reply(referee: StageReferee, replies: tuple[Attack, ...]) -> Attack:
    """Which of its weapons and motions a figure strikes back with."""
    by_use = {reply.use: reply for reply in replies}
    attacker, defender = replies[0].attacker.name, replies[0].defender.name
    return by_use[referee.ask(Kind.FREE_MOTION, attacker, tuple(by_use), defender)]
