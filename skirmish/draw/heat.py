"""A heat map: the board, with a disc on each cell that is as large as its share."""

from collections.abc import Collection, Mapping
from io import BytesIO
from math import sqrt

import pygame
from pygame import Surface

from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground
from skirmish.model.scenario import Scenario

_LONGEST_SIDE = 900
_DUSK = (150, 150, 150)
_WARM, _HOT = (255, 226, 120), (214, 32, 24)


def heat_map(scenario: Scenario, shares: Mapping[Cell, float], in_view: Collection[Cell]) -> bytes:
    """A JPEG file. Shares run from 0 to 1; area and colour both show them."""
    ground = Ground(scenario.board, scenario.art)
    scale = _LONGEST_SIDE / max(ground.layout.size)
    width, height = (max(200, round(length * scale)) for length in ground.layout.size)
    surface, camera = Surface((width, height)), Camera(ground.layout)
    camera.fit(surface.size, [*in_view, *(placed.at for placed in scenario.figures)])
    surface.fill(palette.TABLE)
    ground.draw(surface, camera.origin, camera.zoom)
    surface.fill(_DUSK, special_flags=pygame.BLEND_RGB_MULT)
    for cell, share in sorted(shares.items(), key=lambda item: item[1]):
        radius = max(2, sqrt(share) * camera.cell / 2)
        pygame.draw.aacircle(surface, palette.SHADOW, camera.centre(cell), radius + 1)
        pygame.draw.aacircle(surface, palette.mix(_WARM, _HOT, share), camera.centre(cell), radius)
    file = BytesIO()
    pygame.image.save(surface, file, "heat.jpg")
    return file.getvalue()
