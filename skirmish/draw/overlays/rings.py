"""A figure's SR, MR, LR and XR rings, with its weapon's ideal band marked."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from skirmish.board import Band, Cell, Size
from skirmish.board.bases import gaps_in
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import Layout
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.patches import Patch
from skirmish.draw.palette import Palette
from skirmish.model.art import Point
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.arms import in_hand

_SMALLEST_LETTERED_CELL = 20


class _Ring(NamedTuple):
    band: Band
    cells: Patch
    disc: Patch  # with all that lies within it
    label_at: Point


def draw_rings(
    surface: Surface, camera: Camera, state: State, figure: Figure, colours: Palette
) -> None:
    weapon, pen = in_hand(state, figure), strokes.pen_for(camera)
    pale = palette.mix(colours.band, palette.FOCUS, 0.45)
    for ring in _rings(camera.layout, figure.cells, figure.base):
        if ring.band is weapon.ideal:
            ring.cells.tint(surface, camera, colours.ideal, "dotted")
            ring.disc.outline(surface, camera, colours.ideal, pen)
            ink, fill = palette.INK, colours.ideal
        elif weapon.penalty(ring.band) is not None:
            ring.disc.outline(surface, camera, pale, pen, dashed=True)
            ink, fill = palette.FOCUS, colours.band
        else:
            ring.disc.outline(surface, camera, pale, 1, dashed=True)
            ink, fill = palette.MUTED, palette.PANEL
        if camera.cell >= _SMALLEST_LETTERED_CELL:
            label = strokes.label(ring.band.value, strokes.lettering(camera) - 2, ink, fill)
            strokes.put(surface, label, camera.project(ring.label_at))


@lru_cache(maxsize=64)
def _rings(layout: Layout, base: tuple[Cell, ...], size: Size) -> list[_Ring]:
    """The farthest first, without any that lies wholly off the board."""
    reached, by_step = set(base), [set(base)]
    for _ in range(gaps_in(size, Band.XR)[-1] + 1):
        beside = {near for cell in by_step[-1] for near in layout.tiling.grid.neighbours(cell)}
        by_step.append(
            {
                (x, y)
                for x, y in beside - reached
                if 0 <= x < layout.columns and 0 <= y < layout.rows
            }
        )
        reached |= beside
    rings, middle = [], layout.middle(base)[0]
    for band in reversed(Band):
        gaps = gaps_in(size, band)
        cells = frozenset[Cell]().union(*[by_step[gap + 1] for gap in gaps])
        disc = frozenset[Cell]().union(*by_step[: gaps[-1] + 2])
        if cells:
            # In the cell straight above the figure, or below it where the board ends above.
            x, y = min(
                map(layout.centre, cells), key=lambda at: (round(abs(at[0] - middle)), at[1], at[0])
            )
            label_at = (x, y - layout.radius * 0.6)
            rings.append(_Ring(band, Patch(layout, cells), Patch(layout, disc), label_at))
    return rings
