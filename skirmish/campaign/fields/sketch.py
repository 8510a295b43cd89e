"""A map in the making: a mark and a height for each cell."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board import Board, Cell, Grid
from skirmish.campaign.fields.designs import Piece
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import CHANCES, CLEAR, FREE, MARKS
from skirmish.files import catalogue


class Plot(NamedTuple):
    """One cell of a sketch."""

    mark: str = FREE
    height: int = 0
    facing: str = "earth"


Plots = dict[Cell, Plot]


class Siting(NamedTuple):
    """Where a piece's box has its top left, and which way round the piece lies in it."""

    at: Cell
    mirrored: bool = False  # east for west
    flipped: bool = False  # north for south

    def cell(self, piece: Piece, drawn_at: Cell) -> Cell:
        column, row = drawn_at
        return (
            self.at[0] + (piece.width - 1 - column if self.mirrored else column),
            self.at[1] + (piece.height - 1 - row if self.flipped else row),
        )


def plots_of(piece: Piece, siting: Siting, luck: Luck) -> Plots:
    """What a piece would lay there. Its free cells at ground level lay nothing."""
    plots = {}
    for row, (marks, heights) in enumerate(zip(piece.rows, piece.heights, strict=True)):
        for column, (drawn, height) in enumerate(zip(marks, heights, strict=True)):
            mark = luck.pick(CHANCES[drawn]) if drawn in CHANCES else drawn
            if mark != FREE or height:
                plot = Plot(CLEAR if mark == FREE else mark, height, piece.facing)
                plots[siting.cell(piece, (column, row))] = plot
    return plots


@dataclass
class Sketch:
    grid: Grid
    width: int
    height: int
    plots: Plots = field(init=False)

    def __post_init__(self) -> None:
        self.plots = {(x, y): Plot() for y in range(self.height) for x in range(self.width)}

    def copy(self) -> "Sketch":
        twin = Sketch(self.grid, self.width, self.height)
        twin.lay(self.plots)
        return twin

    def nearest(self, cell: Cell) -> Cell:
        """Beyond an edge, the map goes on as it is at the edge."""
        return min(max(cell[0], 0), self.width - 1), min(max(cell[1], 0), self.height - 1)

    def mark(self, cell: Cell) -> str:
        return self.plots[self.nearest(cell)].mark

    def is_free(self, cell: Cell) -> bool:
        return cell in self.plots and self.plots[cell].mark == FREE

    def lay(self, plots: Plots) -> None:
        """What falls off the map is lost."""
        self.plots.update({cell: plot for cell, plot in plots.items() if cell in self.plots})

    def paint(self, cells: Iterable[Cell], mark: str) -> None:
        """Marks those of the cells that are bare ground, and keeps their heights."""
        for cell in cells:
            if cell in self.plots and self.plots[cell].mark in (FREE, CLEAR):
                self.plots[cell] = self.plots[cell]._replace(mark=mark)

    def board(self) -> Board:
        """The ground that the finished map will have."""
        terrains = catalogue.terrains()
        of_plot = {
            plot: replace(terrains[MARKS[plot.mark].terrain], height=plot.height)
            for plot in set(self.plots.values())
        }
        columns, rows = range(self.width), range(self.height)
        return Board.of(self.grid, [[of_plot[self.plots[x, y]] for x in columns] for y in rows])
