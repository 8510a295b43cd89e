"""Still pictures of a battle, for the menus, the library and the report."""

from collections.abc import Iterable
from operator import itemgetter

import pygame

from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL, Layout
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Palette
from skirmish.draw.scene import Scene
from skirmish.model.scenario import Scenario
from skirmish.model.state import State, opening_state
from skirmish.ui.framed_picture import FramedPicture

# Cells of ground shown round the subject: at least, and on a big map at most.
_LEAST_MARGIN, _MOST_MARGIN = 1.2, 8
_STILL_MARGIN = 2  # the most round the figures of a battle that has begun
_HEAD = 0.85  # cells from the middle of a base to the top of a helmet
_AIR = 8  # pixels round a zone's name


def framing(
    layout: Layout, cells: Iterable[Cell], size: tuple[int, int], most_margin: float = _MOST_MARGIN
) -> Camera:
    """A view that holds all these cells. Unlike `Camera.fit`, it crops the board to fill it."""
    xs, ys = zip(*map(layout.centre, cells), strict=True)
    spans: tuple[float, float] = (max(xs) - min(xs), max(ys) - min(ys))

    def holding(margin: float) -> float:
        return min(size[axis] / (spans[axis] + 2 * margin * CELL) for axis in (0, 1))

    filling = max(size[axis] / layout.size[axis] for axis in (0, 1))
    zoom = min(holding(_LEAST_MARGIN), max(filling, holding(most_margin)))

    def scroll(axis: int, start: float) -> float:
        spare = layout.size[axis] * zoom - size[axis]
        centring = (start + spans[axis] / 2) * zoom - size[axis] / 2
        return spare / 2 if spare < 0 else min(max(centring, 0), spare)

    return Camera(layout, size, zoom, (scroll(0, min(xs)), scroll(1, min(ys))))


class ScenarioPicture(FramedPicture):
    """A scenario before its first round. A `bare` one is the ground alone, for thumbnails."""

    def __init__(self, scenario: Scenario, *, bare: bool = False) -> None:
        self.scenario, self._bare = scenario, bare

    def paint(self, size: tuple[int, int], colours: Palette) -> pygame.Surface:
        scene, state = Scene(self.scenario, colours), opening_state(self.scenario)
        if not self._bare:
            return paint_figures(scene, state, size)
        camera, picture = framing(scene.layout, state.occupied, size), _blank(size)
        scene.ground.draw(picture, camera.origin, camera.zoom)
        return picture.subsurface(camera.board_in_view())


class StatePicture(FramedPicture):
    """One moment of a battle."""

    def __init__(self, state: State) -> None:
        self.state = state

    def paint(self, size: tuple[int, int], colours: Palette) -> pygame.Surface:
        scene = Scene(self.state.scenario, colours, consult_rules=False)
        return paint_figures(scene, self.state, size, _STILL_MARGIN)


def paint_figures(
    scene: Scene, state: State, size: tuple[int, int], most_margin: float = _MOST_MARGIN
) -> pygame.Surface:
    """The figures and the objectives, with a border if a head or a name stands out of the board."""
    cells = [*state.occupied, *scene.objective_cells] or [f.at for f in state.scenario.figures]
    camera = framing(scene.layout, cells, size, most_margin)
    across, down = _overhang(state, camera)
    if across or down:
        inner = framing(
            scene.layout, cells, (size[0] - 2 * across, size[1] - 2 * down), most_margin
        )
        scroll = (inner.scroll[0] - across, inner.scroll[1] - down)
        camera = Camera(scene.layout, size, inner.zoom, scroll)
    picture = _blank(size)
    scene.draw(picture, state, camera)
    shown = camera.board_in_view().inflate(2 * across, 2 * down)
    return picture.subsurface(shown.clip(picture.get_rect()))


def _blank(size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.Surface(size)
    picture.fill(palette.WELL)
    return picture


def _overhang(state: State, camera: Camera) -> tuple[int, int]:
    """How far heads and the names of zones may stand out of the board, across and down."""
    board, scenario = camera.board_in_view(), state.scenario
    whole = board.copy()
    for cell in state.occupied:
        x, y = camera.centre(cell)
        whole.union_ip((x, y - _HEAD * camera.cell, 1, 1))
    for zone in {goal.zone for side in scenario.sides for goal in side.objectives if goal.zone}:
        name = strokes.label(zone, strokes.lettering(camera), palette.TEXT, palette.SHADOW)
        cells = scenario.zone_cells[zone]
        for cell in (pick(cells, key=itemgetter(axis)) for pick in (min, max) for axis in (0, 1)):
            whole.union_ip(name.get_rect(center=camera.centre(cell)).inflate(_AIR, camera.cell))
    across = max(board.left - whole.left, whole.right - board.right)
    down = max(board.top - whole.top, whole.bottom - board.bottom)
    return min(across, camera.size[0] // 4), min(down, camera.size[1] // 4)
