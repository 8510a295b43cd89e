"""Traits: the lasting rules that a figure brings with it, as data."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.model.effects import Effect
from skirmish.model.references import FreeText


class Power(StrEnum):
    """An exception to a rule, which no number or effect could state."""

    NO_BLEEDING = "no-bleeding"
    NO_POISON = "no-poison"
    NO_FATIGUE = "no-fatigue"
    NO_MORALE = "no-morale"
    LEADS = "leads"
    FRIGHTENS = "frightens"
    DODGE_KEEPS_ATTACK = "dodge-keeps-attack"
    SURE_FOOTING = "sure-footing"  # unstable ground does not hinder it, and nobody trips it
    SEES_IN_THE_DARK = "sees-in-the-dark"
    SHOOTS_ON_THE_MOVE = "shoots-on-the-move"


class Circumstance(StrEnum):
    """What a trait's `when` and `unless` may name, besides a status."""

    HURT = "hurt"
    BLEEDING = "bleeding"
    PRONE = "prone"
    SHAKEN = "shaken"
    MOVED = "moved"  # in this round
    IN_LINE = "in-line"  # in contact with a friend that has the same trait, each with a shield


class FigureTrait(Struct, frozen=True, cache_hash=True):
    """Its numbers and `each_round` are like a status's, and count only `when` and `unless` allow.

    Its `powers` always count.
    """

    name: FreeText = field(name="name")
    meaning: FreeText = field(name="meaning", default="")  # one line for the player
    powers: tuple[Power, ...] = field(name="powers", default=())
    when: FreeText = field(name="when", default="")
    unless: FreeText = field(name="unless", default="")
    hindrance: int = field(name="hindrance", default=0)
    dealt: int = field(name="dealt", default=0)
    taken: int = field(name="taken", default=0)
    morale: int = field(name="morale", default=0)  # on its tests
    each_round: tuple[Effect, ...] = field(name="each_round", default=())
