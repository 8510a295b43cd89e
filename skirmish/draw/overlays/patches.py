"""Sets of cells, tinted and outlined. Only what is in view costs anything to draw."""

from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from skirmish.board import Cell
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import Layout
from skirmish.draw.palette import FOCUS, SHADOW, Colour, mix
from skirmish.model.art import Point

Pattern = Literal["plain", "solid", "wash", "hatched", "dotted", "brackets"]

_OVERSAMPLE = 2
_GAP_SHARE = 0.22  # of an edge, left out at each end of a dash
_TILE_SHARE = 0.9  # of a cell, so that tinted cells can be counted


class Highlight:
    def __init__(self, layout: Layout, cells: frozenset[Cell]) -> None:
        self._layout, self._cells = layout, cells

    @cached_property
    def _centres(self) -> NDArray[np.float64]:
        return np.array([self._layout.centre(cell) for cell in self._cells]).reshape(-1, 2)

    @cached_property
    def _edges(self) -> NDArray[np.float64]:
        return np.array(self._layout.border(self._cells)).reshape(-1, 2, 2)

    @cached_property
    def rim(self) -> list[Point]:
        """Points of the world on its upper edge and then its lower, each from the middle out."""
        xs, ys = self._centres.T
        points: list[Point] = []
        for y, outwards in ((ys.min(), -self._layout.radius), (ys.max(), self._layout.radius)):
            row = np.sort(xs[ys == y])
            order = np.abs(row - row.mean()).argsort(kind="stable")
            points += [(x, y + outwards) for x in row[order]]
        return points

    @cached_property
    def middle(self) -> Point:
        x, y = self._centres.mean(axis=0)
        return x, y

    def shows(self, camera: Camera) -> bool:
        """Whether the centre of any of its cells is in view."""
        return bool(_seen(self._centres, camera, margin=0).any())

    def tint(
        self, surface: Surface, camera: Camera, colour: Colour, pattern: Pattern = "plain"
    ) -> None:
        self.strew(surface, camera, stamp(self._layout.corners, camera.zoom, colour, pattern))

    def strew(self, surface: Surface, camera: Camera, tile: Surface) -> None:
        """Centres the picture on each of its cells."""
        centres = self._centres[_seen(self._centres, camera)]
        corners = centres * camera.zoom - camera.origin - np.array(tile.size) / 2
        surface.fblits([(tile, corner) for corner in corners.round().tolist()])

    def outline(
        self, surface: Surface, camera: Camera, colour: Colour, width: int, dashed: bool = False
    ) -> None:
        edges = self._edges[_seen(self._edges[:, 0], camera)] * camera.zoom - camera.origin
        if dashed:
            edges += (edges[:, ::-1] - edges) * _GAP_SHARE
        for start, end in edges.round().tolist():
            pygame.draw.line(surface, colour, start, end, width)


@lru_cache(maxsize=64)
def patch(layout: Layout, cells: frozenset[Cell]) -> Highlight:
    return Highlight(layout, cells)


def _seen(points: NDArray[np.float64], camera: Camera, margin: int = 2) -> NDArray[np.bool_]:
    left, top, right, bottom = camera.in_view(margin)
    xs, ys = points[:, 0], points[:, 1]
    return (xs > left) & (xs < right) & (ys > top) & (ys < bottom)


def _deepened(colour: Colour) -> Colour:
    """Darker and stronger, since a thin wash of a pale colour is lost on snow or sand."""
    red, green, blue = (round(255 * (part / 255) ** 1.8) for part in colour)
    return red, green, blue


@lru_cache(maxsize=48)
def stamp(corners: tuple[Point, ...], zoom: float, colour: Colour, pattern: Pattern) -> Surface:
    """One cell's tint. The patterns tell overlays apart where colour cannot."""
    scale = zoom * _OVERSAMPLE
    half = pygame.Vector2(max(x for x, _ in corners), max(y for _, y in corners)) * scale
    size = [max(round(length), 1) for length in half * 2 / _OVERSAMPLE]
    sheet = Surface([length * _OVERSAMPLE for length in size], pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    shape = [half + pygame.Vector2(corner) * scale * _TILE_SHARE for corner in corners]
    pen = max(round(3 * scale), 1)
    match pattern:
        case "plain" | "solid":
            fill = (*_deepened(colour), 92) if pattern == "plain" else (*colour, 170)
            pygame.draw.polygon(sheet, fill, shape)
            pygame.draw.polygon(sheet, (*mix(colour, FOCUS, 0.5), 170), shape, max(pen // 2, 2))
        case "wash":
            pygame.draw.polygon(sheet, (*colour, 62), shape)
        case "hatched":
            pygame.draw.polygon(sheet, (*colour, 255), shape)
            stripes = np.add.outer(*map(np.arange, sheet.size)) // (2 * pen) % 3 == 0
            alpha = pygame.surfarray.pixels_alpha(sheet)
            alpha[:] = np.where(stripes, 190, 70) * (alpha > 0)
            del alpha
        case "dotted":
            pygame.draw.circle(sheet, (*SHADOW, 235), half, pen * 2.4)
            pygame.draw.circle(sheet, (*colour, 255), half, pen * 1.5)
        case "brackets":
            for place, corner in enumerate(shape):
                before, after = shape[place - 1], shape[(place + 1) % len(shape)]
                arms = [corner.lerp(before, 0.28), corner, corner.lerp(after, 0.28)]
                pygame.draw.lines(sheet, (*SHADOW, 200), False, arms, pen + 2 * _OVERSAMPLE)
                pygame.draw.lines(sheet, (*colour, 255), False, arms, pen)
    return pygame.transform.smoothscale(sheet, size)
