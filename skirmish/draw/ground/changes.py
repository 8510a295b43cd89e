"""Terrain that has changed during a battle, painted over the map in the game's own tiles."""

import numpy as np
import pygame
from pygame import Rect, Surface

from skirmish.board import Board, Cell
from skirmish.draw.camera import Camera
from skirmish.draw.tiles import cell_picture


class Changes:
    """The cells of a `board` that differ from the one that it was made from."""

    def __init__(self, opening: Board, board: Board) -> None:
        self._opening, self.board = opening, board
        before, after = (np.frombuffer(each.cells, np.uint8) for each in (opening, board))
        rows, columns = np.divmod(np.flatnonzero(before != after), board.width)
        self._cells: list[Cell] = list(zip(columns.tolist(), rows.tolist(), strict=True))
        self._size = (0, 0)
        self._stamps: dict[Surface, Surface] = {}

    def draw(self, surface: Surface, camera: Camera) -> None:
        xs, ys = zip(*camera.layout.corners, strict=True)
        width, height = (round(2 * max(ends) * camera.zoom) + 1 for ends in (xs, ys))
        if self._size != (width, height):
            self._size, self._stamps = (width, height), {}
        view = surface.get_rect()
        for cell in self._cells:
            box = Rect(0, 0, width, height).move_to(center=camera.centre(cell))
            if not view.colliderect(box):
                continue
            if picture := cell_picture(self.board, cell, over=self._opening.terrain(cell)):
                if picture not in self._stamps:
                    self._stamps[picture] = pygame.transform.smoothscale(picture, self._size)
                surface.blit(self._stamps[picture], box)
