"""Grids, bases, terrain, lines and paths. Nothing here knows about figures."""

from skirmish.board.bases import Band, Size
from skirmish.board.board import Board, Terrain
from skirmish.board.grids import Cell, Grid, HexGrid, SquareGrid, StaggeredGrid

__all__ = [
    "Band",
    "Board",
    "Cell",
    "Grid",
    "HexGrid",
    "Size",
    "SquareGrid",
    "StaggeredGrid",
    "Terrain",
]
