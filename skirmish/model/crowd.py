"""An index of where figures stand, so that a rule need not look at all of a big battle."""

from typing import Self

from msgspec import Struct

from skirmish.board import Cell
from skirmish.model.references import FigureId

Block = tuple[int, int]

_SIDE = 8  # of a block, in cells
_NOBODY: frozenset[FigureId] = frozenset()


class Crowd(Struct, frozen=True, gc=False):
    """The figures on the board, by the block that holds each one's first cell."""

    numbers: dict[FigureId, int] = {}  # in the order in which they joined the battle
    blocks: dict[Block, frozenset[FigureId]] = {}  # none is empty

    def joined_by(self, places: dict[FigureId, Cell]) -> Self:
        """With these figures, new or returning, at these places."""
        numbers, blocks = self.numbers.copy(), self.blocks.copy()
        for name, at in places.items():
            numbers.setdefault(name, len(numbers))
            block = _block(at)
            blocks[block] = blocks.get(block, _NOBODY) | {name}
        return type(self)(numbers, blocks)

    def moved(self, name: FigureId, start: Cell, end: Cell | None) -> Self:
        """With no `end`, the figure leaves the board."""
        old, new = _block(start), end and _block(end)
        if old == new:
            return self
        blocks = self.blocks.copy()
        if others := blocks.pop(old) - {name}:
            blocks[old] = others
        if new:
            blocks[new] = blocks.get(new, _NOBODY) | {name}
        return type(self)(self.numbers, blocks)

    def around(self, cell: Cell, span: int) -> list[FigureId]:
        """All within so many columns and rows of a cell, and some beyond, in order of joining."""
        (column, row), blocks = cell, self.blocks
        columns = range((column - span) // _SIDE, (column + span) // _SIDE + 1)
        rows = range((row - span) // _SIDE, (row + span) // _SIDE + 1)
        names: list[FigureId] = []
        for across in columns:
            for down in rows:
                names += blocks.get((across, down), _NOBODY)
        return sorted(names, key=self.numbers.__getitem__)


def _block(cell: Cell) -> Block:
    return cell[0] // _SIDE, cell[1] // _SIDE
