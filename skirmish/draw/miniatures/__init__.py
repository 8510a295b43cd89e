"""Painted miniatures for any figure, at any size. Pictures are shared: copy one to change it.

`weapons` is the scenario's. With it, a weapon that has no picture of its own looks like the
stock weapon that it most resembles; without it, like a sword.
"""

from collections.abc import Mapping
from types import MappingProxyType

import pygame

from skirmish.draw.geometry import CellShape
from skirmish.draw.miniatures.arms import weapon_part
from skirmish.draw.miniatures.casting import (
    bust,
    casket,
    cast,
    cast_fallen,
    flying,
    lying,
    weapon_tip,
)
from skirmish.draw.miniatures.looks import LOOKS
from skirmish.draw.miniatures.outfit import Outfit, outfit_of
from skirmish.draw.palette import Colour
from skirmish.draw.shelf import shelved
from skirmish.model.character import Character
from skirmish.model.figure import Figure
from skirmish.model.weapons import ShieldSize, Weapon

__all__ = [
    "LOOKS",
    "casket",
    "dropped",
    "fallen",
    "in_flight",
    "miniature",
    "nearest_facing",
    "portrait",
    "reach_of",
    "weapon_part",
]

_STOCK: Mapping[str, Weapon] = MappingProxyType({})
_FACING_STEP, _TURN_STEP = 15, 5
_MASTERS = (96, 192)  # cell sizes that are cast; smaller ones are shrunk from the next of these
_CABINET_BYTES = 16 * 2**20


@shelved(_CABINET_BYTES)
def _from_the_cabinet(
    outfit: Outfit, side: int | None, colour: Colour, cell: int, facing: float, shape: CellShape
) -> pygame.Surface:
    """The fallen have no `side`. Shrinking is far quicker than casting, which matters in a zoom."""
    master = next((size for size in _MASTERS if size >= cell), cell)
    if master == cell:
        if side is None:
            return cast_fallen(outfit, colour, cell)
        return cast(outfit, side, colour, cell, facing, shape)
    large = _from_the_cabinet(outfit, side, colour, master, facing, shape)
    size = [2 * max(round(length * cell / master / 2), 1) for length in large.size]
    return pygame.transform.smoothscale(large, size)


def miniature(
    figure: Figure | Character,
    side: int,
    colour: Colour,
    cell: int,
    facing: float = 0,
    *,
    shape: CellShape = "square",
    weapons: Mapping[str, Weapon] = _STOCK,
    striking: bool = False,
) -> pygame.Surface:
    """A figure on its base, to be centred on its cells. Its weapon may reach beyond them.

    `side` picks the base's shape, `cell` is the pixels between neighbouring cells, and `facing`
    is in degrees clockwise from east. One that is `striking` holds its weapon out that way.
    """
    outfit = outfit_of(figure, weapons)._replace(striking=striking)
    return _from_the_cabinet(outfit, side, colour, max(cell, 1), nearest_facing(facing), shape)


def nearest_facing(facing: float) -> int:
    """Of those in which miniatures are made."""
    return round(facing / _FACING_STEP) * _FACING_STEP % 360


def fallen(figure: Figure, colour: Colour, cell: int) -> pygame.Surface:
    """A figure that is out, lying with empty hands. A rider lies without its horse."""
    bare = outfit_of(figure.character, _STOCK)._replace(mount=None, weapon="", shield="")
    bare = bare._replace(stowed=(), leads=False, casts=False, spells_left=False)
    return _from_the_cabinet(bare, None, colour, max(cell, 1), 0, "square")


def reach_of(figure: Figure, weapons: Mapping[str, Weapon] = _STOCK) -> float:
    """In cells, from its middle to the tip of the weapon that its miniature holds."""
    return weapon_tip(outfit_of(figure, weapons))


def portrait(
    figure: Figure | Character, colour: Colour, size: int, *, weapons: Mapping[str, Weapon] = _STOCK
) -> pygame.Surface:
    """A square bust, for panels."""
    outfit = outfit_of(figure, weapons)._replace(mount=None, prone=False, laden=False)
    return bust(outfit, colour, size)


def in_flight(part: str, turn: float, cell: int, *, thrown: bool) -> pygame.Surface:
    """The weapon with this `weapon_part`, or what it shoots, turned clockwise from east."""
    return flying(part, round(turn / _TURN_STEP) * _TURN_STEP % 360, cell, thrown)


def dropped(name: str, cell: int, *, weapons: Mapping[str, Weapon] = _STOCK) -> pygame.Surface:
    """A weapon, or a shield named by its size, lying on the ground. It fits in a cell."""
    is_shield = name in list(ShieldSize)
    return lying(f"shield-{name}" if is_shield else weapon_part(name, weapons), cell)
