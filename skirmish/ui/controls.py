"""Sends the mouse and the keyboard to the controls of the last frame, and keeps the focus."""

from collections.abc import Callable

import pygame

from skirmish.ui.canvas import Canvas, Control, ControlId, Point, Scroll
from skirmish.ui.keys import ARROWS

_WHEEL_STEP = 56
_PAGE_SHARE = 0.85
# An arrow key prefers a control straight ahead to a nearer one off to the side.
_SIDEWAYS_COST = 4


class Controls:
    """One screen's controls. `focus` is the id of the one that Enter presses."""

    def __init__(self, press: Callable[[Control], None]) -> None:
        self.all: list[Control] = []
        self.focus: ControlId | None = None
        self._scrolls: list[Scroll] = []
        self._scale = 1.0
        self._press = press
        self.held: ControlId | None = None
        """The one on which the mouse's button went down, until it comes up."""
        self._place = 0

    def take_from(self, canvas: Canvas) -> None:
        self.all, self._scrolls, self._scale = canvas.controls, canvas.scrolls, canvas.scale

    def with_id(self, id: ControlId | None) -> Control | None:
        return next((control for control in self.all if control.id == id), None)

    @property
    def focused(self) -> Control | None:
        return self.with_id(self.focus)

    def at(self, point: Point | None) -> Control | None:
        if point is None:
            return None
        return next((each for each in reversed(self.all) if each.seen.collidepoint(point)), None)

    def mouse(self, event: pygame.Event, pointer: Point | None) -> bool:
        """Handles a mouse event, and says whether a control took it."""
        if pointer is None:
            return False
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(event.y, pointer)
        if event.type == pygame.MOUSEMOTION:
            held = self.with_id(self.held)
            if held and held.drag:
                held.drag(pointer)
            return self.held is not None
        if event.button != pygame.BUTTON_LEFT:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._take_hold(pointer)
        return self._let_go(pointer)

    def key(self, key: str) -> bool:
        """Handles a key, and says whether it meant anything."""
        focused = self.focused
        target = next((control for control in self.all if control.key == key), None)
        if key in ("return", "space") and focused and focused.press:
            target = focused
        if target:
            self._press(target)
        elif key in ("left", "right") and focused and focused.adjust:
            focused.adjust(ARROWS[key][0])
        elif key in ("tab", "shift+tab"):
            self._cycle(1 if key == "tab" else -1)
        elif key in ARROWS:
            self._step(*ARROWS[key])
        else:
            return self._page(key)
        return True

    def _take_hold(self, pointer: Point) -> bool:
        control = self.at(pointer)
        if control is None or not (control.press or control.drag or control.focusable):
            self.held = None
            return False
        self.held = control.id
        if control.focusable:
            self.focus = control.id
        if control.drag:
            control.drag(pointer)
        return True

    def _let_go(self, pointer: Point) -> bool:
        held, self.held = self.held, None
        control = self.at(pointer)
        if control and control.id == held and not control.drag:
            self._press(control)
        return held is not None

    def _wheel(self, turns: int, pointer: Point) -> bool:
        for scroll in reversed(self._scrolls):
            if scroll.view.collidepoint(pointer):
                scroll.move(round(-turns * _WHEEL_STEP * self._scale))
                return True
        return False

    def _scroll_in_use(self) -> Scroll | None:
        """The area that holds the focus if it can move, else the last one drawn that can."""
        focused = self.focused
        for scroll in [focused.scroll if focused else None, *reversed(self._scrolls)]:
            if scroll and scroll.content > scroll.view.height:
                return scroll
        return None

    def _page(self, key: str) -> bool:
        scroll = self._scroll_in_use()
        if scroll is None:
            return False
        page = round(scroll.view.height * _PAGE_SHARE)
        moves = {
            "page up": -page,
            "page down": page,
            "home": -scroll.content,
            "end": scroll.content,
        }
        scroll.move(moves.get(key, 0))
        return key in moves

    def _stops(self) -> list[Control]:
        return [control for control in self.all if control.focusable]

    def _cycle(self, step: int) -> None:
        focused = self.focused
        stops = [each for each in self._stops() if each.tab_stop or each is focused]
        if not stops:
            return
        if focused in stops:
            place = stops.index(focused) + step
        else:
            # The focused control has gone, so carry on from where it was.
            place = min(self._place, len(stops) - 1) if self.focus else min(step, 0)
        self._move_to(stops[place % len(stops)])

    def _step(self, across: int, down: int) -> None:
        focused = self.focused
        if focused is None:
            self._cycle(1)
            return
        ahead = [
            (distance, control)
            for control in self._stops()
            if (distance := _distance(focused.rect, control.rect, across, down)) is not None
            and (control.seen or control.scroll is focused.scroll)
        ]
        # Reach the end of a scrolling list before leaving it.
        in_list = [pair for pair in ahead if down and pair[1].scroll is focused.scroll is not None]
        if ahead:
            self._move_to(min(in_list or ahead, key=lambda pair: pair[0])[1])
        elif scroll := self._scroll_in_use():
            scroll.move(round(down * _WHEEL_STEP * self._scale))

    def _move_to(self, control: Control) -> None:
        self.focus, self._place = control.id, self._stops().index(control)
        if control.scroll:
            control.scroll.reveal(control.rect)


def _distance(start: pygame.Rect, end: pygame.Rect, across: int, down: int) -> int | None:
    """How far `end` lies in an arrow's direction, or None if it does not lie that way."""
    gap_x = max(end.left - start.right, start.left - end.right)
    gap_y = max(end.top - start.bottom, start.top - end.bottom)
    forward, sideways = (gap_x, gap_y) if across else (gap_y, gap_x)
    heading = (end.centerx - start.centerx) * across + (end.centery - start.centery) * down
    if heading <= 0 or forward < 0:
        return None
    return forward + _SIDEWAYS_COST * max(sideways, 0)
