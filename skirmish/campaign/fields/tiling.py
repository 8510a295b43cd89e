"""The tiles that show a sketch, in the layers that the built-in maps have."""

from collections.abc import Iterator

from skirmish.board import Cell, SquareGrid
from skirmish.board.board import MAX_HEIGHT
from skirmish.campaign.fields.designs import Country
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import (
    CLEAR,
    COBBLES,
    DOOR,
    FLAGSTONES,
    FREE,
    MARKS,
    ROAD,
    RUBBLE,
    WALL,
    WATER,
)
from skirmish.campaign.fields.sketch import Sketch
from skirmish.draw.tiles import SheetTile, ground_tile, patch_tile, sides_of

Tiles = dict[Cell, SheetTile]

# The numbers of the tileset `props`.
PROPS = {
    "bush": range(8),
    "tree": range(8, 12),
    "autumn-tree": (12, 13),
    "autumn-bush": (14, 15),
    "pine": (16, 17),
    "snowy-pine": (18, 19),
    "boulder": range(20, 24),
    "pillar": (24,),
    "stores": range(25, 28),
    "tent": (28, 29),
    "campfire": (30,),
    "bones": (31, 51),
    "flowers": range(40, 43),
    "pebbles": range(43, 46),
    "reeds": range(46, 49),
    "lilies": (49, 50),
    "altar": (52,),
    "grave": (53, 54),
    "log": (55, 56),
}
_BRIDGES = {(True, True): 32, (True, False): 33, (False, True): 34, (False, False): 35}  # by rails
_SHUT_DOOR = 2 * MAX_HEIGHT  # of the tileset `guides`, after the heights in earth and in stone
_BENDS = ("road", "water", "deep")  # the tileset `bends` has sixteen tiles for each
_PATCH_LAYERS = {
    "road": "roads",
    "cobbles": "paving",
    "wheat": "crops",
    "rough": "rough",
    "water": "water",
    "shoal": "shoals",
    "deep": "depths",
    "chasm": "chasms",
    "crag": "crags",
    "wall": "walls",
    "mist": "mist",
}
_LITTER = 0.07  # the share of bare ground that has some
_WEEDS = 0.16  # and of still water


def tile_layers(sketch: Sketch, country: Country, luck: Luck) -> dict[str, Tiles]:
    """By name, from the bottom up."""
    floors = {cell: _floor(sketch, cell) for cell in sketch.plots}
    layers = {
        "ground": {
            cell: (
                "flagstones" if floor == FLAGSTONES else country.ground,
                ground_tile(sketch.grid, cell),
            )
            for cell, floor in floors.items()
        }
    }
    for sheet, name in _PATCH_LAYERS.items():
        cells = {cell for cell, plot in sketch.plots.items() if sheet in MARKS[plot.mark].patches}
        if sheet == "cobbles":
            cells |= {cell for cell, floor in floors.items() if floor == COBBLES}
        elif sheet == "road":
            cells |= _road_ends(sketch)
        layers[name] = _patch(sketch, sheet, cells)
        if sheet in _BENDS and isinstance(sketch.grid, SquareGrid):
            layers[f"{name} bends"] = _bends(sketch, sheet, cells)
    layers["details"] = dict(_details(sketch, country, luck))
    layers["props"] = dict(_props(sketch, country, luck))
    layers["heights"] = {
        cell: ("guides", plot.height - 1 + MAX_HEIGHT * (plot.facing == "stone"))
        for cell, plot in sketch.plots.items()
        if plot.height
    }
    layers["doors"] = {at: ("guides", _SHUT_DOOR) for at in sketch.plots if sketch.mark(at) == DOOR}
    return {name: tiles for name, tiles in layers.items() if tiles}


def _floor(sketch: Sketch, cell: Cell) -> str:
    """Flagstones and cobbles go on under whatever stands on them."""
    mark = sketch.mark(cell)
    if not (MARKS[mark].prop or mark in (DOOR, WALL, RUBBLE, CLEAR)):
        return mark
    around = [sketch.mark(at) for at in sides_of(sketch.grid, cell)]
    bare = sum(mark in (FREE, CLEAR, ROAD) for mark in around)
    paving = FLAGSTONES if mark == WALL else max(FLAGSTONES, COBBLES, key=around.count)
    return paving if around.count(paving) > bare and not (mark == CLEAR and bare) else mark


def _road_ends(sketch: Sketch) -> set[Cell]:
    """A road runs on under the cobbles or the bridge that it meets, or grass would part them."""
    return {
        at
        for cell, plot in sketch.plots.items()
        if plot.mark == ROAD
        for at in sides_of(sketch.grid, cell)
        if at in sketch.plots
        and (sketch.mark(at) == COBBLES or MARKS[sketch.mark(at)].prop == "bridge")
    }


def _patch(sketch: Sketch, sheet: str, cells: set[Cell]) -> Tiles:
    def joins(cell: Cell) -> bool:
        return sketch.nearest(cell) in cells

    return {cell: (sheet, patch_tile(sketch.grid, cell, joins)) for cell in cells}


def _bends(sketch: Sketch, sheet: str, cells: set[Cell]) -> Tiles:
    """For each square in a crook of the patch, the tile that rounds those corners."""
    tiles = {}
    for x, y in sketch.plots.keys() - cells:
        corners = sum(
            1 << corner
            for corner, (dx, dy) in enumerate(SquareGrid.CORNERS)
            if cells.issuperset([(x + dx, y), (x, y + dy), (x + dx, y + dy)])
        )
        if corners:
            tiles[x, y] = "bends", 16 * _BENDS.index(sheet) + corners
    return tiles


def _details(sketch: Sketch, country: Country, luck: Luck) -> Iterator[tuple[Cell, SheetTile]]:
    for cell, plot in sketch.plots.items():
        if plot.mark in (FREE, CLEAR, FLAGSTONES) and luck.chance(_LITTER):
            kind = "pebbles" if plot.mark == FLAGSTONES else luck.pick(country.litter)
            yield cell, ("props", luck.pick(PROPS[kind]))
        elif plot.mark == WATER and country.weeds and luck.chance(_WEEDS):
            yield cell, ("props", luck.pick(PROPS[luck.pick(country.weeds)]))


def _props(sketch: Sketch, country: Country, luck: Luck) -> Iterator[tuple[Cell, SheetTile]]:
    local = {"tree": country.trees, "bush": country.bushes}
    for (x, y), plot in sketch.plots.items():
        kind = MARKS[plot.mark].prop
        if kind == "bridge":
            north, south = (MARKS[sketch.mark((x, y + dy))].prop != kind for dy in (-1, 1))
            yield (x, y), ("props", _BRIDGES[north, south])
        elif kind:
            yield (x, y), ("props", luck.pick(PROPS[luck.pick(local.get(kind, (kind,)))]))
