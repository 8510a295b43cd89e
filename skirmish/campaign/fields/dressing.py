"""Scenery for the ground that a map's idea and zones leave free."""

from skirmish.board import Cell
from skirmish.campaign.fields.designs import SCENERY, Country, Piece, Scenery
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import CLEAR, FREE, ROAD
from skirmish.campaign.fields.sketch import Plots, Siting, Sketch, plots_of

TRIES = 12  # to find room for one piece
_BARE = (FREE, CLEAR, ROAD)


def dress(sketch: Sketch, country: Country, luck: Luck) -> None:
    """Whole pieces go first, since those that yield can be laid around them."""
    kinds = [SCENERY[name] for name in country.scenery]
    corners = [kind for kind in kinds if kind.lies == "corner"]
    edges = [kind for kind in kinds if kind.lies == "edge"]
    inland = [kind for kind in kinds if kind.lies == "inland"]
    chosen = luck.shuffled(inland)[: luck.between(3, 4)]
    chosen += luck.shuffled(edges)[: luck.between(3, 4) * country.crowding]
    for kind in chosen:
        if not kind.yields:
            _place(sketch, kind, luck)
    for east, south in ((False, False), (True, False), (False, True), (True, True)):
        for kind in luck.shuffled(corners):
            piece = luck.pick(kind.pieces)
            at = (sketch.width - piece.width) * east, (sketch.height - piece.height) * south
            if _lay_if_room(sketch, kind, plots_of(piece, Siting(at, east, south), luck)):
                break
    for kind in chosen:
        if kind.yields:
            _place(sketch, kind, luck)
    _strew(sketch, country.strewn, luck)


def _place(sketch: Sketch, kind: Scenery, luck: Luck) -> None:
    for _ in range(TRIES):
        piece = luck.pick(kind.pieces)
        siting = _some_siting(sketch, piece, kind.lies == "edge", luck)
        if _lay_if_room(sketch, kind, plots_of(piece, siting, luck)):
            return


def _some_siting(sketch: Sketch, piece: Piece, on_edge: bool, luck: Luck) -> Siting:
    south, lowest = luck.chance(0.5), sketch.height - piece.height
    column = luck.between(1, sketch.width - piece.width - 1)
    row = lowest * south if on_edge else luck.between(1, lowest - 1)
    return Siting((column, row), luck.chance(0.5), south)


def _lay_if_room(sketch: Sketch, kind: Scenery, plots: Plots) -> bool:
    fitting = {cell: plot for cell, plot in plots.items() if sketch.is_free(cell)}
    if kind.yields:
        has_room = 2 * len(fitting) > len(plots)
    else:
        has_room = len(fitting) == len(plots) and all(_stands_apart(sketch, at) for at in plots)
    if has_room:
        sketch.lay(fitting)
    return has_room


def _stands_apart(sketch: Sketch, cell: Cell) -> bool:
    near = [sketch.plots[at] for at in sketch.grid.neighbours(cell) if at in sketch.plots]
    return all(plot.mark in _BARE and not plot.height for plot in near)


def _strew(sketch: Sketch, marks: str, luck: Luck) -> None:
    """Single things, so that no stretch of ground is without something to stand behind."""
    left = luck.shuffled(marks)
    for cell in luck.shuffled(list(sketch.plots)):
        if left and sketch.is_free(cell) and _stands_apart(sketch, cell):
            sketch.paint([cell], left.pop())
