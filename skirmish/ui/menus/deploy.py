"""Setting each human side's figures on the board before a quick battle."""

from collections.abc import Callable

import pygame
from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.board import Cell
from skirmish.draw import palette, text
from skirmish.draw.camera import Camera
from skirmish.draw.overlays.marks import Marks
from skirmish.draw.scene import Scene
from skirmish.files.scenario.quick import deployment_cells
from skirmish.model.figure import Figure
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.model.state import State, opening_state
from skirmish.ui import keys
from skirmish.ui.canvas import Canvas, Control
from skirmish.ui.framed_picture import frame
from skirmish.ui.keyboard import key_of
from skirmish.ui.layout import inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus import kit
from skirmish.ui.pictures import framing
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, button, page, panel

_SMALLEST_CELL = 24  # if the enemy fits in view only with smaller cells than this, it is left out


class DeployScreen(Screen):
    """The human sides take turns. A click or Enter picks a figure up, and another puts it down."""

    def __init__(
        self, app: ScreenHost, scenario: Scenario, start: Callable[[Scenario], object]
    ) -> None:
        super().__init__(app)
        self.state = self._as_given = opening_state(scenario)
        self._start = start
        self.held: Figure | None = None
        self._waiting = [side.name for side in scenario.sides if side.player == HUMAN]
        self._scene = Scene(scenario, palette.palette_for(app.settings.colour_blind))
        self._board, self._camera = Rect(), Camera(self._scene.layout)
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
        area = page(canvas, "Deploy", self.app.pop)
        bar = panel(canvas, take_bottom(area, canvas.px(72), canvas.px(12)), margin=12)
        self._draw_board(canvas, inset(area, canvas.px(2)))
        label = f"Next: {words.side(self._waiting[0])}" if self._waiting else "Fight"
        done = take_right(bar, canvas.px(190), canvas.px(GAP))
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
        side_name(canvas, take_left(bar, canvas.px(110)), self.side, self._scene.styles[self.side])
        if shown := self.held or self._figure_at(self.cursor):
            line = f"{shown.name}: {kit.summary(shown.character)}"
            row = take_top(bar, bar.height // 2)
            text.write(canvas.surface, line, row, canvas.style(bold=True), may_cut=True)
        hint = "Pick a figure up to move it, with a click or with the arrows and Enter."
        if self.held:
            hint = "Put it down in the marked area, or on a friend to change places."
        text.write(canvas.surface, hint, bar, canvas.style(14, palette.MUTED))

    def _draw_board(self, canvas: Canvas, rect: Rect) -> None:
        canvas.add(Control("board", rect, self._use_cursor, typed=self._steer))
        self._board, layout = rect, self._scene.layout
        self._camera = framing(layout, [*self.area, *self._as_given.occupied], rect.size)
        if self._camera.cell < canvas.px(_SMALLEST_CELL):
            self._camera = framing(layout, self.area, rect.size)
        if (pointer := canvas.pointer) and rect.collidepoint(pointer):
            self.cursor = self._camera.cell_at((pointer[0] - rect.left, pointer[1] - rect.top))
        marks = Marks(moves=self.area, cursor=self.cursor)
        if self.held:
            after = self._put_down(self.held)
            ghost = after.figures[self.held.name] if after else None
            marks = Marks(moves=self.area, cursor=self.cursor, selected=self.held.name, ghost=ghost)
        view = canvas.surface.subsurface(rect)
        view.fill(palette.WELL)
        self._scene.draw(view, self.state, self._camera, marks)
        frame(canvas, rect)

    def _steer(self, event: pygame.Event) -> bool:
        step = keys.ARROWS.get(key_of(event))
        if step:
            self.app.using_keys = True
            cell = (self.cursor[0] + step[0], self.cursor[1] + step[1])
            if self._board.collidepoint(self.point_of(cell)):
                self.cursor = cell
        return step is not None

    def _figure_at(self, cell: Cell) -> Figure | None:
        return self.state.figures.get(self.state.occupied.get(cell, ""))

    def _use_cursor(self) -> None:
        if self.held is None:
            figure = self._figure_at(self.cursor)
            self.held = figure if figure and figure.side == self.side else None
        elif after := self._put_down(self.held):
            self.state, self.held = after, None
            self.app.play_sound("step")
        else:
            self.app.toast("Every base must stand on free cells in the marked area.")

    def _put_down(self, held: Figure) -> State | None:
        """The board after putting the held figure down at the cursor, if it may go there."""
        moves = {held.name: self.cursor}
        other = self._figure_at(self.cursor)
        if other and other is not held and other.side == self.side:
            moves = {held.name: other.at, other.name: held.at}
        scenario = self.state.scenario
        figures = tuple(
            replace(each, at=moves.get(each.name, each.at)) for each in scenario.figures
        )
        after = opening_state(replace(scenario, figures=figures))
        inside = all(self.area.issuperset(after.figures[name].cells) for name in moves)
        return after if inside and len(after.occupied) == len(self.state.occupied) else None

    def _next_side(self) -> None:
        self.side = self._waiting.pop(0)
        self.area = deployment_cells(self._as_given.scenario, self.side)
        self.held = None
        self.cursor = next(
            each.at for each in self.state.scenario.figures if each.side == self.side
        )
        self.controls.focus = "board"

    def _finish(self) -> None:
        if self._waiting:
            self._next_side()
        else:
            self._start(self.state.scenario)
