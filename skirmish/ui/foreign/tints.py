"""What each cell was taken for, shown over the map's own picture."""

from typing import Any, NamedTuple

import numpy as np
from pygame import Rect, Surface

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL, Layout
from skirmish.draw.overlays.patches import Pattern, stamp
from skirmish.draw.palette import Colour
from skirmish.files.scenario.map_draft import MapDraft
from skirmish.files.tiled.shapes import Mask

_SQUARE = tuple((x * CELL / 2, y * CELL / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


class Tint(NamedTuple):
    colour: Colour
    pattern: Pattern


TINTS = {
    "wall": Tint((255, 72, 56), "hatched"),
    "water": Tint((130, 225, 255), "dotted"),
    "rough": Tint((255, 190, 70), "plain"),
    "cover": Tint((130, 255, 120), "brackets"),
    "chasm": Tint((150, 70, 210), "solid"),
    "overhead": Tint((255, 240, 120), "wash"),
}
POINTED = Tint(palette.FOCUS, "plain")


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
        tile = stamp(camera.layout.corners, camera.zoom, *tint)
        corners = centres * camera.zoom - camera.origin - np.array(tile.size) / 2
        surface.fblits([(tile, corner) for corner in corners.round().tolist()])


def swatch(surface: Surface, box: Rect, meaning: str) -> None:
    """A cell with this meaning's tint, if it has one."""
    if tint := TINTS.get(meaning):
        tile = stamp(_SQUARE, box.width / CELL, *tint)
        surface.blit(tile, tile.get_rect(center=box.center))
