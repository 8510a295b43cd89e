"""Orders on the battle screen: the buttons that give them, and their marks on the board."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from skirmish import words
from skirmish.draw import palette
from skirmish.draw.overlays import Marks, strokes
from skirmish.match import AnyMatch, Seat
from skirmish.match.orders import March, giving, telling
from skirmish.model.decisions import Decision
from skirmish.model.events import Declared, Moved
from skirmish.ui.battle import keys, order_marks
from skirmish.ui.battle.answer_bar import OrderTools, Tool
from skirmish.ui.battle.display import BattleDisplay, flat_panel
from skirmish.ui.battle.order_bar import draw_order_bar
from skirmish.ui.battle.order_picker import OrderPicker
from skirmish.ui.canvas import Canvas
from skirmish.ui.controls import Controls
from skirmish.ui.screen import ScreenHost

_MARCH_SPEED = 3  # a party moves one figure at a time, which at the usual pace is slow to watch
_HOLD_ALL = "Every figure of yours that has no order holds for the rest of this round."
_ORDERS = "Select figures, and have them march, attack, or be played by the computer."
_MOST_LISTED = 6


class CommandPost:
    """`changed` is called when orders are given or cancelled, or the player backs out."""

    def __init__(
        self,
        app: ScreenHost,
        match: AnyMatch,
        display: BattleDisplay,
        controls: Controls,
        changed: Callable[[], None],
    ) -> None:
        self._app, self._match, self._display = app, match, display
        self._controls, self._changed = controls, changed
        self.picker: OrderPicker | None = None
        self._told: object = None

    @property
    def haste(self) -> float:
        """How much faster than usual to play the event on show."""
        event = self._display.playback.event
        if isinstance(event, Moved | Declared):
            orders = (seat.orders.get(event.figure) for seat in self._match.seats.values())
            if any(isinstance(order, March) for order in orders):
                return _MARCH_SPEED
        return 1

    def tools(self, asked: Decision | None) -> OrderTools:
        """Those that apply now. `asked` is the question on the screen, if there is one."""
        match, seat = self._match, self._seat(asked)
        if self.picker or match.seats[None].view.decision is None:
            return OrderTools()
        ordering = [match.seats[side] for side in match.humans if match.seats[side].orders]
        # A side that is asked can cancel through Orders, so one that is not needs the button more.
        ordering.sort(key=lambda each: each is seat)
        ordering = ordering[:1] if asked else ordering
        take_back = tuple(self._take_back(each, seat, each is ordering[0]) for each in ordering)
        own = giving.figures_of(seat.view.state, seat.side) if seat else ()
        if seat is None or not own:
            return OrderTools(take_back)
        give = [Tool("orders", "Orders", self._open, keys.ORDERS, tip=_ORDERS)]
        if asked and asked.kind in giving.TURNS and len(own) > 1:
            give.insert(
                0, Tool("hold all", "Hold all", self._hold_all, keys.HOLD_ALL, tip=_HOLD_ALL)
            )
        return OrderTools(take_back, tuple(give))

    def tell_why_asked(self, side: str) -> None:
        """Says once why a side's orders have ended, if they have."""
        seat = self._match.seats[side]
        news = side, seat.orders_ended, seat.view.event_count
        if seat.orders_ended and news != self._told:
            self._told = news
            self._app.toast(seat.orders_ended)

    def close(self) -> None:
        self.picker = None
        self._changed()

    def point(self, canvas: Canvas) -> None:
        """Call it before the display is drawn, while orders are being given."""
        if self.picker:
            self._display.marks = Marks(cursor=self.picker.pointed(canvas))
            self._display.forecast = None

    def draw_marks(self, canvas: Canvas, asked: Decision | None) -> None:
        """At a shared screen, a side's orders show only while it is asked."""
        display, picker = self._display, self.picker
        seat = picker.seat if picker else self._seat(asked)
        if seat is None:
            return
        board, state = display.board, display.state
        surface, camera = canvas.surface.subsurface(board.rect), board.camera
        if picker:
            order_marks.draw_selection(surface, camera, state, picker.selection.names)
            if orders := picker.preview(picker.pointed(canvas)).orders:
                order_marks.draw_preview(surface, camera, state, orders)
            if picker.box:
                box = picker.box.move(-board.rect.left, -board.rect.top)
                pygame.draw.rect(surface, palette.FOCUS, box, strokes.pen_for(camera))
        order_marks.draw_orders(surface, camera, state, seat.orders, display.playback.poses)

    def draw_strip(self, canvas: Canvas, rect: Rect) -> None:
        if picker := self.picker:
            look = self._display.board.scene.styles[picker.side]
            preview, area = picker.preview(picker.pointed(canvas)), flat_panel(canvas, rect)
            draw_order_bar(canvas, area, picker, look, preview, self._app.using_keys)

    def _seat(self, asked: Decision | None) -> Seat | None:
        humans = self._match.humans
        side = asked.side if asked else humans[0] if len(humans) == 1 else None
        return self._match.seats[side] if side else None

    def _take_back(self, seat: Seat, in_command: Seat | None, has_key: bool) -> Tool:
        whose = "" if len(self._match.humans) == 1 else f" {words.side(seat.side or '')}"
        groups = list(telling.grouped(seat.orders).items())[:_MOST_LISTED] * (seat is in_command)
        lines = [f"{telling.who(names)}: {doing}." for doing, names in groups]
        tip = "\n".join(["Cancel every order, and be asked again.", *lines])
        key = keys.TAKE_BACK if has_key else ""
        return Tool(
            ("take back", seat.side), f"Take back{whose}", partial(self._cancel, seat), key, tip=tip
        )

    def _cancel(self, seat: Seat) -> None:
        seat.cancel()
        self._changed()

    def _hold_all(self) -> None:
        if decision := self._match.seats[None].view.decision:
            seat = self._match.seats[decision.side]
            seat.order(giving.hold_all(seat.view.state, decision, seat.orders))
            self._changed()

    def _open(self) -> None:
        shared = len(self._match.humans) > 1
        if seat := self._seat(self._match.seats[None].view.decision if shared else None):
            self._display.skip()
            self._changed()
            board = self._display.board
            self.picker = OrderPicker(self._app, seat, board, self._controls, self.close)
