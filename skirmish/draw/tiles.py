"""The game's own tilesets: how their sheets are laid out, and which tile suits a cell.

A *ground* is one seamless block of tiles that repeats. A *patch* (water, a wall) lies over the
ground, and has a tile for each way that it can join its neighbours. A *prop* stands alone.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from zlib import crc32

import pygame

from skirmish.board import Board, Cell, Grid, HexGrid, SquareGrid, Terrain
from skirmish.resources import data_dir

COLUMNS = 8  # of every sheet; a ground's block is this many tiles each way
TILE_SIZE = {"square": (64, 64), "hex": (64, 74)}
HEX_SIDE = 38
PROP_SIZE = 96
BUSHES = 8  # the props sheet starts with these

_Layer = tuple[str, int]  # a sheet, and a tile on it


def shape_of(grid: Grid) -> str:
    """The folder under `assets/tiles` that serves this grid."""
    return "hex" if isinstance(grid, HexGrid) else "square"


@cache
def patch_joins(shape: str) -> tuple[int, ...]:
    """For each tile of a patch, the neighbours that it joins, as bits in the order of `STEPS`.

    The commonest joins come again at the end, painted differently.
    """
    if shape == "hex":
        return (*range(64), *[0b111111] * 8)
    joins = sorted({_without_loose_corners(bits) for bits in range(256)})
    shores = [_without_loose_corners(255 - (1 << side)) for side in range(4)]
    return (*joins, *shores, *shores, 0b0101, 0b1010, *[255] * 7)


def patch_tile(grid: Grid, cell: Cell, joins: Callable[[Cell], bool]) -> int:
    """The tile of a patch whose edges suit the neighbours for which `joins` is true."""
    upright, place = _upright(grid, cell)
    around = upright.neighbours(place)
    if _is_flat(grid):
        around = tuple((row, column) for column, row in around)
    bits = sum(1 << side for side, neighbour in enumerate(around) if joins(neighbour))
    if isinstance(grid, SquareGrid):
        bits = _without_loose_corners(bits)
    tiles = _tiles_joining(shape_of(grid), bits)
    return tiles[variety(cell, len(tiles))]


def ground_tile(grid: Grid, cell: Cell) -> int:
    """The tile of a ground that continues the texture of its neighbours."""
    upright, place = _upright(grid, cell)
    column, row = HexGrid().cell(upright.axial(place)) if isinstance(grid, HexGrid) else place
    return row % COLUMNS * COLUMNS + column % COLUMNS


def variety(cell: Cell, choices: int) -> int:
    """A choice that looks random, but is always the same for a cell."""
    return crc32(repr(cell).encode()) // 251 % choices


def cell_picture(board: Board, cell: Cell, over: Terrain | None = None) -> pygame.Surface | None:
    """A cell of a board without art, at the tiles' own size; None for void. Do not change it.

    Pictures of hexes interlock pixel for pixel, so assemble them first and scale afterwards.
    If it is to lie `over` a picture of ground that can be walked on, mist lets that show through.
    """
    look = _look(board.terrain(cell))
    if look == "void":
        return None

    def joins(other: Cell) -> bool:
        return not board.contains(other) or _look(board.terrain(other)) == look

    sheer = look == "mist" and over is not None and over.cost is not None
    layers = [] if sheer else [("grass", ground_tile(board.grid, cell))]
    if look == "cover":
        layers.append(("props", variety(cell, BUSHES)))
    elif look != "open":
        layers.append((look, patch_tile(board.grid, cell, joins)))
    return _stacked(shape_of(board.grid), _is_flat(board.grid), tuple(layers))


def _look(terrain: Terrain) -> str:
    """The stock terrain that this one most resembles in play, or mist for what only hides."""
    if terrain.blocks_lines:
        return "wall" if terrain.cost is None else "mist"
    if terrain.cost is None:
        return "void" if terrain.name == "void" else "chasm"
    if terrain.cover:
        return "cover"
    if terrain.unstable:
        return "water"
    return "rough" if terrain.cost > 1 else "open"


def _is_flat(grid: Grid) -> bool:
    return isinstance(grid, HexGrid) and grid.axis == "x"


def _upright(grid: Grid, cell: Cell) -> tuple[Grid, Cell]:
    """Flat-topped hexes are pointy ones with rows and columns exchanged."""
    if isinstance(grid, HexGrid) and grid.axis == "x":
        return HexGrid("y", grid.index), (cell[1], cell[0])
    return grid, cell


def _without_loose_corners(bits: int) -> int:
    """A square joins a diagonal neighbour only if it also joins the two cells between them."""
    for side in range(4):
        both = 1 << side | 1 << (side + 1) % 4
        if bits & both != both:
            bits &= ~(1 << side + 4)
    return bits


@cache
def _tiles_joining(shape: str, bits: int) -> tuple[int, ...]:
    return tuple(tile for tile, joins in enumerate(patch_joins(shape)) if joins == bits)


@cache
def _sheet(shape: str, name: str) -> pygame.Surface:
    folder = data_dir("assets") / "tiles"
    return pygame.image.load((folder if name == "props" else folder / shape) / f"{name}.png")


@lru_cache(maxsize=1024)
def _stacked(shape: str, flat: bool, layers: tuple[_Layer, ...]) -> pygame.Surface:
    picture = pygame.Surface(TILE_SIZE[shape], pygame.SRCALPHA)
    for name, tile in layers:
        width, height = (PROP_SIZE, PROP_SIZE) if name == "props" else TILE_SIZE[shape]
        area = pygame.Rect(tile % COLUMNS * width, tile // COLUMNS * height, width, height)
        picture.blit(_sheet(shape, name), area.move_to(center=picture.get_rect().center), area)
    if flat:
        # Mirroring about the diagonal keeps the light at the top left.
        return pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
    return picture
