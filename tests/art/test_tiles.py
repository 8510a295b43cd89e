import pygame
import pytest

from skirmish.board import Board, HexGrid, SquareGrid, Terrain
from skirmish.draw import tiles
from skirmish.draw.ground import map_picture
from skirmish.files import catalogue

GRIDS = [SquareGrid(), *(HexGrid(axis, index) for axis in "xy" for index in ("odd", "even"))]
OPEN, WATER = Terrain("open"), Terrain("water", 3, unstable=True)


def is_blue(pixel):
    return pixel.b > pixel.r + 20


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
def test_there_is_a_tile_for_every_way_of_joining(grid):
    around = grid.neighbours((3, 3))
    chosen = set()
    for bits in range(2 ** len(around)):
        joined = {cell for side, cell in enumerate(around) if bits >> side & 1}
        chosen.add(tiles.patch_tile(grid, (3, 3), joined.__contains__))
    assert len(chosen) == (47 if isinstance(grid, SquareGrid) else 64)


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
@pytest.mark.parametrize("cell", [(2, 2), (3, 3)])
def test_water_runs_up_to_wet_neighbours_and_has_a_bank_towards_dry_ones(grid, cell):
    def middle(place):
        x, y = place
        if isinstance(grid, SquareGrid):
            return pygame.Vector2(x, y)
        if grid.axis == "y":
            return pygame.Vector2(x + 0.5 * ((y % 2 == 1) == (grid.index == "odd")), y * 0.875)
        return pygame.Vector2(x * 0.875, y + 0.5 * ((x % 2 == 1) == (grid.index == "odd")))

    sides = grid.neighbours(cell)[: 4 if isinstance(grid, SquareGrid) else 6]
    for wet in sides:
        rows = [[WATER if (x, y) in (cell, wet) else OPEN for x in range(6)] for y in range(6)]
        picture = tiles.cell_picture(Board.of(grid, rows), cell)
        for side in sides:
            edge = picture.get_rect().center + (middle(side) - middle(cell)) * 30
            assert is_blue(picture.get_at(edge)) == (side == wet)


def test_hex_pictures_cover_the_plane_exactly_once():
    board = Board.of(HexGrid(), [[OPEN] * 3] * 3)
    covered, painted = pygame.Mask((230, 190)), 0
    for x, y in board.all_cells():
        mask = pygame.mask.from_surface(tiles.cell_picture(board, (x, y)), 254)
        covered.draw(mask, (x * 64 + y % 2 * 32, y * 56))
        painted += mask.count()
    assert covered.count() == painted == 9 * 64 * 56


def test_each_stock_terrain_has_its_own_picture_and_void_has_none():
    pictures = {
        name: map_picture(Board.of(SquareGrid(), [[terrain]]), None)
        for name, terrain in catalogue.terrains().items()
    }
    assert not pictures.pop("void").get_bounding_rect()
    assert len({pygame.image.tobytes(p, "RGBA") for p in pictures.values()}) == len(pictures)


def test_a_new_terrain_looks_like_the_one_that_it_plays_like():
    swamp = Board.of(SquareGrid(), [[Terrain("swamp", 4, unstable=True)]])
    assert is_blue(tiles.cell_picture(swamp, (0, 0)).get_at((32, 32)))
