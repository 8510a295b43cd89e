"""The marks of a shot or a spell: range and sight, the line of a shot, and an area."""

from collections.abc import Sequence
from heapq import nsmallest
from math import dist
from typing import NamedTuple

from pygame import Rect, Surface

from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.chances import Stake
from skirmish.draw.overlays.patches import patch
from skirmish.draw.palette import Colour, Palette
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.sight import cells_in_sight, figures_in_the_way, lines_of_sight

_SMALLEST_LETTERED_CELL = 20
_SPOTS_TRIED = 6
_BASE = 0.4  # of a cell: a line stops this short of a figure's middle


class SightRange(NamedTuple):
    """What can be seen from a base's cells, as far as a shot or a spell carries."""

    origin: tuple[Cell, ...]
    reach: int
    halved: bool = False  # whether it is harder beyond half range, as a shot is


class LineOfFire(NamedTuple):
    shooter: Figure  # standing where it would shoot from
    target: FigureId
    hindered: bool = True  # whether figures in the way count. For a spell they do not


def draw_sight(
    surface: Surface,
    camera: Camera,
    state: State,
    sight: SightRange,
    colours: Palette,
    flags: Sequence[Rect] = (),
) -> None:
    """In the colours of the rings: one for the ideal band, and one for a band with a penalty."""
    layout, pen = camera.layout, strokes.pen_for(camera)
    near, whole = _fields(state, sight)
    patch(layout, near).tint(surface, camera, colours.ideal, "wash")
    if far := whole - near:
        patch(layout, far).tint(surface, camera, colours.band, "wash")
        pale = palette.mix(colours.band, palette.FOCUS, 0.45)
        patch(layout, whole).outline(surface, camera, colours.band, pen + 2, dashed=True)
        patch(layout, whole).outline(surface, camera, pale, pen, dashed=True)
    patch(layout, near).outline(surface, camera, palette.INK, pen + 3)
    patch(layout, near).outline(surface, camera, colours.ideal, pen + 1)
    if far and camera.cell >= _SMALLEST_LETTERED_CELL:
        label = strokes.label(
            "long range", strokes.lettering(camera) - 2, palette.FOCUS, colours.band
        )
        home, taken = layout.middle(sight.origin), state.occupied

        def awkwardness(cell: Cell) -> tuple[bool, float, Cell]:
            crowded = any(near in taken for near in state.board.grid.neighbours(cell))
            return crowded, dist(layout.centre(cell), home), cell

        free = nsmallest(_SPOTS_TRIED, far - taken.keys(), key=awkwardness)
        # On a cell's upper edge, as a ring's label is, and so off the line of a level shot.
        spots = ((x, y - layout.radius) for x, y in map(layout.centre, free))
        boxes = (label.get_rect(center=camera.project(spot)) for spot in spots)
        if box := next((box for box in boxes if box.collidelist(flags) < 0), None):
            surface.blit(label, box)


def _fields(state: State, sight: SightRange) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """Within half range, and within range. The latest is kept on the state, for the next frame."""
    kept: tuple[SightRange, frozenset[Cell], frozenset[Cell]] | None = state.__dict__.get(__name__)
    if kept is None or kept[0] != sight:
        board = state.board

        def within(reach: int) -> frozenset[Cell]:
            seen = cells_in_sight(state, sight.origin, reach)
            walls = (at for at in seen if board.terrain(at).blocks_lines)
            return seen - {at for at in walls if board.terrain(at).cost is None}

        whole = within(sight.reach)
        near = within(sight.reach // 2) if sight.halved else whole
        kept = state.__dict__[__name__] = sight, near, whole
    return kept[1], kept[2]


def draw_line_of_fire(
    surface: Surface, camera: Camera, state: State, line: LineOfFire, colours: Palette
) -> None:
    """Each figure in the way is hatched. Without sight, the line is grey and ends in a bar."""
    layout, pen = camera.layout, strokes.pen_for(camera)
    shooter, target = line.shooter, state.figures[line.target]
    if shooter.name == target.name:
        return
    for name in figures_in_the_way(state, shooter, target) if line.hindered else ():
        under = patch(layout, frozenset(state.figures[name].cells))
        under.tint(surface, camera, colours.stop, "hatched")
        under.outline(surface, camera, colours.stop, pen + 1)
    start, end = (camera.project(layout.middle(each.cells)) for each in (shooter, target))
    first, last = (camera.cell * _BASE * len(each.cells) ** 0.5 for each in (shooter, target))
    tail, tip = strokes.shortened(start, end, first, last * 1.2)
    if lines_of_sight(state, shooter.cells, target.cells):
        colour = colours.target if shooter.opposes(target) else Stake.EFFECT.colour(colours)
        strokes.arrow(surface, colour, (tail, tip), pen + 2)
    else:
        strokes.tether(surface, palette.MUTED, tail, tip, pen + 1)


def draw_area(surface: Surface, camera: Camera, cells: frozenset[Cell], colours: Palette) -> None:
    colour = Stake.EFFECT.colour(colours)
    patch(camera.layout, cells).tint(
        surface, camera, palette.mix(colour, palette.FOCUS, 0.3), "solid"
    )
    _rimmed(surface, camera, cells, colour)


def draw_touched(
    surface: Surface, camera: Camera, cells: frozenset[Cell], colours: Palette
) -> None:
    """Only a rim, which leaves the door or the prize in plain view."""
    _rimmed(surface, camera, cells, Stake.CONTEST.colour(colours))


def _rimmed(surface: Surface, camera: Camera, cells: frozenset[Cell], colour: Colour) -> None:
    area, pen = patch(camera.layout, cells), strokes.pen_for(camera)
    area.outline(surface, camera, colour, 2 * pen + 4)
    area.outline(surface, camera, palette.mix(colour, palette.FOCUS, 0.8), pen + 1)
