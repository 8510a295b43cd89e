"""Terrain that has changed during a battle, and what becomes of the map's own art there."""

from collections.abc import Collection, Mapping
from itertools import product

import numpy as np

from skirmish.board import Board, Cell
from skirmish.board.board import MAX_TERRAINS
from skirmish.draw.ground.patch import Numbers
from skirmish.draw.tiles import look_of

_SEARCH = 6  # how many cells away plain ground is looked for
_NEAREST_FIRST = sorted(
    product(range(-_SEARCH, _SEARCH + 1), repeat=2), key=lambda by: by[0] ** 2 + by[1] ** 2
)


def differences(one: Board, other: Board) -> list[Cell]:
    """The cells whose terrain differs. After an undo, one index may mean two terrains."""
    index = {terrain: number for number, terrain in enumerate(one.terrains)}
    ours = np.array([index[terrain] for terrain in one.terrains])
    theirs = np.array([index.get(terrain, MAX_TERRAINS) for terrain in other.terrains])
    differ = (
        ours[np.frombuffer(one.cells, np.uint8)] != theirs[np.frombuffer(other.cells, np.uint8)]
    )
    rows, columns = np.divmod(np.flatnonzero(differ), one.width)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


class Changes:
    """How to show a `board` with the art that was made for its `opening`.

    `grids` are the art's tile layers, bottom first, less the tiles of what is gone. The game paints
    the `patched` cells over what is left, and the `blank` ones whole, for nothing is left to show.
    """

    def __init__(
        self, opening: Board, board: Board, grids: Mapping[int, Numbers], props: Collection[int]
    ) -> None:
        self._opening, self._own = opening, grids
        self.cells = set() if board is opening else set(differences(opening, board))
        self.grids: Mapping[int, Numbers] = (
            {n: grid.astype(np.uint32) for n, grid in grids.items()} if self.cells else grids
        )
        self.cleared: set[Cell] = set()  # whatever stood on these is gone
        self.patched: set[Cell] = set()
        self.blank: set[Cell] = set()
        for cell in self.cells:
            before, after = opening.terrain(cell), board.terrain(cell)
            was = "door" if before.pictured else look_of(before)
            now = look_of(after)
            if was == now:
                continue
            self.patched.add(cell)
            if now == "mist" and before.cost:
                continue
            self.cleared.add(cell)
            for number in grids if now == "void" else props:
                self.grids[number][cell[::-1]] = 0
            if was != "open" and now != "void":
                self._uncover(cell, props)

    def _uncover(self, cell: Cell, props: Collection[int]) -> None:
        """Leaves the floor that lay under a wall or a river, or else borrows the nearest."""
        plain = self._plain_ground_near(cell)
        own = [number for number, grid in self._own.items() if grid[cell[::-1]]]
        floors = [n for n, grid in self._own.items() if plain and grid[plain[::-1]]]
        floors = [number for number in floors if number not in props]
        kept = [number for number in own[:-1] if number in floors]
        for number in set(own) - set(kept):
            self.grids[number][cell[::-1]] = 0
        if kept:
            return
        if plain and floors:
            self.grids[floors[0]][cell[::-1]] = self._own[floors[0]][plain[::-1]]
        else:
            self.blank.add(cell)

    def _plain_ground_near(self, cell: Cell) -> Cell | None:
        for across, down in _NEAREST_FIRST if self._own else ():
            terrain = self._opening.terrain(at := (cell[0] + across, cell[1] + down))
            if look_of(terrain) == "open" and not terrain.door:
                return at
        return None
