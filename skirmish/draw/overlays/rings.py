"""A figure's SR, MR, LR and XR rings, with its weapon's ideal band marked."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from skirmish.board import Band, Cell, Size
from skirmish.board.bases import gaps_in
from skirmish.board.board import OFF_BOARD
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import Layout
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.patches import patch
from skirmish.draw.palette import Palette
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.arms import arms_of

_SMALLEST_LETTERED_CELL = 20


class _Ring(NamedTuple):
    band: Band
    cells: tuple[Cell, ...]  # the best place for its label first
    disc: frozenset[Cell]  # with all that lies within it


def draw_rings(
    surface: Surface,
    camera: Camera,
    state: State,
    figure: Figure,
    colours: Palette,
    ideal_only: bool = False,
    flags: Sequence[Rect] = (),
) -> None:
    """They stop where the board does, and dots lie only where an enemy could stand.

    Their labels keep out from under the figures and the `flags`, if there is room.
    """
    weapon, pen = arms_of(state, figure).in_hand, strokes.pen_for(camera)
    layout, terrain = camera.layout, state.board.terrain
    pale = palette.mix(colours.band, palette.FOCUS, 0.45)
    for ring in _rings(layout, figure.cells, figure.base):
        if ideal_only and ring.band is not weapon.ideal:
            continue
        ground = frozenset(cell for cell in ring.disc if terrain(cell).name != OFF_BOARD.name)
        cells, disc = [cell for cell in ring.cells if cell in ground], patch(layout, ground)
        if not cells:
            continue
        if ring.band is weapon.ideal:
            footing = frozenset(cell for cell in cells if terrain(cell).cost is not None)
            patch(layout, footing).tint(surface, camera, colours.ideal, "dotted")
            disc.outline(surface, camera, palette.INK, pen + 3)
            disc.outline(surface, camera, colours.ideal, pen + 1)
            ink, fill = palette.INK, colours.ideal
        elif weapon.penalty(ring.band) is not None:
            disc.outline(surface, camera, colours.band, pen + 2, dashed=True)
            disc.outline(surface, camera, pale, pen, dashed=True)
            ink, fill = palette.FOCUS, colours.band
        else:
            disc.outline(surface, camera, pale, 1, dashed=True)
            ink, fill = palette.MUTED, palette.PANEL
        if camera.cell >= _SMALLEST_LETTERED_CELL:
            label = strokes.label(ring.band.value, strokes.lettering(camera) - 2, ink, fill)
            free = [cell for cell in cells if cell not in state.occupied] or cells
            surface.blit(label, _clear_box(camera, label, free, flags))


def _clear_box(camera: Camera, label: Surface, cells: list[Cell], flags: Sequence[Rect]) -> Rect:
    def box(cell: Cell) -> Rect:
        x, y = camera.layout.centre(cell)
        return label.get_rect(center=camera.project((x, y - camera.layout.radius * 0.6)))

    return next((spot for spot in map(box, cells) if spot.collidelist(flags) < 0), box(cells[0]))


@lru_cache(maxsize=64)
def _rings(layout: Layout, base: tuple[Cell, ...], size: Size) -> list[_Ring]:
    """The farthest first, whether or not they lie on the board."""
    reached, by_step = set(base), [set(base)]
    for _ in range(gaps_in(size, Band.XR)[-1] + 1):
        beside = {near for cell in by_step[-1] for near in layout.tiling.grid.neighbours(cell)}
        by_step.append(beside - reached)
        reached |= beside
    rings, middle = [], layout.middle(base)[0]

    def off_centre(cell: Cell) -> tuple[int, float, float]:
        """Straight above the figure is best, and then straight below."""
        x, y = layout.centre(cell)
        return round(abs(x - middle)), y, x

    for band in reversed(Band):
        gaps = gaps_in(size, band)
        cells = sorted((cell for gap in gaps for cell in by_step[gap + 1]), key=off_centre)
        rings.append(_Ring(band, tuple(cells), frozenset[Cell]().union(*by_step[: gaps[-1] + 2])))
    return rings
