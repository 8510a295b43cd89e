"""What a piece of text in a saved value names. Saves are checked by these types.

A field of an event or an option that holds text has one of them, and never a bare `str`.
"""

from enum import Enum
from typing import Annotated


class Names(Enum):
    FIGURE = "figure"
    SIDE = "side"
    TEAM = "team"
    ZONE = "zone"
    WEAPON = "weapon"
    SPELL = "spell"
    TRAIT = "trait"
    PRIZE = "prize"
    GUARD = "weapon or shield"
    NOTHING = "text"


FigureId = Annotated[str, Names.FIGURE]  # a figure's name, which is unique in its battle
SideName = Annotated[str, Names.SIDE]
TeamName = Annotated[str, Names.TEAM]
ZoneName = Annotated[str, Names.ZONE]
WeaponName = Annotated[str, Names.WEAPON]
SpellName = Annotated[str, Names.SPELL]
TraitName = Annotated[str, Names.TRAIT]
PrizeName = Annotated[str, Names.PRIZE]
GuardName = Annotated[str, Names.GUARD]  # a weapon's name, or "shield"
FreeText = Annotated[str, Names.NOTHING]
