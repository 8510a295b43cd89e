"""A player's input while giving orders: whom to select, and where or at whom to send them."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect

from skirmish.board import Cell
from skirmish.match import Seat
from skirmish.match.orders import FigureOrders, giving, telling
from skirmish.match.orders.formation import middle_of
from skirmish.model.decisions import RefusedError
from skirmish.model.references import FigureId
from skirmish.ui.battle import keys
from skirmish.ui.battle.board import BoardView
from skirmish.ui.battle.selection import Selection
from skirmish.ui.canvas import Canvas, Point
from skirmish.ui.controls import Controls
from skirmish.ui.keyboard import key_of
from skirmish.ui.keys import ARROWS
from skirmish.ui.screen import ScreenHost

_DRAG_BEGINS = 8  # pixels


class OrderPreview(NamedTuple):
    """What a click on a cell would do."""

    note: str = ""
    orders: FigureOrders | None = None
    refused: bool = False


class OrderPicker:
    """The battle stands still while there is one. It calls `close` when it has done."""

    def __init__(
        self,
        app: ScreenHost,
        seat: Seat,
        board: BoardView,
        controls: Controls,
        close: Callable[[], None],
    ) -> None:
        assert seat.side, "an onlooker gives no orders"
        self.seat, self.side, self.state, self.close = seat, seat.side, seat.view.state, close
        self.selection = Selection(self.state, seat.side, seat.orders)
        self.cursor: Cell | None = None
        self.box: Rect | None = None
        """In the window, while the mouse drags one."""
        self._app, self._board, self._controls = app, board, controls
        self._corner: Point | None = None  # where the mouse went down
        self._kept: frozenset[FigureId] = frozenset()
        self._previewed: tuple[object, OrderPreview] = None, OrderPreview()
        controls.focus = None

    def pointed(self, canvas: Canvas) -> Cell | None:
        if self._app.using_keys:
            return None if self._controls.focused else self.cursor
        if self.box or self._controls.at(canvas.pointer):
            return None
        return self._board.pointed(canvas.pointer)

    def preview(self, cell: Cell | None) -> OrderPreview:
        about = cell, self.selection.names, self.selection.picked
        if about != self._previewed[0]:
            self._previewed = about, self._work_out(cell) if cell else OrderPreview()
        return self._previewed[1]

    def click(self, cell: Cell) -> None:
        preview = self.preview(cell)
        if (name := self.state.occupied.get(cell)) in self.selection.own:
            self.selection.pick(name)
        elif preview.orders:
            self._give(preview.orders)
        else:
            self._app.play_sound("refuse")
            self._app.toast(preview.note)

    def delegate(self) -> None:
        self._give(giving.delegate(self.state, self.selection.names))

    def cancel(self) -> None:
        self.seat.cancel(self.selection.names)
        self.close()

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        return self._key(event, key) if key else self._mouse(event)

    def _work_out(self, cell: Cell) -> OrderPreview:
        state, names = self.state, self.selection.names
        name = state.occupied.get(cell)
        if name in self.selection.own:
            order = self.seat.orders.get(name)
            busy = f" It is {telling.doing(order)}." if order else ""
            return OrderPreview(self.selection.effect_of_picking(name) + busy)
        try:
            if name:
                orders = giving.attack(state, names, name)
            else:
                orders = giving.march(state, names, cell, self.seat.orders)
        except RefusedError as refusal:
            return OrderPreview(str(refusal), refused=True)
        return OrderPreview(telling.promise(state, orders), orders)

    def _give(self, orders: FigureOrders) -> None:
        self.seat.order(orders)
        self.close()

    def _mouse(self, event: pygame.Event) -> bool:
        """The left button drags a box. The others still pan."""
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and left
            and self._board.rect.collidepoint(event.pos)
        ):
            self._corner, self._kept = event.pos, self.selection.kept
        elif self._corner is None:
            return False
        elif event.type == pygame.MOUSEMOTION and event.buttons[0]:
            self._drag(self._corner, event.pos)
        elif event.type == pygame.MOUSEMOTION or (event.type == pygame.MOUSEBUTTONUP and left):
            clicked = left and self.box is None
            self._corner = self.box = None
            if clicked and (cell := self._board.cell_under(event.pos)):
                self.click(cell)
        else:
            return False
        return True

    def _drag(self, corner: Point, pointer: Point) -> None:
        box = Rect(corner, (pointer[0] - corner[0], pointer[1] - corner[1]))
        box.normalize()
        if self.box or max(box.size) > _DRAG_BEGINS:
            self.box, half = box, self._board.camera.cell // 2
            reach, occupied = box.inflate(half, half), self.state.occupied
            inside = {
                occupied[at] for at in occupied if reach.collidepoint(self._board.point_of(at))
            }
            self.selection.only(self._kept | inside)

    def _key(self, event: pygame.Event, key: str) -> bool:
        on_board, arrow = self._controls.focused is None, key.removeprefix("shift+")
        if arrow in ARROWS and (on_board or key == "up"):
            start, layout = self.cursor or self._first_cell(), self._board.scene.layout
            self._point_at(layout.beside(start, ARROWS[arrow]) if on_board else start)
            if arrow != key:
                swept = (self.state.occupied.get(at, "") for at in (start, self.cursor or start))
                self.selection.only(self.selection.kept.union(swept))
        elif key in ("return", "space") and on_board:
            if self.cursor:
                self.click(self.cursor)
        elif self._app.pressed(event, keys.NEXT_TARGET):
            self._next_enemy()
        else:
            return False
        return True

    def _first_cell(self) -> Cell:
        party = [self.state.figures[name] for name in self.selection.names or self.selection.own]
        return middle_of(self.state.board, party)

    def _point_at(self, cell: Cell) -> None:
        if self.state.board.contains(cell):
            self.cursor, self._controls.focus = cell, None
            self._board.watch([cell])

    def _next_enemy(self) -> None:
        """The nearest to the selection comes first."""
        state, middle = self.state, self._first_cell()
        foes = state.enemies(state.figures[min(self.selection.own)])
        cells = sorted(
            (foe.at for foe in foes), key=lambda at: state.board.grid.distance(at, middle)
        )
        if cells:
            place = cells.index(self.cursor) + 1 if self.cursor in cells else 0
            self._point_at(cells[place % len(cells)])
