"""The game's own tilesets: how their sheets are laid out, and which tile suits a cell.

A *ground* is one seamless block of tiles that repeats. A *patch* (water, a wall) lies over the
ground, and has a tile for each way that it can join its neighbours. A *prop* stands alone.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple
from zlib import crc32

import pygame

from skirmish.board import Board, Cell, Grid, HexGrid, SquareGrid, Terrain
from skirmish.resources import data_dir

COLUMNS = 8  # of every sheet; a ground's block is this many tiles each way
TILE_SIZE = {"square": (64, 64), "hex": (64, 74)}
HEX_SIDE = 38
PROP_SIZE = 96
PATCHES = (
    "road",
    "cobbles",
    "wheat",
    "rough",
    "water",
    "shoal",
    "deep",
    "chasm",
    "wall",
    "crag",
    "mist",
)
BUSHES = 8  # the props sheet starts with these
STORES = range(25, 28)  # its crates and barrels

SheetTile = tuple[str, int]  # a sheet, and a tile on it


class DoorTile(NamedTuple):
    sides: tuple[int, int]  # the two of `sides_of` that it runs between
    posts: tuple[bool, bool]  # whether it ends at each, or goes on as a wider door
    is_open: bool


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
    around = _around(grid, cell)
    bits = sum(1 << side for side, neighbour in enumerate(around) if joins(neighbour))
    if isinstance(grid, SquareGrid):
        bits = _without_loose_corners(bits)
    tiles = _tiles_joining(shape_of(grid), bits)
    return tiles[variety(cell, len(tiles))]


def patch_pictures(shape: str, name: str) -> list[pygame.Surface]:
    """Every tile of a patch, as Tiled would lay it."""
    loaded = _load_sheet(shape, name)
    sheet = pygame.Surface(loaded.size, pygame.SRCALPHA)
    sheet.blit(loaded)
    return [sheet.subsurface(_area(n, TILE_SIZE[shape])) for n in range(len(patch_joins(shape)))]


def sides_of(grid: Grid, cell: Cell) -> tuple[Cell, ...]:
    """The neighbours across a cell's edges, in order round it."""
    return _around(grid, cell)[: len(grid.CORNERS)]


@cache
def door_spans(shape: str) -> tuple[tuple[int, int], ...]:
    """The pairs of sides that a door can run between: any two that do not touch."""
    count = 6 if shape == "hex" else 4
    return tuple((a, b) for a, b in combinations(range(count), 2) if 1 < b - a < count - 1)


@cache
def door_tiles(shape: str) -> tuple[DoorTile, ...]:
    """The tiles of the sheet `doors`, in order. Each is as big as a prop."""
    either = True, False
    kinds = product(door_spans(shape), either, either, either)
    return tuple(DoorTile(sides, (first, last), is_open) for sides, is_open, first, last in kinds)


@cache
def door_tile(grid: Grid, tile: DoorTile) -> pygame.Surface:
    shape = shape_of(grid)
    area = _area(door_tiles(shape).index(tile), (PROP_SIZE, PROP_SIZE))
    picture = _sheet(shape, "doors").subsurface(area).copy()
    return _mirrored(picture) if _is_flat(grid) else picture


def ground_tile(grid: Grid, cell: Cell) -> int:
    """The tile of a ground that continues the texture of its neighbours."""
    upright, place = _upright(grid, cell)
    column, row = (
        HexGrid().cell(upright.axial(place)) if isinstance(grid, HexGrid) else grid.axial(cell)
    )
    return row % COLUMNS * COLUMNS + column % COLUMNS


def variety(cell: Cell, choices: int) -> int:
    """A choice that looks random, but is always the same for a cell."""
    return crc32(repr(cell).encode()) // 251 % choices


def cell_picture(board: Board, cell: Cell, *, floor: bool = True) -> pygame.Surface | None:
    """A cell of a board without art, at the tiles' own size; None for void. Do not change it.

    Pictures of hexes interlock pixel for pixel, so assemble them first and scale afterwards.
    Heights and doors are laid over it.
    """
    look = look_of(board.terrain(cell))
    if look == "void":
        return None

    def joins(other: Cell) -> bool:
        return not board.contains(other) or look_of(board.terrain(other)) == look

    ground = "flagstones" if board.indoors else "grass"
    layers = [(ground, ground_tile(board.grid, cell))] if floor else []
    if look == "cover":
        props = STORES if board.indoors else range(BUSHES)
        layers.append(("props", props[variety(cell, len(props))]))
    elif look != "open":
        layers.append((look, patch_tile(board.grid, cell, joins)))
    return stacked(board.grid, tuple(layers))


def look_of(terrain: Terrain) -> str:
    """The stock terrain that this one most resembles in play, or mist for what only hides."""
    if terrain.door:
        return "open"  # it stands on the floor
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


def _around(grid: Grid, cell: Cell) -> tuple[Cell, ...]:
    """Its neighbours, in the order that the sheets have them."""
    upright, place = _upright(grid, cell)
    around = upright.neighbours(place)
    return tuple((row, column) for column, row in around) if _is_flat(grid) else around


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


@lru_cache(maxsize=8)  # a megabyte each
def _sheet(shape: str, name: str) -> pygame.Surface:
    return _load_sheet(shape, name)


def _load_sheet(shape: str, name: str) -> pygame.Surface:
    folder = data_dir("assets") / "tiles"
    return pygame.image.load((folder if name == "props" else folder / shape) / f"{name}.png")


@lru_cache(maxsize=2048)
def stacked(grid: Grid, layers: tuple[SheetTile, ...]) -> pygame.Surface:
    """These tiles on one cell, bottom first. Do not change it."""
    shape = shape_of(grid)
    picture = pygame.Surface(TILE_SIZE[shape], pygame.SRCALPHA)
    for name, tile in layers:
        area = _area(tile, (PROP_SIZE, PROP_SIZE) if name == "props" else TILE_SIZE[shape])
        part = _sheet(shape, name).subsurface(area)
        if name == "levels" and _is_flat(grid):
            part = _mirrored(part)  # twice in all, so that the marks stay upright
        picture.blit(part, part.get_rect(center=picture.get_rect().center))
    return _mirrored(picture) if _is_flat(grid) else picture


def _area(tile: int, size: tuple[int, int]) -> pygame.Rect:
    return pygame.Rect((tile % COLUMNS * size[0], tile // COLUMNS * size[1]), size)


def _mirrored(picture: pygame.Surface) -> pygame.Surface:
    """For flat-topped hexes. Mirroring about the diagonal keeps the light at the top left."""
    return pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
