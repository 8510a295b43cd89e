"""A costly decision on the board: what was chosen, and what would have been better."""

from collections.abc import Sequence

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
from skirmish.model.decisions import Kind
from skirmish.model.figure import Figure
from skirmish.model.options import TaggedOption
from skirmish.ui.framed_picture import FramedPicture
from skirmish.ui.pictures import framing

_MARGIN = 1.5  # cells round what is marked, at most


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
        overhang = max(0, camera.cell - min(camera.centre(cell)[1] for cell in cells))  # of heads
        across, down = camera.scroll
        camera = Camera(scene.layout, size, camera.zoom, (across, down - overhang))
        picture.fill(palette.WELL)
        asked = regret.decision
        blow = (other.name, asked.figure) if asked.kind is Kind.DEFENCE else None
        scene.draw(picture, state, camera, Marks(selected=asked.figure, blow=blow, on_foot=True))
        shown = camera.board_in_view().inflate(0, 2 * overhang).clip(picture.get_rect())
        self._mark(picture, camera, given, palette.BAD, dashed=True)
        self._mark(picture, camera, better, palette.GOOD, dashed=False)
        taken = [_box(camera, [cell]) for cell in {*state.occupied, *given, *better}]
        taken += 3 * [_box(camera, each) for each in (regret.stepper.cells, given, better)]
        for place, word, fill in ((better, "Better", palette.GOOD), (given, "Chosen", palette.BAD)):
            plate = strokes.label(word, strokes.lettering(camera), palette.INK, fill)
            box = _beside(_box(camera, place), plate, shown, taken)
            picture.blit(plate, box)
            taken += 9 * [box]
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


def _box(camera: Camera, cells: Sequence[Cell]) -> Rect:
    """Round the middles of the cells, where the faces are."""
    size = 0.7 * camera.cell
    first, *rest = (Rect(0, 0, size, size).move_to(center=camera.centre(at)) for at in cells)
    return first.unionall(rest)


def _beside(place: Rect, plate: Surface, within: Rect, taken: Sequence[Rect]) -> Rect:
    """Whichever side of the place hides least. What is `taken` several times counts for more."""
    sides = (
        plate.get_rect(midtop=place.midbottom),
        plate.get_rect(midbottom=place.midtop),
        plate.get_rect(midleft=place.midright),
        plate.get_rect(midright=place.midleft),
    )

    def hidden(box: Rect) -> int:
        return sum(part.width * part.height for part in map(box.clip, taken))

    return min((side.clamp(within) for side in sides), key=hidden)
