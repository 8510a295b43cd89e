"""Where figures stand when a scenario does not say. The same scenario always deploys alike."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from heapq import nsmallest
from itertools import chain, islice, zip_longest
from math import dist

from skirmish.board import Board, Cell, Size
from skirmish.board.bases import SIZE_STEP
from skirmish.files.scenario.battlefield import Battlefield, off_board
from skirmish.files.scenario.camps import StartingGround
from skirmish.files.scenario.figures import PendingFigure
from skirmish.files.scenario.regions import Regions
from skirmish.files.typed.spelling import fold, quoted

# If sides started farther apart, the round limit would come before the fight.
MAX_STEPS_APART = 60
# Sides deploy where their biggest base can walk, if that is at least this share of the ground.
LEAST_SHARE = 1 / 4
# They deploy with no shut door between them, if that leaves more than this share of the ground.
ROOM_SHARE = 1 / 2
TO_FIRM_GROUND = 3  # how many steps from its home a side looks for stable ground
LONGEST_SEARCH = 40_000  # places around a home: twice what the most and biggest figures cover


class Deployment:
    """Sets each figure's `at`. It stays None for a figure that there is no room for.

    A side's "home" is the list of cells that its figures gather around.
    """

    def __init__(self, field: Battlefield) -> None:
        self._field = field
        self._board: Board = field.board
        self._regions, self._rooms = field.regions, field.rooms
        self._ground: StartingGround | None = None
        self._taken: dict[Cell, str] = {}
        self._searches: dict[tuple[object, Size], Iterator[Cell]] = {}

    def deploy(self, sides: Mapping[str, Sequence[PendingFigure]]) -> None:
        waiting = {side: self._place_as_written(figures) for side, figures in sides.items()}
        for figure in chain(*waiting.values()):
            if figure.near and self._board.contains(figure.near):
                self._place_near(figure, figure.near, [figure.near])
        homes = {side: self._use_marked_ground(side, waiting[side]) for side in sides}
        for side, figures in sides.items():
            homes[side] = homes[side] or [r.at for r in figures if r.standing and r.at]
        queues = [_unplaced(figures) for figures in waiting.values()]
        if not any(queues):
            return
        homeless = {side for side in homes if not homes[side]}
        if len(homeless) == len(homes) or self._starts_on_sound_ground(homes):
            self._ground = self._field.starting_ground
        if homeless and self._ground:
            self._field.inferred += self._ground.inferred
        self._find_homes(homes, {figure.character.base for figure in chain(*queues)})
        # Sides take turns, so that a cramped board is shared.
        in_turn = [figure for rank in zip_longest(*queues) for figure in rank if figure]
        for figure in _biggest_first(in_turn):
            side = figure.side
            if side in homeless and self._ground:
                self._place(figure, ("sound", side), self._sound_near(homes[side], self._ground))
            if side in homeless and figure.at is None:
                self._place(figure, ("firm", side), self._firm_ground_near(homes[side]))
            if figure.at is None:
                self._place_near(figure, side, homes[side])

    def _place_as_written(self, figures: Sequence[PendingFigure]) -> list[PendingFigure]:
        """Places the figures that have an `at`, and returns the others."""
        waiting = [figure for figure in figures if figure.at is None]
        for figure in figures:
            if figure.at is not None:
                if fault := self._fault(figure.at, figure.character.base):
                    (figure.place / "at").error(
                        f"{figure.character.name} cannot stand here: {fault}"
                    )
                else:
                    self._put(figure, figure.at)
        return waiting

    def _fault(self, at: Cell, size: Size) -> str | None:
        if not self._board.contains(at):
            return off_board(at, self._board)
        for cell in self._board.grid.footprint(at, size):
            terrain = self._board.terrain(cell)
            where = quoted(cell) if cell == at else f"its {size} base covers {quoted(cell)}, which"
            if not self._board.contains(cell):
                return f"{where} is off the board. Move it inward."
            if terrain.cost is None:
                return f"{where} is {terrain.name}. Move it to ground that it can stand on."
            if cell in self._taken:
                return f"{where} overlaps {self._taken[cell]}. Move one of them."
        if self._board.cost(at, size) is None:
            return f"its {size} base lies across a cliff. Move it to one side."
        return None

    def _is_free(self, at: Cell, size: Size) -> bool:
        cells = self._board.grid.footprint(at, size)
        return self._taken.keys().isdisjoint(cells) and self._board.cost(at, size) is not None

    def _put(self, figure: PendingFigure, at: Cell) -> None:
        figure.at, figure.standing = at, True
        for cell in self._board.grid.footprint(at, figure.character.base):
            self._taken[cell] = figure.character.name

    def _use_marked_ground(self, side: str, figures: list[PendingFigure]) -> list[Cell]:
        """Fills a side's spawns, then its zones. Returns the cells for the rest to stand near."""
        name = fold(side)
        spawns = [spawn.cell for spawn in self._field.spawns if fold(spawn.side or "") == name]
        zones = (zone for owner, zone in self._field.deployment_zones if fold(owner) == name)
        camp = dict.fromkeys(chain(*zones))
        spawns = [cell for cell in spawns if self._board.contains(cell)]
        inmost = _from_the_middle(list(camp))
        for figure in _unplaced(figures):
            self._place(figure, ("spawns", side), iter(spawns))
        for figure in _biggest_first(_unplaced(figures)):
            inside = self._wholly_within(camp, inmost, figure.character.base)
            self._place(figure, ("zones", side), inside)
        return [cell for cell in spawns + inmost if self._board.terrain(cell).cost is not None]

    def _wholly_within(
        self, zone: Container[Cell], places: list[Cell], size: Size
    ) -> Iterator[Cell]:
        for at in places:
            if all(cell in zone for cell in self._board.grid.footprint(at, size)):
                yield at

    def _starts_on_sound_ground(self, homes: dict[str, list[Cell]]) -> bool:
        """Whether the sides that have a home can walk to the ground that was guessed to be best."""
        ground = None if all(homes.values()) else self._field.starting_ground
        middle = ground and ground.middle()
        placed = {self._regions.region(cell) for cell in chain(*homes.values())}
        return bool(middle and self._regions.region(middle) in placed)

    def _sound_near(self, home: list[Cell], ground: StartingGround) -> Iterator[Cell]:
        """On another game's map: plain floor close by, and then dry ground at any distance."""
        near = chain.from_iterable(islice(self._rooms.rings(home), TO_FIRM_GROUND + 1))
        yield from (cell for cell in near if ground.plain[cell[::-1]])
        around = islice(chain.from_iterable(self._regions.rings(home)), LONGEST_SEARCH)
        yield from (cell for cell in around if ground.dry[cell[::-1]])

    def _firm_ground_near(self, home: list[Cell]) -> Iterator[Cell]:
        """The stable cells near a home. The spot farthest from the enemy is often in a river."""
        near = chain.from_iterable(islice(self._rooms.rings(home), TO_FIRM_GROUND + 1))
        return (cell for cell in near if not self._board.terrain(cell).unstable)

    def _place_near(self, figure: PendingFigure, group: object, home: list[Cell]) -> None:
        """Only those that find no room on this side of the doors go beyond them."""
        rings = chain(self._rooms.rings(home), self._regions.rings(home))
        around = islice(chain.from_iterable(rings), LONGEST_SEARCH)
        anywhere = self._regions.places(figure.character.base, home[0] if home else (0, 0))
        self._place(figure, group, chain(around, anywhere))

    def _place(self, figure: PendingFigure, group: object, places: Iterator[Cell]) -> None:
        """Puts the figure on the first free cell of `places`.

        Figures of one group and size share one search, since a cell that was taken stays taken.
        """
        size = figure.character.base
        for at in self._searches.setdefault((group, size), places):
            if self._is_free(at, size):
                self._put(figure, at)
                return

    def _find_homes(self, homes: dict[str, list[Cell]], sizes: set[Size]) -> None:
        """Gives each side without a home the place farthest from all the others'."""
        if all(homes.values()):
            return
        size = self._walking_size(sizes)
        for side in homes:
            if homes[side]:
                continue
            others = list(chain(*homes.values()))
            if others:
                ways = self._ways_from(others)
                roomy = any(ways.region(cell, size) for cell in others)
                aside = sum(map(bool, homes.values())) > 1
                walker = size if roomy else Size.MEDIUM
                homes[side] = [self._farthest(ways, others, walker, MAX_STEPS_APART, aside)]
            elif self._ground and (middle := self._ground.middle()):
                walker = size if self._regions.region(middle, size) else Size.MEDIUM
                homes[side] = [
                    self._farthest(self._regions, [middle], walker, MAX_STEPS_APART // 2)
                ]
            elif middle := self._regions.largest(size)[1]:
                hall = self._rooms.largest(size)[1]
                if hall and self._ways_from([hall]) is self._rooms:
                    middle = hall
                ways = self._ways_from([middle])
                homes[side] = [self._farthest(ways, [middle], size, MAX_STEPS_APART // 2)]

    def _ways_from(self, starts: list[Cell]) -> Regions:
        """The rooms alone if they hold most of the ground, so that nobody starts in a closet."""
        rooms, regions = self._rooms, self._regions
        if rooms is regions or rooms.area(starts) > regions.area(starts) * ROOM_SHARE:
            return rooms
        return regions

    def _walking_size(self, sizes: set[Size]) -> Size:
        for size in (Size.HUGE, Size.LARGE):
            if size in sizes:
                least = self._regions.largest()[0] * LEAST_SHARE
                if self._regions.largest(size)[0] >= least:
                    return size
        return Size.MEDIUM

    def _farthest(
        self, ways: Regions, starts: list[Cell], size: Size, steps: int, aside: bool = False
    ) -> Cell:
        """The cell that is the longest walk from `starts`, up to `steps`.

        Ties go to the cell nearest their middle, which is directly opposite. For a third side that
        would lie between the other two, so `aside` picks the farthest from the middle instead.
        """
        rings = list(islice(ways.rings(starts, size), steps + 1))
        clear = ([at for at in ring if not self._board.terrain(at).door] for ring in rings[::-1])
        last = (self._ground and self._ground.far_end(rings)) or next(filter(None, clear), starts)
        middle = _middle(starts)
        return (max if aside else min)(last, key=lambda cell: (dist(cell, middle), cell))


def _unplaced(figures: Sequence[PendingFigure]) -> list[PendingFigure]:
    return [figure for figure in figures if figure.at is None]


def _biggest_first(figures: list[PendingFigure]) -> list[PendingFigure]:
    """Sorts big bases first, so that they find room. Small and medium ones rank equally."""
    return sorted(figures, key=lambda figure: -max(0, SIZE_STEP[figure.character.base]))


def _middle(cells: list[Cell]) -> tuple[float, float]:
    return (sum(cell[0] for cell in cells) / len(cells), sum(c[1] for c in cells) / len(cells))


def _from_the_middle(cells: list[Cell]) -> list[Cell]:
    if not cells:
        return []
    middle = _middle(cells)
    return nsmallest(LONGEST_SEARCH, cells, key=partial(dist, middle))
