"""Distances on a small, flat board, which one bitboard holds. Other boards need `fields`."""

from bisect import bisect_left
from collections import deque
from threading import Lock

from skirmish.board import Cell
from skirmish.board.bitboard import Bitboard, Bits

FAR = 65_000  # the distance when there is no way, or none short enough to matter
DEAREST = 9  # one cell is always affordable, so no cell costs more than about a move


class Flood:
    """It spreads from its goal only as far as it has been asked about, a whole ring at a time."""

    def __init__(self, bitboard: Bitboard, goal: Bits) -> None:
        self._bitboard, self._edge = bitboard, goal & bitboard.fits
        self._unseen = bitboard.fits ^ self._edge
        self._within = [self._edge]  # by distance: the places that are no farther
        self._coming = deque([0] * DEAREST)  # places already seen, by how much farther they are
        self._growing = Lock()  # a hint can be asked for while a bot thinks

    def distance(self, at: Cell) -> int:
        """The move cost from there to the goal."""
        bit, within = self._bitboard.bit[at], self._within
        if not bit & within[-1]:
            self._spread_to(bit & self._bitboard.fits)
            if not bit & within[-1]:
                return FAR
        return bisect_left(within, 1, key=bit.__and__)

    def _spread_to(self, bit: Bits) -> None:
        bitboard, within, coming = self._bitboard, self._within, self._coming
        with self._growing:
            while bit and not bit & within[-1] and (self._edge or any(coming)):
                new = bitboard.beside(self._edge) & self._unseen
                self._unseen ^= new
                for price, ground in bitboard.prices:
                    coming[min(price, DEAREST) - 1] |= new & ground
                self._edge = coming.popleft()
                coming.append(0)
                within.append(within[-1] | self._edge)
