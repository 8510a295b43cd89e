"""Orders on the board: a sign on each figure, the places of a march, and an attack's target."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.patches import patch
from skirmish.match.orders import Assault, Delegate, FigureOrder, FigureOrders, March, Wait
from skirmish.match.orders.formation import middle_of
from skirmish.model.references import FigureId
from skirmish.model.state import State

_INK = palette.BRIGHT_BRASS
_OVERSAMPLE = 4
_Stroke = tuple[tuple[float, float], ...]  # through points of a square from -1 to 1
_SIGNS: dict[type[FigureOrder], tuple[_Stroke, ...]] = {
    Wait: (((-0.25, -0.45), (-0.25, 0.45)), ((0.25, -0.45), (0.25, 0.45))),
    March: (((-0.5, -0.4), (-0.1, 0), (-0.5, 0.4)), ((0.1, -0.4), (0.5, 0), (0.1, 0.4))),
    Assault: (((-0.42, -0.42), (0.42, 0.42)), ((-0.42, 0.42), (0.42, -0.42))),
    Delegate: (((0.38, -0.4), (-0.2, -0.45), (-0.42, 0), (-0.2, 0.45), (0.38, 0.4)),),
}


@lru_cache(maxsize=32)
def sign(kind: type[FigureOrder], size: int) -> Surface:
    """A small disc. The picture is shared."""
    radius = size * _OVERSAMPLE / 2
    sheet = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    middle = Vector2(radius, radius)
    pygame.draw.circle(sheet, palette.SHADOW, middle, radius)
    pygame.draw.circle(sheet, _INK, middle, radius * 0.88)
    for stroke in _SIGNS[kind]:
        points = [middle + Vector2(point) * radius for point in stroke]
        pygame.draw.lines(sheet, palette.INK, False, points, round(radius * 0.3))
    return pygame.transform.smoothscale(sheet, (size, size))


def draw_orders(
    surface: Surface,
    camera: Camera,
    state: State,
    orders: FigureOrders,
    moving: Mapping[str, object],
) -> None:
    """Figures that are `moving` in an animation go without their signs."""
    size = max(round(camera.cell * 0.32), 11)
    targets = {order.target for order in orders.values() if isinstance(order, Assault)}
    for name in targets & state.figures.keys():
        if state.figures[name].fate is None:
            _ring_target(surface, camera, state, name)
    for name, order in orders.items():
        figure = state.figures.get(name)  # the animation may not have come to its entrance
        if figure is None or figure.fate:
            continue
        if isinstance(order, March) and order.place not in state.occupied:
            cells = state.board.grid.footprint(order.place, figure.base)
            spot = camera.project(camera.layout.middle(cells))
            pygame.draw.aacircle(surface, palette.SHADOW, spot, size * 0.4 + 1, 4)
            pygame.draw.aacircle(surface, _INK, spot, size * 0.4, 2)
        if name not in moving:
            x, y = camera.project(camera.layout.middle(figure.cells))
            out = camera.cell * (len(figure.cells) ** 0.5 / 2 - 0.17)
            strokes.put(surface, sign(type(order), size), (x - out, y - out))


def draw_selection(
    surface: Surface, camera: Camera, state: State, names: Iterable[FigureId]
) -> None:
    cells = frozenset(cell for name in names for cell in state.figures[name].cells)
    if cells:
        edge, pen = patch(camera.layout, cells), strokes.pen_for(camera) + 1
        edge.outline(surface, camera, palette.SHADOW, pen + 2)
        edge.outline(surface, camera, _INK, pen)


def draw_preview(surface: Surface, camera: Camera, state: State, orders: FigureOrders) -> None:
    """One order, as it would be for these figures: an arrow to their places or their target."""
    layout, party = camera.layout, [state.figures[name] for name in orders]
    match first := orders[party[0].name]:
        case Assault(target):
            _ring_target(surface, camera, state, target)
            end = layout.middle(state.figures[target].cells)
        case March():
            end = layout.centre(first.goal)
            cells = frozenset(
                cell
                for figure, order in zip(party, orders.values(), strict=True)
                if isinstance(order, March)
                for cell in state.board.grid.footprint(order.place, figure.base)
            )
            patch(layout, cells).tint(surface, camera, _INK, "solid")
        case _:
            return
    start = camera.centre(middle_of(state.board, party))
    line = strokes.shortened(start, camera.project(end), camera.cell / 2, camera.cell / 2)
    strokes.arrow(surface, _INK, line, strokes.pen_for(camera) + 2)


def _ring_target(surface: Surface, camera: Camera, state: State, name: FigureId) -> None:
    cells = state.figures[name].cells
    middle = Vector2(camera.project(camera.layout.middle(cells)))
    radius, pen = camera.cell * (len(cells) ** 0.5 / 2 + 0.08), strokes.pen_for(camera) + 1
    for colour, rim in ((palette.SHADOW, 1), (_INK, 0)):
        pygame.draw.aacircle(surface, colour, middle, radius + rim, pen + 2 * rim)
        for angle in (45, 135, 225, 315):
            way = Vector2(radius, 0).rotate(angle)
            strokes.line(surface, colour, middle + way * 0.85, middle + way * 1.3, pen + 2 * rim)
