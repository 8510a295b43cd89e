"""Where the sides may start on a map that was made for another game, and does not say."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from skirmish.board import Board, Cell, Terrain
from skirmish.files.scenario.regions import Regions

if TYPE_CHECKING:
    from skirmish.files.tiled.clues import MapClues

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]

LEAST_ROOM = 12  # cells. With fewer, a preference is given up
LEAST_SHARE = 1 / 8  # of the ground, likewise
LEAST_STEPS = 10  # between the sides, below which distance comes before better ground
BARE_SHARE = 1 / 4  # of the ground, at least, has no tree or table on its floor
COMMON_FLOORS = 0.7  # the commonest tiles that make up this share of the ground are its floors


class StartingGround:
    """Three masks by row and column, each within the last.

    `dry` is where figures may stand, `plain` is its ordinary floor, and `roomy` is the part of that
    with dry ground all round, where a side has its home.
    """

    def __init__(self, board: Board, regions: Regions, clues: "MapClues") -> None:
        self._board = board
        self.inferred: list[str] = []
        labels = regions.by_cell()
        cells = np.frombuffer(board.cells, np.uint8).reshape(labels.shape)
        firm = np.array([not (each.unstable or each.door) for each in board.terrains])[cells]
        firm = _narrowed(labels > 0, firm, share=0)
        sound = _narrowed(firm, ~clues.doubtful, share=1 / 50)
        ground = self._main_part(labels, sound, clues.actors)
        # Water may lead round a fence, and islets lie out in it.
        land = self._parts(ground)
        areas = np.bincount(land.ravel())
        ground &= areas[land] >= areas[1:].max(initial=0) / 2
        self.dry = _narrowed(ground, ~clues.overhead, share=0)
        least_piled = np.quantile(clues.depths[self.dry], BARE_SHARE) if self.dry.any() else 0
        self.plain = _narrowed(self.dry, clues.depths <= least_piled)
        self.plain = _narrowed(self.plain, _commonest(clues.floors, self.plain))
        self.roomy = _narrowed(self.plain, ~self._beside(~self.dry, off_board=True))
        self.roomy = _narrowed(self.roomy, ~self._beside(~self.plain))
        if (firm & ~sound).any():
            self.inferred.append("Nobody starts on tiles that look like water or empty space.")

    def middle(self) -> Cell | None:
        """The roomy cell that is nearest the board's middle."""
        rows, columns = np.nonzero(self.roomy)
        if not len(rows):
            return None
        across, down = columns - self._board.width // 2, rows - self._board.height // 2
        nearest = (across**2 + down**2).argmin()
        return int(columns[nearest]), int(rows[nearest])

    def far_end(self, rings: list[list[Cell]]) -> list[Cell]:
        """The best ground in the outer rings. A third of the distance may be given up for it."""
        ends = [_last_within(mask, rings) for mask in (self.roomy, self.plain, self.dry)]
        farthest = ends[-1][0]
        least = min(max(farthest * 2 / 3, LEAST_STEPS), farthest)
        return next(cells for steps, cells in ends if steps >= least)

    def _main_part(self, labels: Labels, sound: Mask, actors: tuple[Cell, ...]) -> Mask:
        """Where the other game's characters start, else what a fence rings, else the largest."""
        areas = np.bincount(labels[sound], minlength=int(labels.max()) + 1)
        chosen = largest = int(areas.argmax())
        worthy = np.flatnonzero(areas >= max(LEAST_ROOM, areas[largest] * LEAST_SHARE)).tolist()
        standing = (int(labels[at[::-1]]) for at in actors if self._board.contains(at))
        if peopled := Counter(label for label in standing if label in worthy):
            chosen = max(peopled, key=lambda label: (peopled[label], areas[label]))
            why = "where the map's own characters do"
        elif inner := self._fenced_in(labels, largest, sorted(worthy, key=lambda n: -areas[n])):
            chosen, why = inner, "inside the ring of walls"
        if chosen != largest:
            self.inferred.append(f"The sides start {why}, though there is more ground elsewhere.")
        part: Mask = sound & (labels == chosen)
        return part

    def _fenced_in(self, labels: Labels, outer: int, worthy: list[int]) -> int | None:
        """The outside of a fence runs off the map, and has next to no other walls in it."""
        rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        inner = next((label for label in worthy if label not in rim), None)
        if inner is None or outer not in rim:
            return None
        walls = self._parts(self._beside(labels == 0) | (labels == 0))  # joined at corners too
        fence = np.isin(walls, np.unique(walls[labels == inner])) & (labels == 0)
        met = (labels == 0) & self._beside(labels == outer)
        is_fence = (met & fence).sum() >= met.sum() * 0.8
        return inner if is_fence and (labels[self._beside(fence)] == outer).any() else None

    def _parts(self, mask: Mask) -> Labels:
        """A number for each connected part of the mask, and 0 elsewhere."""
        kinds = (Terrain("wall", cost=None), Terrain("open"))
        board = self._board
        return Regions(
            Board(board.grid, board.width, board.height, kinds, mask.tobytes())
        ).by_cell()

    def _beside(self, mask: Mask, *, off_board: bool = False) -> Mask:
        """The cells that have a neighbour in the mask."""
        grid, (rows, columns) = self._board.grid, mask.shape
        padded, found = np.pad(mask, 2, constant_values=off_board), np.zeros_like(mask)
        for column, row in ((0, 0), (0, 1), (1, 0), (1, 1)):  # staggered cells lie four ways
            for x, y in grid.neighbours((column, row)):
                shifted = padded[
                    y + 2 : rows + y + 2 - row : 2, x + 2 : columns + x + 2 - column : 2
                ]
                found[row::2, column::2] |= shifted
        return found


def _last_within(mask: Mask, rings: list[list[Cell]]) -> tuple[int, list[Cell]]:
    for steps in reversed(range(len(rings))):
        if cells := [cell for cell in rings[steps] if mask[cell[::-1]]]:
            return steps, cells
    return 0, []


def _narrowed(ground: Mask, wanted: Mask, share: float = LEAST_SHARE) -> Mask:
    """The wanted part of the ground, or all of it if that part is too small to fight on."""
    part = ground & wanted
    least = min(LEAST_ROOM, ground.sum() / 2)
    return part if part.sum() >= max(least, ground.sum() * share) else ground


def _commonest(floors: NDArray[np.uint32], ground: Mask) -> Mask:
    gids, counts = np.unique(floors[ground], return_counts=True)
    order = np.argsort(-counts, kind="stable")
    before = np.cumsum(counts[order]) - counts[order]
    return np.isin(floors, gids[order][before < counts.sum() * COMMON_FLOORS])
