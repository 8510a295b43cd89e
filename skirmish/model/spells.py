"""Spells, as data."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.model.effects import Effect
from skirmish.model.references import FreeText


class CastOn(StrEnum):
    ENEMY = "enemy"  # its area takes in friends too, and they resist like anyone else
    FRIEND = "friend"  # or the caster; its area takes in friends alone
    ANYONE = "anyone"


class Spell(Struct, frozen=True, cache_hash=True):
    """It is cast on a figure in sight, and takes in the cells within `area` steps of that one.

    An effect on a figure happens to each one that it takes hold of. Any other happens once, and
    one that needs cells gets the area's.
    """

    name: FreeText = field(name="name")
    meaning: FreeText = field(name="meaning", default="")  # one line for the player
    on: CastOn = field(name="on", default=CastOn.ENEMY)
    range: int = field(name="range", default=1)  # in cells; 1 is contact, and 0 the caster alone
    area: int = field(name="area", default=0)
    effects: tuple[Effect, ...] = field(name="effects", default=())
