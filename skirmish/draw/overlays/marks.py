"""The marks of a choice being made: where a figure can go, what it reaches, whom it can strike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pygame import Rect, Surface

from skirmish.board import Cell
from skirmish.draw import palette, shapes
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.patches import patch
from skirmish.draw.overlays.rings import draw_rings
from skirmish.draw.overlays.strokes import lettering, pen_for
from skirmish.draw.palette import Palette
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

_MOST_HIDDEN = 0.8  # of a cell's width: a target's odds go under a figure that they would hide


@dataclass(frozen=True)
class Marks:
    selected: FigureId | None = None
    asked: bool = False
    """Whether the selected figure waits for an answer, which hangs a pointer over it."""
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
    distant: frozenset[FigureId] = frozenset()
    """Those of the `targets` that it must first walk to."""
    cursor: Cell | None = None
    numbered: tuple[Cell, ...] = ()
    """Places that the keys from 1 upwards pick."""
    blow: tuple[FigureId, FigureId] | None = None
    """The attacker and the defender in the blow or the contest on show."""

    @property
    def linked(self) -> FigureId | None:
        """Whose lines of engagement are bold."""
        return self.rings.name if self.rings else self.selected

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
    if marks.moves or marks.stops:
        patch(layout, marks.moves).tint(surface, camera, colours.move)
        patch(layout, marks.stops).tint(surface, camera, colours.stop, "hatched")
        patch(layout, marks.moves | marks.stops).outline(surface, camera, colours.move, pen)
    if marks.rings:
        draw_rings(surface, camera, state, marks.rings, colours, marks.ideal_only, flags)
    for name in marks.targets:
        under = patch(layout, frozenset(state.figures[name].cells))
        under.tint(surface, camera, colours.target)
        under.outline(surface, camera, colours.target, pen + 1, dashed=name in marks.distant)
    if marks.selected and state.figures[marks.selected].fate is None:
        under = patch(layout, frozenset(state.figures[marks.selected].cells))
        under.tint(surface, camera, colours.path, "solid")
        under.outline(surface, camera, colours.path, pen + 1)
    if marks.ghost and marks.path:
        footprint = state.board.grid.footprint
        places = [layout.middle(footprint(at, marks.ghost.base)) for at in marks.path]
        strokes.arrow(surface, colours.path, [*map(camera.project, places)], pen * 2)


def draw_over(
    surface: Surface, camera: Camera, state: State, marks: Marks, colours: Palette
) -> None:
    """The marks that no figure may hide."""
    if marks.asked and marks.selected:
        top = patch(camera.layout, frozenset(state.figures[marks.selected].cells)).rim[0]
        x, y = camera.project(
            (camera.layout.middle(state.figures[marks.selected].cells)[0], top[1])
        )
        size = lettering(camera) + 2
        shapes.arrow(surface, "down", (x, y - size * 1.1 + 1), size + 6, palette.SHADOW)
        shapes.arrow(surface, "down", (x, y - size * 1.1), size, colours.path)
    if marks.cursor:
        cursor = patch(camera.layout, frozenset([marks.cursor]))
        cursor.tint(surface, camera, colours.path, "brackets")
    for number, cell in enumerate(marks.numbered, 1):
        key = strokes.label(str(number), lettering(camera), palette.TEXT, palette.PANEL)
        strokes.put(surface, key, camera.centre(cell))
    for name, words in marks.targets.items():
        if words:
            cells = state.figures[name].cells
            x, y = camera.project(camera.layout.middle(cells))
            fill = palette.PANEL if name in marks.distant else colours.target
            edge = colours.target if name in marks.distant else palette.FOCUS
            tag = strokes.label(words, lettering(camera) - 1, palette.FOCUS, fill, edge)
            feet = y + camera.cell * (len(cells) ** 0.5 / 2 - 0.12)
            box = tag.get_rect(bottomright=(x + camera.cell * 0.52, feet))
            if box.width > camera.cell * _MOST_HIDDEN:
                box.midtop = (round(x), round(feet))
            surface.blit(tag, box)
