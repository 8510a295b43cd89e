"""An index of where figures stand, so that a rule need not look at them all."""

from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate
from operator import xor
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from skirmish.board import Board, Cell
from skirmish.board.stencils import OVERHANG
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId

Group = int  # a set of figures, with a bit for each in the order of `Crowd.names`


class Crowd(Struct, frozen=True, gc=False):
    """The figures on the board, each by its first cell.

    `left_of[column]` and `above[row]` are running totals, so any rectangle takes four look-ups.
    """

    names: tuple[FigureId, ...] = ()
    bits: dict[FigureId, Group] = {}
    left_of: tuple[Group, ...] = (0,)
    above: tuple[Group, ...] = (0,)
    teams: dict[str, Group] = {}
    big: Group = 0  # those on more than one cell

    @classmethod
    def of(cls, figures: Collection[Figure], board: Board) -> Self:
        bits = {figure.name: 1 << number for number, figure in enumerate(figures)}
        columns, rows, big = [0] * board.width, [0] * board.height, 0
        teams = {figure.team: 0 for figure in figures}
        for figure, bit in zip(figures, bits.values(), strict=True):
            teams[figure.team] |= bit
            if figure.fate is None:
                big |= bit * (len(figure.cells) > 1)
                columns[figure.at[0]] |= bit
                rows[figure.at[1]] |= bit
        left_of, above = (tuple(accumulate(each, xor, initial=0)) for each in (columns, rows))
        return cls(tuple(bits), bits, left_of, above, teams, big)

    def moved(self, name: FigureId, start: Cell, end: Cell) -> Self:
        bit = self.bits[name]
        left_of = _carried(self.left_of, bit, start[0], end[0])
        return replace(self, left_of=left_of, above=_carried(self.above, bit, start[1], end[1]))

    def without(self, name: FigureId, at: Cell) -> Self:
        past_the_end = len(self.left_of) - 1, len(self.above) - 1
        return replace(self.moved(name, at, past_the_end), big=self.big & ~self.bits[name])

    def within(self, cell: Cell, span: int) -> Group:
        """Those within so many columns and rows of a cell."""
        column, row = cell
        across = self.left_of[column - span if column > span else 0 : column + span + 2]
        down = self.above[row - span if row > span else 0 : row + span + 2]
        return (across[0] ^ across[-1]) & (down[0] ^ down[-1]) if across and down else 0

    def reaching(self, cell: Cell, span: int, spread: int) -> Group:
        """Those with any cell within that, and perhaps other big ones. `spread` is the grid's."""
        near = self.within(cell, span + OVERHANG * spread)
        return near & self.big | self.within(cell, span) if near & ~self.big else near


@lru_cache(maxsize=2048)
def numbers_in(group: Group) -> list[int]:
    """Each member's index in `Crowd.names`, in order. Callers share the list."""
    numbers = []
    while group:
        numbers.append(last := group.bit_length() - 1)
        group ^= 1 << last
    return numbers[::-1]


def _carried(totals: tuple[Group, ...], bit: Group, start: int, end: int) -> tuple[Group, ...]:
    """The running totals once a figure has gone from one column or row to another."""
    if start == end:
        return totals
    changed = list(totals)
    between = slice(start + 1, end + 1) if start < end else slice(end + 1, start + 1)
    changed[between] = map(bit.__xor__, totals[between])
    return tuple(changed)
