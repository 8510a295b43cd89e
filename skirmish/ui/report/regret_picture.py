"""A costly decision on the board: what was chosen, and what would have been better."""

from pygame import Rect, Surface

from skirmish.board import Cell
from skirmish.bots.search import Answers
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import Marks, strokes
from skirmish.draw.overlays.patches import patch
from skirmish.draw.palette import Colour, Palette
from skirmish.draw.scene import Scene
from skirmish.lab.review.regrets import Regret
from skirmish.model.figure import Figure
from skirmish.model.options import TaggedOption
from skirmish.ui.framed_picture import FramedPicture
from skirmish.ui.pictures import framing

_MARGIN = 2  # cells round what is marked, at most


class RegretPicture(FramedPicture):
    """The answer given is dashed, and the better one solid. Each is labelled where it leads."""

    def __init__(self, regret: Regret) -> None:
        self.regret = regret

    def paint(self, size: tuple[int, int], colours: Palette) -> Surface:
        regret, state = self.regret, self.regret.state
        scene = Scene(state.scenario, colours, consult_rules=False)
        given, better = self._cells(regret.given), self._cells(regret.better)
        other = state.figures[regret.decision.other or regret.decision.figure]
        cells = [*regret.stepper.cells, *other.cells, *given, *better]
        camera, picture = framing(scene.layout, cells, size, _MARGIN), Surface(size)
        picture.fill(palette.WELL)
        scene.draw(picture, state, camera, Marks(selected=regret.decision.figure))
        shown = camera.board_in_view().clip(picture.get_rect())
        self._mark(picture, camera, given, palette.BAD, dashed=True)
        self._mark(picture, camera, better, palette.GOOD, dashed=False)
        first = _label(picture, camera, given, "Chosen", palette.BAD, shown)
        _label(picture, camera, better, "Better", palette.GOOD, shown, clear_of=first)
        return picture.subsurface(shown)

    def _cells(self, answers: Answers) -> tuple[Cell, ...]:
        """Where it ends, or whom it is aimed at; for any other answer, the figure's own place."""
        state, last = self.regret.state, answers[-1]
        figure: Figure = self.regret.stepper
        if isinstance(last, TaggedOption) and last.target:
            figure = state.figures[last.target]
        elif isinstance(last, TaggedOption) and last.cell:
            return tuple(state.board.grid.footprint(last.cell, figure.base))
        return tuple(figure.cells)

    def _mark(
        self, picture: Surface, camera: Camera, cells: tuple[Cell, ...], ink: Colour, dashed: bool
    ) -> None:
        pen, own = strokes.pen_for(camera) + 1, self.regret.stepper.cells
        outline = patch(camera.layout, frozenset(cells))
        outline.outline(picture, camera, palette.INK, pen + 2)
        outline.outline(picture, camera, ink, pen, dashed=dashed)
        start, end = (camera.project(camera.layout.middle(each)) for each in (own, cells))
        if start != end:
            ends = strokes.shortened(start, end, camera.cell / 3, camera.cell / 6)
            strokes.arrow(picture, ink, ends, pen + 1, dashed)


def _label(
    picture: Surface,
    camera: Camera,
    cells: tuple[Cell, ...],
    word: str,
    fill: Colour,
    within: Rect,
    clear_of: Rect | None = None,
) -> Rect:
    """It hangs from the foot of the cells, so that it hides no face there."""
    plate = strokes.label(word, strokes.lettering(camera), palette.INK, fill)
    x = camera.project(camera.layout.middle(cells))[0]
    y = max(camera.centre(cell)[1] for cell in cells) + camera.cell / 2
    box = plate.get_rect(center=(x, y)).clamp(within)
    if clear_of and box.colliderect(clear_of):
        fits = clear_of.bottom + box.height <= within.bottom
        box.top = clear_of.bottom if fits else clear_of.top - box.height
    picture.blit(plate, box)
    return box
