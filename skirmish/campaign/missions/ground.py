"""What a mission needs of a map, and finding room on it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from math import dist
from typing import Any, Protocol, Self

from skirmish.board import Board, Cell, Size
from skirmish.errors import SkirmishError
from skirmish.files.scenario import Document
from skirmish.files.scenario.regions import Regions
from skirmish.model.character import Character


class Battleground(Protocol):
    """A map with the six sites that missions use, such as a generated field."""

    @property
    def name(self) -> str: ...

    @property
    def board(self) -> Board: ...

    @property
    def feature(self) -> str:
        """What stands at the `key` site, as a noun with no article."""

    @property
    def zones(self) -> Mapping[str, Collection[Cell]]:
        """The cells of `home`, `far`, `key`, `flank`, `exit` and `stash`."""

    def opened_for(self, figures: Iterable[Character]) -> Self:
        """With ways wide enough for these figures, if it can be given them."""

    def document(self, data: Mapping[str, Any]) -> Document:
        """The scenario that has this data, on this map."""


class Survey:
    """Distances on a board, counted in steps with its doors open."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.regions = Regions(board.with_doors_open)

    def outwards(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        """These cells and then all that can be walked to, the nearest first."""
        return chain.from_iterable(self.regions.rings(self.walkable(cells)))

    def within(self, cells: Iterable[Cell], steps: int) -> set[Cell]:
        return set(chain(*islice(self.regions.rings(self.walkable(cells)), steps + 1)))

    def steps_from(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        rings = self.regions.rings(self.walkable(cells))
        return {cell: steps for steps, ring in enumerate(rings) for cell in ring}

    def walkable(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if self.regions.region(cell)]

    def grown(self, cells: Iterable[Cell], least: int) -> list[Cell]:
        """With as many rings around them as it takes to have so many cells."""
        area: list[Cell] = []
        for ring in self.regions.rings(self.walkable(cells)):
            area += ring
            if len(area) >= least:
                break
        return area

    def room(
        self, base: Size, near: Sequence[Cell], taken: set[Cell], shunned: Collection[Cell] = ()
    ) -> Cell:
        """The first place from `near` outwards that is not `taken`, which its base is added to.

        If it can, it keeps off `shunned` cells, out of water, and out of corners that it could
        not leave.
        """
        _, open_ground = self.regions.largest(base)
        roaming = open_ground and self.regions.region(open_ground, base)
        fallback = None
        for at in chain(self.outwards(near), self.regions.places(base, near[0])):
            cells = self.board.grid.footprint(at, base)
            if self.board.cost(at, base) is None or not taken.isdisjoint(cells):
                continue
            fallback = fallback or at
            free = base in (Size.SMALL, Size.MEDIUM) or self.regions.region(at, base) == roaming
            if free and not any(c in shunned or self.board.terrain(c).unstable for c in cells):
                break
        else:
            if fallback is None:
                raise SkirmishError(
                    f"there is no room on the board for a {base} base. Field fewer or smaller "
                    "figures, or choose another map."
                )
            at = fallback
        taken.update(self.board.grid.footprint(at, base))
        return at


def from_the_middle(cells: Collection[Cell]) -> list[Cell]:
    centre = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
    return sorted(sorted(cells), key=partial(dist, centre))
