"""Where each event goes: to the app itself, to a control, or to the top screen."""

from math import inf
from pathlib import Path

import pygame
from msgspec.structs import replace

from skirmish.ui import keys
from skirmish.ui.canvas import Control
from skirmish.ui.keyboard import key_of
from skirmish.ui.screen import Screen, ScreenHost

_TIP_DELAY = 0.45
_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_MOUSE = (*_BUTTONS, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)
CONTROL_EVENTS = (*_BUTTONS, *_TYPING)  # these go to a control, so the controls must be up to date


class Input:
    """Routes events, and updates the app's `pointer` and `using_keys`, which screens read."""

    def __init__(self, app: ScreenHost) -> None:
        self._app = app
        self.resting = 0.0  # seconds on one control
        self._held_key: int | None = None
        self._key_went_to: Screen | None = None  # while it is held

    def wait(self, seconds: float) -> bool:
        """Lets time pass, and says whether a tooltip should now appear."""
        early = self.resting < _TIP_DELAY
        self.resting += seconds
        return early and self.tooltip_control() is not None

    def suppress_tooltip(self) -> None:
        """Hides tooltips until the pointer moves on, so that none covers the result of a click."""
        self.resting = 0 if self._app.using_keys else -inf

    def tooltip_control(self) -> Control | None:
        """The control that has been pointed at for long enough to show its tooltip."""
        return self._pointed_at() if self.resting >= _TIP_DELAY else None

    def take(self, event: pygame.Event) -> None:
        app = self._app
        if event.type == pygame.KEYUP:
            self._held_key = self._key_went_to = None
        elif event.type == pygame.KEYDOWN and event.key != self._held_key:
            self._held_key, self._key_went_to = event.key, app.screen
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            app.quit()
        elif event.type == pygame.DROPFILE:
            app.navigator.open_file(Path(event.file))
        elif event.type == pygame.WINDOWLEAVE:
            app.pointer = None
        elif event.type in _MOUSE:
            self._mouse(event)
        elif event.type in _TYPING:
            self._key(event)
        else:
            app.screen.handle(event)

    def _mouse(self, event: pygame.Event) -> None:
        app = self._app
        if event.type in _BUTTONS and event.button > pygame.BUTTON_RIGHT:
            return  # the wheel also arrives as buttons
        before = self._pointed_at()
        app.using_keys = False
        app.pointer = getattr(event, "pos", app.pointer)
        control = self._pointed_at()
        if event.type in _BUTTONS and control and control.press and not control.adjust:
            self.suppress_tooltip()  # a choice keeps its tooltip, which describes the new value
        elif event.type != pygame.MOUSEMOTION or control is not before:
            self.resting = 0
        right_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT
        if right_click and control and control.topic:
            app.navigator.open_rules(control.topic)
        elif not app.screen.controls.mouse(event, app.pointer):
            app.screen.handle(event)

    def _key(self, event: pygame.Event) -> None:
        app = self._app
        screen, key = app.screen, key_of(event)
        if self._key_went_to not in (None, screen):
            return  # the key that opened a screen is not typed into it, nor repeated on it
        focused = screen.controls.focused
        if focused and focused.typed and focused.typed(event):
            return
        if key and not screen.takes_every_key and self._global_key(event):
            return
        if key:
            app.using_keys, self.resting = True, 0
        if screen.handle(event) or not key or screen.controls.key(key):
            return
        if key == "escape":
            screen.back()

    def _global_key(self, event: pygame.Event) -> bool:
        app = self._app
        if app.pressed(event, keys.RULEBOOK):
            control = self._pointed_at()
            app.navigator.open_rules(control.topic if control else "")
        elif app.pressed(event, keys.FULL_SCREEN):
            app.change_settings(replace(app.settings, full_screen=not app.settings.full_screen))
        elif app.pressed(event, keys.MUTE):
            app.change_settings(replace(app.settings, mute=not app.settings.mute))
            app.toast("Sound off" if app.settings.mute else "Sound on")
        elif app.pressed(event, keys.RELOAD) and app.screen.reload:
            app.screen.reload()
        else:
            return False
        return True

    def _pointed_at(self) -> Control | None:
        """The control under the pointer, or the focused one while the keyboard is in use."""
        controls = self._app.screen.controls
        return controls.focused if self._app.using_keys else controls.at(self._app.pointer)
