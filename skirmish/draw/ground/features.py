"""Heights and doors. The game paints them from the board, so they always agree with the rules."""

from collections.abc import Callable

from pygame import Surface

from skirmish.board import Board, Cell, SquareGrid, Terrain
from skirmish.board.lattice import CLIFF
from skirmish.draw import tiles
from skirmish.draw.tiles import DoorTile, SheetTile

_MARK_SPACING = 3  # cells between the marks that give a level


def relief_picture(
    board: Board, cell: Cell, *, edges: bool = True, has_prop: Callable[[Cell], bool] | None = None
) -> Surface | None:
    """What lies over a cell to show its height, and the drops to and from its neighbours."""
    here, grid = board.terrain(cell), board.grid
    if here.facing == "none" or here.name == "void":
        return None

    def is_ground(at: Cell) -> bool:
        """A wall, a chasm and the board's edge are edges enough, but a boulder stands on ground."""
        terrain = board.terrain(at)
        return terrain.cost is not None or terrain.door or bool(has_prop and has_prop(at))

    around = grid.neighbours(cell) if edges and is_ground(cell) else ()
    ground = {at: board.terrain(at) for at in around if is_ground(at)}
    drops = {at: here.height - terrain.height for at, terrain in ground.items()}
    for corner in _stepped_corners(board, cell, drops):
        drops[corner] //= CLIFF
    layers: list[SheetTile] = []

    def lay(sheet: str, is_edge: Callable[[int], bool], *, always: bool = False) -> None:
        beyond = {at for at, drop in drops.items() if is_edge(drop)}
        if beyond or always:
            layers.append((sheet, tiles.patch_tile(grid, cell, lambda at: at not in beyond)))

    for below in range(here.height):
        lay("rise", below.__lt__, always=True)
    in_stone = _is_stone(board, here)
    lay("stairs" if in_stone else "slope", lambda drop: 0 < drop < CLIFF)
    above = [ground[at] for at in drops if drops[at] <= -CLIFF and ground[at].facing != "none"]
    if above:
        lay("foot" if _is_stone(board, above[0]) else "scree", lambda drop: drop <= -CLIFF)
    lay("ledge" if in_stone else "cliff", lambda drop: drop >= CLIFF)
    if edges and _is_marked(board, cell):
        layers.append(("levels", here.height - 1))
    return tiles.stacked(grid, tuple(layers)) if layers else None


def door_picture(board: Board, cell: Cell) -> Surface:
    """It is bigger than its cell, so that its posts stand in the wall."""
    door, around = board.terrain(cell), tiles.sides_of(board.grid, cell)

    def straightness(span: tuple[int, int]) -> tuple[int, bool]:
        """Spans whose sides add up alike are parallel. A wide door should not bend."""
        beyond = [around[side] for side in span if board.terrain(around[side]).door]
        in_line = sum(
            any((sum(span) - sum(other)) % len(around) == 0 for other in _best_spans(board, at))
            for at in beyond
        )
        return in_line, 2 * (span[1] - span[0]) == len(around)

    first, last = max(_best_spans(board, cell), key=straightness)
    posts = board.terrain(around[first]) != door, board.terrain(around[last]) != door
    return tiles.door_tile(board.grid, DoorTile((first, last), posts, door.cost is not None))


def _best_spans(board: Board, cell: Cell) -> list[tuple[int, int]]:
    """The ways to hang a door so that it is held at both ends, with a way up to each face."""
    around = [board.terrain(at) for at in tiles.sides_of(board.grid, cell)]
    holds = [terrain.door or terrain.cost is None for terrain in around]

    def fit(first: int, last: int) -> tuple[int, int, int]:
        faces = holds[first + 1 : last], holds[last + 1 :] + holds[:first]
        return (
            holds[first] + holds[last],
            sum(not all(face) for face in faces),
            sum(end.door or end.blocks_lines for end in (around[first], around[last])),
        )

    fits = {span: fit(*span) for span in tiles.door_spans(tiles.shape_of(board.grid))}
    return [span for span in fits if fits[span] == max(fits.values())]


def _stepped_corners(board: Board, cell: Cell, drops: dict[Cell, int]) -> list[Cell]:
    """Squares that are two levels off, with one level between on either side: no cliff is there."""
    grid = board.grid
    return [
        at
        for at, step in zip(grid.neighbours(cell), grid.STEPS, strict=True)
        if abs(drops.get(at, 0)) == CLIFF
        and {drops.get(by) for by in grid.shifted(cell, grid.brushed(step))} == {drops[at] // CLIFF}
    ]


def _is_stone(board: Board, terrain: Terrain) -> bool:
    return board.indoors or terrain.facing == "stone"


def _is_marked(board: Board, cell: Cell) -> bool:
    """Some cells of a wide level, and the first of a small one, unless a neighbour has the mark."""
    here = board.terrain(cell)
    if not here.height or here.cost is None or here.door:
        return False

    def is_regular(at: Cell) -> bool:
        column, row = board.grid.axial(at) if isinstance(board.grid, SquareGrid) else at
        return column % _MARK_SPACING == 1 == row % _MARK_SPACING

    level = [
        at
        for at in board.grid.neighbours(cell)
        if (there := board.terrain(at)).height == here.height and there.cost and not there.door
    ]
    return is_regular(cell) or not any(is_regular(at) or at[::-1] < cell[::-1] for at in level)
