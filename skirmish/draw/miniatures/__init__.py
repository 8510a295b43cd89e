"""Painted miniatures for any figure, at any size. Pictures are shared: copy one to change it.

`weapons` is the scenario's. With it, a weapon that has no picture of its own looks like the
stock weapon that it most resembles; without it, like a sword.
"""

from collections import OrderedDict
from collections.abc import Mapping
from types import MappingProxyType

import pygame

from skirmish.draw.miniatures.arms import weapon_part
from skirmish.draw.miniatures.casting import bust, cast, lying
from skirmish.draw.miniatures.looks import LOOKS
from skirmish.draw.miniatures.outfit import Outfit, outfit_of
from skirmish.draw.palette import Colour
from skirmish.model.character import Character
from skirmish.model.figure import Figure
from skirmish.model.weapons import ShieldSize, Weapon

__all__ = ["LOOKS", "dropped", "miniature", "portrait"]

_STOCK: Mapping[str, Weapon] = MappingProxyType({})
_FACING_STEP = 15
_MASTERS = (96, 192)  # cell sizes that are cast; smaller ones are shrunk from the next of these
_MOST_PIXELS = 12_000_000  # 48 MB; a count of pictures would not bound a zoomed-in army

_Order = tuple[Outfit, int, Colour, int, float, bool]


class _Cabinet:
    """Keeps the miniatures that were used last, up to a total area."""

    def __init__(self) -> None:
        self._kept: OrderedDict[_Order, pygame.Surface] = OrderedDict()
        self._pixels = 0

    def fetch(self, order: _Order) -> pygame.Surface:
        if order in self._kept:
            self._kept.move_to_end(order)
            return self._kept[order]
        made = self._kept[order] = self._make(order)
        self._pixels += made.width * made.height
        while self._pixels > _MOST_PIXELS and len(self._kept) > 1:
            _, oldest = self._kept.popitem(last=False)
            self._pixels -= oldest.width * oldest.height
        return made

    def _make(self, order: _Order) -> pygame.Surface:
        """Shrinking is far quicker than casting, which matters while the board zooms."""
        outfit, side, colour, cell, facing, hexes = order
        master = next((size for size in _MASTERS if size >= cell), cell)
        if master == cell:
            return cast(*order)
        large = self.fetch((outfit, side, colour, master, facing, hexes))
        size = [2 * max(round(length * cell / master / 2), 1) for length in large.size]
        return pygame.transform.smoothscale(large, size)


_CABINET = _Cabinet()


def miniature(
    figure: Figure | Character,
    side: int,
    colour: Colour,
    cell: int,
    facing: float = 0,
    *,
    hexes: bool = False,
    weapons: Mapping[str, Weapon] = _STOCK,
) -> pygame.Surface:
    """A figure on its base, to be centred on its cells. It overlaps the row above them.

    `side` picks the base's shape, `cell` is the pixels between neighbouring cells, and `facing`
    is in degrees clockwise from east.
    """
    facing = round(facing / _FACING_STEP) * _FACING_STEP % 360
    return _CABINET.fetch((outfit_of(figure, weapons), side, colour, max(cell, 1), facing, hexes))


def portrait(
    figure: Figure | Character, colour: Colour, size: int, *, weapons: Mapping[str, Weapon] = _STOCK
) -> pygame.Surface:
    """A square bust, for panels."""
    return bust(outfit_of(figure, weapons)._replace(mount=None, prone=False), colour, size)


def dropped(name: str, cell: int, *, weapons: Mapping[str, Weapon] = _STOCK) -> pygame.Surface:
    """A weapon, or a shield named by its size, lying on the ground. It fits in a cell."""
    is_shield = name in list(ShieldSize)
    return lying(f"shield-{name}" if is_shield else weapon_part(name, weapons), cell)
