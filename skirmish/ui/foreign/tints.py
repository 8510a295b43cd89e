"""What each cell was taken for, shown over the map's own picture."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL, Layout
from skirmish.files.scenario.map_draft import MapDraft
from skirmish.files.tiled.shapes import Mask
from skirmish.model.art import Point

_OVERSAMPLE = 3
_SIGN_SHARE = 0.42  # of the way from a cell's centre to its nearer edge
_SQUARE = tuple((x * CELL / 2, y * CELL / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


class Tint(NamedTuple):
    """A colour over the cell, and a sign that says the same, as lines within a box of ±1."""

    fill: tuple[int, int, int, int]
    sign: tuple[tuple[Point, ...], ...] = ()


TINTS = {
    "wall": Tint((70, 0, 0, 135), (((-1, -1), (1, 1)), ((-1, 1), (1, -1)))),
    "water": Tint((0, 70, 200, 120), (((-1.3, 0.4), (-0.45, -0.4), (0.45, 0.4), (1.3, -0.4)),)),
    "rough": Tint((150, 90, 0, 130), (((-1, 0.8), (-0.3, -0.8)), ((0.3, 0.8), (1, -0.8)))),
    "cover": Tint((0, 90, 20, 130), (((-1, 0), (1, 0)), ((0, -1), (0, 1)))),
    "chasm": Tint((60, 0, 110, 170), (((-1, -0.7), (0, 0.9), (1, -0.7)),)),
    "overhead": Tint((190, 160, 0, 110), (((-1, 0.6), (0, -0.6), (1, 0.6)),)),
}
POINTED = Tint((*palette.FOCUS, 120))


class MapTints:
    def __init__(self, draft: MapDraft, layout: Layout) -> None:
        board, clues = draft.tiled.board, draft.tiled.clues
        everywhere: Any = tuple(np.indices((board.height, board.width))[::-1])
        self._centres = np.stack(layout.centre(everywhere), axis=-1)
        names = np.array([terrain.name for terrain in board.terrains])
        cells = np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
        masks = {name: (names == name)[cells] for name in TINTS}
        if clues:
            masks["overhead"] = clues.overhead & (names == "open")[cells]
        self.masks = {name: mask for name, mask in masks.items() if mask.any()}

    def draw(self, surface: Surface, camera: Camera) -> None:
        for name, mask in self.masks.items():
            self.tint(surface, camera, mask, TINTS[name])

    def tint(self, surface: Surface, camera: Camera, cells: Mask, tint: Tint) -> None:
        left, top, right, bottom = camera.in_view()
        centres = self._centres[cells]
        centres = centres[((centres > (left, top)) & (centres < (right, bottom))).all(axis=1)]
        tile = _stamp(camera.layout.corners, camera.zoom, tint)
        corners = centres * camera.zoom - camera.origin - np.array(tile.size) / 2
        surface.fblits([(tile, corner) for corner in corners.round().tolist()])


def swatch(surface: Surface, box: Rect, meaning: str) -> None:
    """A cell with this meaning's tint, if it has one."""
    if tint := TINTS.get(meaning):
        tile = _stamp(_SQUARE, box.width / CELL, tint)
        surface.blit(tile, tile.get_rect(center=box.center))


@lru_cache(maxsize=32)
def _stamp(corners: tuple[Point, ...], zoom: float, tint: Tint) -> Surface:
    outline = np.array(corners) * zoom * _OVERSAMPLE
    half = outline.max(axis=0)
    size = np.maximum((half * 2 / _OVERSAMPLE).round(), 1)
    sheet = Surface((size * _OVERSAMPLE).tolist(), pygame.SRCALPHA)
    sheet.fill((*tint.fill[:3], 0))
    pygame.draw.polygon(sheet, tint.fill, (outline + half).tolist())
    pen = max(round(half.min() / 8), _OVERSAMPLE)
    for line in tint.sign:
        points = np.array(line) * half.min() * _SIGN_SHARE + half
        pygame.draw.lines(sheet, (*palette.FOCUS, 230), False, points.tolist(), pen)
    return pygame.transform.smoothscale(sheet, size.tolist())
