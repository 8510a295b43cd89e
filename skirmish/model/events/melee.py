"""Blows, up to the moment when they land."""

from enum import StrEnum
from typing import Self

from msgspec import field
from msgspec.structs import replace

from skirmish.board import Band
from skirmish.model.body import Part, Zone
from skirmish.model.events.base import Event, Opening, Public
from skirmish.model.modifiers import Modifiers
from skirmish.model.options import CombatEffect, Defence
from skirmish.model.references import FigureId, GuardName, WeaponName
from skirmish.model.state import State
from skirmish.model.weapons import Motion


class Occasion(StrEnum):
    STRIKE = "strike"
    COUNTER = "counter"
    FREE = "free"
    RIPOSTE = "riposte"
    SELF = "self"


class Struck(Opening, frozen=True, tag="struck"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    weapon: WeaponName = field(name="weapon")
    motion: Motion = field(name="motion")
    band: Band | None = field(name="band")
    occasion: Occasion = field(name="occasion")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.attacker, self.defender


class Miss(StrEnum):
    TOO_SLOW = "too-slow"  # a negative score
    HINDERED = "hindered"
    WIDE = "wide"  # the attack roll fell short
    RESISTED = "resisted"  # a spell's did


class Missed(Public, frozen=True, tag="missed"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    why: Miss = field(name="why")
    hindrance: Modifiers = field(name="hindrance", default=())


class Aimed(Event, frozen=True, tag="aimed"):
    attacker: FigureId = field(name="attacker")
    zone: Zone | None = field(name="zone")  # None in a view that may not see it
    face_down: bool = field(name="face_down")

    def seen_by(self, side: str | None, state: State) -> Self:
        hidden = self.face_down and not state.is_on(side, self.attacker)
        return replace(self, zone=None) if hidden else self


class Called(Public, frozen=True, tag="called"):
    attacker: FigureId = field(name="attacker")
    part: Part = field(name="part")


class Defended(Public, frozen=True, tag="defended"):
    defender: FigureId = field(name="defender")
    attacker: FigureId = field(name="attacker")
    defence: Defence = field(name="defence")


class AimShown(Public, frozen=True, tag="aim-shown"):
    """Face-down cards are turned over, once the defence is chosen."""

    attacker: FigureId = field(name="attacker")
    zone: Zone = field(name="zone")

    @property
    def reveals(self) -> FigureId:
        return self.attacker


class Nudged(Public, frozen=True, tag="nudged"):
    figure: FigureId = field(name="figure")
    face: int = field(name="face")
    to: int = field(name="to")


class Blocked(Public, frozen=True, tag="blocked"):
    """Blocked or parried."""

    defender: FigureId = field(name="defender")
    attacker: FigureId = field(name="attacker")
    part: Part = field(name="part")
    using: GuardName = field(name="using")


class Dodged(Public, frozen=True, tag="dodged"):
    """The figure tried to dodge. Under opposed melee the blow may land all the same."""

    defender: FigureId = field(name="defender")
    attacker: FigureId = field(name="attacker")


class Opposed(Public, frozen=True, tag="opposed"):
    """The blow lands when the margin is above 0. An ignored blow has no `opposing` modifiers."""

    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")
    margin: int = field(name="margin")
    earned: int = field(
        name="earned"
    )  # how many combat effects, for whichever of the two rolled higher


class AttackRolled(Public, frozen=True, tag="attack-rolled"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")  # what raises the total needed
    needs: int = field(name="needs")  # that total


class EffectPicked(Public, frozen=True, tag="effect-picked"):
    figure: FigureId = field(name="figure")
    foe: FigureId = field(name="foe")
    effect: CombatEffect = field(name="effect")


class Landed(Public, frozen=True, tag="landed"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    part: Part = field(name="part")
    glancing: bool = field(name="glancing", default=False)
    feint: bool = field(name="feint", default=False)
