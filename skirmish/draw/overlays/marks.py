"""The marks of a choice being made: where a figure can go, what it reaches, whom it can strike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pygame import Rect, Surface

from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import ranged, strokes
from skirmish.draw.overlays.chances import Stake, chance_plate
from skirmish.draw.overlays.patches import patch
from skirmish.draw.overlays.rings import draw_rings
from skirmish.draw.overlays.strokes import lettering, pen_for
from skirmish.draw.overlays.tags import footing
from skirmish.draw.palette import Palette
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State


@dataclass(frozen=True)
class Marks:
    selected: FigureId | None = None
    asked: bool = False
    """Whether the selected figure waits for an answer, which gives it a halo."""
    moves: frozenset[Cell] = frozenset()
    stops: frozenset[Cell] = frozenset()
    """Where an enemy would stop it."""
    rings: Figure | None = None
    """Whose bands to show, standing where they are to be measured from."""
    ideal_only: bool = False
    """Whether to leave out the other three rings."""
    path: tuple[Cell, ...] = ()
    """Of the `ghost`, from where it stands."""
    ghost: Figure | None = None
    targets: Mapping[FigureId, str] = field(default_factory=dict)
    """Whom it can strike, each with its chance to show."""
    stakes: Mapping[FigureId, Stake] = field(default_factory=dict)
    """What each of those chances is of, where it is not a wound."""
    distant: frozenset[FigureId] = frozenset()
    """Those of the `targets` that it must first walk to."""
    sight: ranged.SightRange | None = None
    """The range and sight of a shooter or a caster."""
    line: ranged.LineOfFire | None = None
    area: frozenset[Cell] = frozenset()
    """Of a spell. The figures in it are among the `targets`."""
    touched: frozenset[Cell] = frozenset()
    """The doors and prizes that an act would touch."""
    cursor: Cell | None = None
    numbered: tuple[Cell, ...] = ()
    """Places that the keys from 1 upwards pick."""
    blow: tuple[FigureId, FigureId] | None = None
    """The attacker and the defender in the blow or the contest on show."""
    on_foot: bool = False
    """Whether that `blow` is struck by hand, and is no spell or contest."""
    pointed: FigureId | None = None
    """The figure under the pointer or the cursor, which shows all that there is to know of it."""

    def stake(self, target: FigureId) -> Stake:
        return self.stakes.get(target, Stake.WOUND)

    @property
    def in_play(self) -> tuple[FigureId, ...]:
        """Those whose scores matter now, even if their turns are over. The one who acts first."""
        return self.blow or ((self.selected,) if self.asked and self.selected else ())


def draw_under(
    surface: Surface,
    camera: Camera,
    state: State,
    marks: Marks,
    colours: Palette,
    flags: Sequence[Rect] = (),
) -> None:
    """The marks that lie on the ground, beneath the figures and the zones' `flags`."""
    layout, pen = camera.layout, pen_for(camera)
    if marks.sight:
        ranged.draw_sight(surface, camera, state, marks.sight, colours, flags)
    if marks.moves or marks.stops:
        patch(layout, marks.moves).tint(surface, camera, colours.move)
        patch(layout, marks.stops).tint(surface, camera, colours.stop, "hatched")
        patch(layout, marks.moves | marks.stops).outline(surface, camera, colours.move, pen)
    if marks.rings:
        draw_rings(surface, camera, state, marks.rings, colours, marks.ideal_only, flags)
    if marks.area:
        ranged.draw_area(surface, camera, marks.area, colours)
    if marks.touched:
        ranged.draw_touched(surface, camera, marks.touched, colours)
    acting = marks.blow[0] if marks.blow else marks.selected
    for name in (*marks.targets, *(marks.blow or ())):
        if name != acting and state.figures[name].fate is None:
            under = patch(layout, frozenset(state.figures[name].cells))
            colour = marks.stake(name).colour(colours)
            under.tint(surface, camera, colour)
            under.outline(surface, camera, colour, pen + 1, dashed=name in marks.distant)
    if acting and state.figures[acting].fate is None:
        under = patch(layout, frozenset(state.figures[acting].cells))
        under.tint(surface, camera, colours.path, "solid")
        under.outline(surface, camera, palette.INK, pen + 3)  # or it would be lost on snow
        under.outline(surface, camera, colours.path, pen + 1)
    if marks.line:
        ranged.draw_line_of_fire(surface, camera, state, marks.line, colours)
    if marks.ghost and marks.path:
        footprint = state.board.grid.footprint
        places = [layout.middle(footprint(at, marks.ghost.base)) for at in marks.path]
        strokes.arrow(surface, colours.path, [*map(camera.project, places)], pen * 2)


def draw_over(
    surface: Surface, camera: Camera, state: State, marks: Marks, colours: Palette
) -> None:
    """The marks that no figure may hide."""
    if marks.cursor:
        cursor = patch(camera.layout, frozenset([marks.cursor]))
        cursor.tint(surface, camera, colours.path, "brackets")
    for number, cell in enumerate(marks.numbered, 1):
        key = strokes.label(
            str(number), lettering(camera), palette.TEXT, palette.PANEL, palette.TEXT
        )
        strokes.put(surface, key, camera.centre(cell))
    for name, words in marks.targets.items():
        if words:
            cells, size = state.figures[name].cells, lettering(camera) - 1
            x, y = camera.project(camera.layout.middle(cells))
            plate = chance_plate(words, marks.stake(name), size, colours, name in marks.distant)
            feet = y + footing(len(cells), camera.cell).top
            surface.blit(plate, plate.get_rect(midbottom=(x, feet + 1)))
