"""Setting each human side's figures on the board before a battle."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from skirmish import words
from skirmish.board import Cell
from skirmish.draw import palette, text
from skirmish.draw.camera import Camera
from skirmish.draw.overlays.marks import Marks
from skirmish.draw.overlays.patches import patch
from skirmish.draw.scene import Scene
from skirmish.files.consequences import entrances
from skirmish.files.scenario.quick import deployment_cells
from skirmish.model.figure import Figure
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.model.state import opening_state
from skirmish.ui import keys
from skirmish.ui.canvas import Canvas, Control
from skirmish.ui.framed_picture import frame
from skirmish.ui.keyboard import key_of
from skirmish.ui.layout import inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus import kit
from skirmish.ui.menus.drops import Drop, drop_at
from skirmish.ui.pictures import framing
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, button, page, panel

_SMALLEST_CELL = 24  # if the enemy fits in view only with smaller cells than this, it is left out


class DeployScreen(Screen):
    """The human sides take turns. A click or Enter picks a figure up, and another puts it down."""

    title = "Deploy"

    def __init__(
        self, app: ScreenHost, scenario: Scenario, start: Callable[[Scenario], object]
    ) -> None:
        super().__init__(app)
        self._start = start
        self.held: Figure | None = None
        colours = palette.palette_for(app.settings.colour_blind)
        self._scene = Scene(scenario, colours, landmarks=_ways_in(scenario))
        self._board, self._camera = Rect(), Camera(self._scene.layout)
        self.set_out(scenario)
        self.controls.focus = "board"

    def set_out(self, scenario: Scenario) -> None:
        """Starts again with this scenario's figures. Its map must be the first one's."""
        self.state = self._as_given = opening_state(scenario)
        self._waiting = [side.name for side in scenario.sides if side.player == HUMAN]
        self._next_side()

    def back(self) -> None:
        if self.held:
            self.held = None
        else:
            self.app.pop()

    def point_of(self, cell: Cell) -> tuple[int, int]:
        """Where a cell's centre was in the last frame."""
        x, y = self._camera.centre(cell)
        return self._board.left + round(x), self._board.top + round(y)

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, self.title, self.back)
        self.draw_aside(canvas, area)
        bar = panel(canvas, take_bottom(area, canvas.px(72), canvas.px(12)), margin=12)
        self._draw_board(canvas, inset(area, canvas.px(2)))
        label = f"Next: {words.side(self._waiting[0])}" if self._waiting else "Fight"
        done = take_right(bar, canvas.px(190 if self._waiting else 150), canvas.px(GAP))
        button(
            canvas,
            done,
            label,
            self._finish,
            id="done",
            look="primary",
            size=18,
            key="f",
            may_cut=True,
        )
        side_name(canvas, take_left(bar, canvas.px(90)), self.side, self._scene.styles[self.side])
        if shown := self.held or self._figure_at(self.cursor):
            line = f"{shown.name}: {kit.summary(shown.character)}"
            row = take_top(bar, bar.height // 2)
            text.write(canvas.surface, line, row, canvas.style(bold=True), may_cut=True)
        hint = "Click a figure to move it, or use the arrows and Enter."
        colour = palette.MUTED
        if drop := self._drop():
            hint = "Put it down in the marked area, or on a friend to change places."
            if drop.refusal:
                hint, colour = drop.refusal, palette.BAD
            elif len(drop.moved) > 1:
                hint = f"It would change places with {drop.moved[1].name}."
        text.write(canvas.surface, hint, bar, canvas.style(14, colour), may_cut=bool(drop))

    def draw_aside(self, canvas: Canvas, area: Rect) -> None:
        """A subclass may take a column off `area`."""

    def _draw_board(self, canvas: Canvas, rect: Rect) -> None:
        canvas.add(Control("board", rect, self._use_cursor, typed=self._steer))
        self._board, layout = rect, self._scene.layout
        cells = [*self.area, *self._as_given.occupied, *self._scene.objective_cells]
        self._camera = framing(layout, cells, rect.size)
        if self._camera.cell < canvas.px(_SMALLEST_CELL):
            self._camera = framing(layout, self.area, rect.size)
        if (pointer := canvas.pointer) and rect.collidepoint(pointer):
            self.cursor = self._camera.cell_at((pointer[0] - rect.left, pointer[1] - rect.top))
        marks = Marks(moves=self.area, cursor=self.cursor)
        if drop := self._drop():
            ghost = drop.moved[0]
            marks = Marks(moves=self.area, selected=ghost.name, ghost=ghost)
        view = canvas.surface.subsurface(rect)
        view.fill(palette.WELL)
        self._scene.draw(view, self.state, self._camera, marks)
        if drop:
            self._draw_bases(canvas, view, drop)
        frame(canvas, rect)

    def _draw_bases(self, canvas: Canvas, view: Surface, drop: Drop) -> None:
        """A refused drop has a broken outline, and the cells at fault are hatched."""
        layout, refused = self._scene.layout, bool(drop.faults)
        patch(layout, frozenset(drop.faults)).tint(view, self._camera, palette.BAD, "hatched")
        for figure in drop.moved:
            base = patch(layout, frozenset(figure.cells))
            base.outline(view, self._camera, palette.SHADOW, canvas.px(6), refused)
            colour = palette.BAD if refused else palette.FOCUS
            base.outline(view, self._camera, colour, canvas.px(3), refused)

    def _steer(self, event: pygame.Event) -> bool:
        step = keys.ARROWS.get(key_of(event))
        if step:
            self.app.using_keys = True
            cell = self._scene.layout.beside(self.cursor, step)
            if self._board.collidepoint(self.point_of(cell)):
                self.cursor = cell
        return step is not None

    def _figure_at(self, cell: Cell) -> Figure | None:
        return self.state.figures.get(self.state.occupied.get(cell, ""))

    def _use_cursor(self) -> None:
        if drop := self._drop():
            if drop.refusal:
                self.app.toast(drop.refusal)
            else:
                self.state, self.held = drop.after(self.state), None
                self.app.play_sound("step")
        elif figure := self._figure_at(self.cursor):
            if figure.side == self.side:
                self.held = figure
            else:
                self.app.toast(f"{figure.name} is on another side. Pick one of your own.")

    def _drop(self) -> Drop | None:
        return drop_at(self.state, self.held, self.cursor, self.area) if self.held else None

    def _next_side(self) -> None:
        self.side = self._waiting.pop(0)
        self.area = deployment_cells(self._as_given.scenario, self.side)
        self.held = None
        self.cursor = next(
            each.at for each in self.state.scenario.figures if each.side == self.side
        )

    def _finish(self) -> None:
        if self._waiting:
            self._next_side()
            self.controls.focus = "board"
        else:
            self._start(self.state.scenario)


def _ways_in(scenario: Scenario) -> list[str]:
    """The zones where a mission's waves will enter. Its briefing foretells them."""
    return [each.zone for each in entrances(scenario) if each.zone]
