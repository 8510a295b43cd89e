"""At a shared screen, a player's cards show for as long as a key or a button is held down."""

import pygame

from skirmish.ui.battle import keys
from skirmish.ui.canvas import ControlId
from skirmish.ui.controls import Controls
from skirmish.ui.keyboard import key_of
from skirmish.ui.screen import ScreenHost

PEEK, HINT = "peek", "hint"  # the buttons' ids. A hint tells of the cards, so it is a peek too.
_TAP_SECONDS = 0.2


class Peek:
    """Knows what is held down. The screen shows and hides the cards."""

    def __init__(self, app: ScreenHost, controls: Controls) -> None:
        self._app, self._controls = app, controls
        self.button: ControlId | None = None
        """`PEEK` or `HINT`, while it or its key is held."""
        self._key: int | None = None  # None while it is the mouse that holds it
        self._seconds = 0.0

    def begins_with(self, event: pygame.Event) -> bool:
        """Whether this key press starts a peek."""
        app, focus = self._app, self._controls.focus
        for id, shortcut in ((PEEK, keys.PEEK), (HINT, keys.HINT)):
            if app.pressed(event, shortcut) or (
                focus == id and key_of(event) in ("return", "space")
            ):
                self.button, self._key, self._seconds = id, event.key, 0
                return True
        return False

    def begins_by_mouse(self) -> bool:
        if self._controls.held not in (PEEK, HINT):
            return False
        self.button, self._key, self._seconds = self._controls.held, None, 0
        return True

    def ends_with(self, event: pygame.Event) -> bool:
        let_go = event.type == pygame.KEYUP and event.key == self._key
        return self.button is not None and (let_go or event.type == pygame.WINDOWFOCUSLOST)

    def ends_by_mouse(self, seconds: float) -> bool:
        self._seconds += seconds
        return self.button is not None and self._key is None and self._controls.held != self.button

    def explain_a_tap(self) -> None:
        if self._seconds < _TAP_SECONDS:
            self._app.toast("Keep it pressed: your cards hide again when you let go.")

    def end(self) -> None:
        if self.button and self._key is None:
            self._controls.held = None  # or the next player's cards would show
        self.button = self._key = None
