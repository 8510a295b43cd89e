"""At a shared screen, a player's cards show for as long as a key or a button is held down."""

from collections.abc import Callable

import pygame

from skirmish.ui.battle import keys
from skirmish.ui.canvas import ControlId
from skirmish.ui.controls import Controls
from skirmish.ui.keyboard import key_of
from skirmish.ui.screen import ScreenHost

PEEK, HINT = "peek", "hint"  # the buttons' ids. A hint tells of the cards, so it is a peek too.
_TAP_SECONDS = 0.2


class Peek:
    """`show` is called with `PEEK` or `HINT` when one is pressed, and with None on its release."""

    def __init__(
        self, app: ScreenHost, controls: Controls, show: Callable[[ControlId | None], None]
    ) -> None:
        self._app, self._controls, self._show = app, controls, show
        self._button: ControlId | None = None  # while it or its key is held
        self._key: int | None = None  # None while it is the mouse that holds it
        self._seconds = 0.0

    def press(self, event: pygame.Event) -> bool:
        """Begins a peek if this key does that."""
        pressed = self._controls.focus if key_of(event) in ("return", "space") else None
        for id, shortcut in ((PEEK, keys.PEEK), (HINT, keys.HINT)):
            if id == pressed or self._app.pressed(event, shortcut):
                self._begin(id, event.key)
                return True
        return False

    def notice(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP and event.key == self._key:
            self._let_go()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.hide()

    def update(self, seconds: float, allowed: bool) -> bool:
        """Follows the mouse's button, and says whether a peek has begun or ended."""
        self._seconds += seconds
        held = self._controls.held
        if self._button and self._key is None and held != self._button:
            self._let_go()
        elif allowed and not self._button and held in (PEEK, HINT):
            self._begin(held, None)
        else:
            return False
        return True

    def hide(self) -> None:
        if self._button:
            if self._key is None:
                self._controls.held = None  # or, still held, it would show the next player's cards
            self._button = self._key = None
            self._show(None)

    def _begin(self, button: ControlId | None, key: int | None) -> None:
        self._button, self._key, self._seconds = button, key, 0
        self._show(button)

    def _let_go(self) -> None:
        if self._seconds < _TAP_SECONDS:
            self._app.toast("Keep it pressed: your cards hide again when you let go.")
        self.hide()
