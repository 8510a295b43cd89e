"""The places on a generated map that missions are built around."""

from collections.abc import Iterable, Sequence

from skirmish.board import Board, Cell, Size
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import MARKS
from skirmish.campaign.fields.sketch import Sketch
from skirmish.files.scenario.regions import Regions

Zones = dict[str, tuple[Cell, ...]]

LEAST_CELLS = {"home": 16, "far": 16, "key": 5, "flank": 6, "exit": 2, "stash": 3}
DEPLOYMENT_CELLS = 18
DEPLOYMENT_DEPTH = 4  # columns
EXIT_CELLS = 5
STASH_CELLS = 4
STASH_SPREAD = 3  # the fewest steps between two of them


def chosen_zones(sketch: Sketch, key: Cell, luck: Luck) -> Zones:
    """All but the stash, each with its most central cell first. One with no room is empty."""
    ground = _open_ground(sketch)
    last, bottom = sketch.width - 1, sketch.height - 1
    home_row, far_row = luck.between(4, bottom - 4), luck.between(4, bottom - 4)
    west = [cell for cell in ground if 0 < cell[0] <= DEPLOYMENT_DEPTH]
    east = [cell for cell in ground if 0 < last - cell[0] <= DEPLOYMENT_DEPTH]
    behind = [cell for cell in ground if cell[0] == last]
    return {
        "home": _nearest(west, (3, home_row), DEPLOYMENT_CELLS),
        "far": _nearest(east, (last - 3, far_row), DEPLOYMENT_CELLS),
        "key": _key(sketch, key),
        "flank": _flank(sketch, ground, luck),
        "exit": _nearest(behind, (last, far_row), EXIT_CELLS),
    }


def stash(sketch: Sketch, zones: Zones, luck: Luck) -> tuple[Cell, ...]:
    """Open cells in the far half, well apart, and in no other zone."""
    board, distance = sketch.board(), sketch.grid.distance
    home, far = zones["home"][0], zones["far"][0]
    within_reach = _trodden(board, Regions(board), zones["home"])
    taken = {cell for cells in zones.values() for cell in cells}
    cells: list[Cell] = []
    for cell in luck.shuffled(_open_ground(sketch)):
        inland = cell[0] < sketch.width - 2 and 0 < cell[1] < sketch.height - 1
        suits = inland and cell in within_reach and distance(cell, far) < distance(cell, home)
        if suits and cell not in taken and all(distance(cell, at) >= STASH_SPREAD for at in cells):
            cells.append(cell)
    return tuple(cells[:STASH_CELLS])


def are_sound(board: Board, zones: Zones) -> bool:
    """Whether the zones are big enough, and a large base can stand in each without opening a door.

    No ground may be cut off either, lest a figure be put there.
    """
    if any(len(zones[name]) < least for name, least in LEAST_CELLS.items()):
        return False
    regions = Regions(board)
    trodden = _trodden(board, regions, zones["home"])
    if any(trodden.isdisjoint(cells) for cells in zones.values()):
        return False
    for name in ("home", "far", "flank"):
        bases = [board.grid.footprint(cell, Size.LARGE) for cell in zones[name]]
        places = [base[0] for base in bases if set(base) <= set(zones[name])]
        if not places or not trodden.issuperset(places):
            return False
    walks = {regions.region(cell) for cells in zones.values() for cell in cells}
    with_doors = Regions(board.with_doors_open)
    return len(walks) == 1 == len({with_doors.region(cell) for cell in board.all_cells()} - {0})


def _trodden(board: Board, regions: Regions, home: Sequence[Cell]) -> set[Cell]:
    """The cells that a large base from home can cover."""
    region = next(filter(None, (regions.region(cell, Size.LARGE) for cell in home)), None)
    places = [cell for cell in board.all_cells() if regions.region(cell, Size.LARGE) == region]
    return {cell for at in places for cell in board.grid.footprint(at, Size.LARGE)}


def _open_ground(sketch: Sketch) -> list[Cell]:
    return [cell for cell, plot in sketch.plots.items() if MARKS[plot.mark].terrain == "open"]


def _nearest(cells: Iterable[Cell], to: Cell, count: int) -> tuple[Cell, ...]:
    return tuple(sorted(cells, key=lambda at: (at[0] - to[0]) ** 2 + (at[1] - to[1]) ** 2)[:count])


def _key(sketch: Sketch, middle: Cell) -> tuple[Cell, ...]:
    """The ground round the middle. Where that is cramped, it reaches a step farther."""
    board = sketch.board()
    ground = [cell for cell in board.all_cells() if board.terrain(cell).cost]
    near = [cell for cell in ground if sketch.grid.distance(cell, middle) <= 1]
    if len(near) < LEAST_CELLS["key"] + 1:
        return _nearest(ground, middle, LEAST_CELLS["key"] + 1)
    return _nearest(near, middle, len(near))


def _flank(sketch: Sketch, ground: Sequence[Cell], luck: Luck) -> tuple[Cell, ...]:
    """A block on the north or south edge, as near the middle as there is room for one."""
    open_, bottom = set(ground), sketch.height - 1
    blocks = [
        [(left + across, abs(edge - down)) for down in range(deep) for across in range(wide)]
        for wide, deep in ((4, 2), (3, 2), (2, 3))
        for edge in (0, bottom)
        for left in range(DEPLOYMENT_DEPTH + 1, sketch.width - wide - 1)
    ]
    blocks = luck.shuffled([block for block in blocks if open_.issuperset(block)])
    best = min(
        blocks, key=lambda block: abs(block[0][0] + block[-1][0] - sketch.width) // 6, default=[]
    )
    return tuple(best)
