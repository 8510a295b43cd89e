"""The game's window: a stack of screens, run one frame at a time."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

import pygame
from msgspec.structs import replace

from skirmish.draw.props import window_icon
from skirmish.errors import SkirmishError
from skirmish.files.settings import Settings, read_settings, save_settings
from skirmish.ui import keys, notices
from skirmish.ui.canvas import Callback, Control, Point
from skirmish.ui.dialogs import Dialog, TextDialog
from skirmish.ui.garbage import IdleCollector
from skirmish.ui.input import CONTROL_EVENTS, Input
from skirmish.ui.keyboard import key_of
from skirmish.ui.painter import Painter
from skirmish.ui.router import Router
from skirmish.ui.screen import Screen
from skirmish.ui.sound import Sounds
from skirmish.ui.window import (
    TextInput,
    density,
    fitting_size,
    in_pixels,
    live_events,
    open_window,
    scale_for,
)

FRAME_RATE = 60
# After a stall, animations go on from where they were instead of leaping ahead.
_LONGEST_FRAME = 0.1


class App:
    """Owns the window, the settings and the screens. It ends when the last screen is popped.

    Screens know it only as a `ScreenHost`, which documents the methods that they call.
    """

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.settings, troubles = read_settings()
        self.window = open_window(size or fitting_size(self.settings.window_size))
        self.window.set_icon(window_icon())
        self.navigator = Router(self)
        self.screens: list[Screen] = []
        self.toasts = notices.Toasts()
        self.jobs: dict[Future[Any], Callback] = {}  # running jobs, each with its callback
        self.pointer: Point | None = None
        self.using_keys = False
        self._sounds, self._collector = Sounds(), IdleCollector()
        self._stale = True
        self._text_input = TextInput(self.window)
        self._input, self._painter = Input(self), Painter(self, self.screens, self.toasts)
        self._opened_at = self._windowed_size = self.window.size
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        for trouble in troubles:
            self.toast(trouble)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        return scale_for(self.window.size, self.settings.ui_scale) * density(self.window)

    # The stack

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._restacked()

    def pop(self) -> None:
        self.screens.pop().closed()
        self._restacked()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().closed()
        self.push(screen)

    def home(self) -> None:
        while len(self.screens) > 1:
            self.screens.pop().closed()
        self._restacked()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().closed()
        self.navigator.lobby.close()

    def _restacked(self) -> None:
        self._stale = True
        self._input.suppress_tooltip()
        self._painter.forget_backdrop()
        if self.screens:
            self.screen.shown()

    # Services for screens

    def toast(self, message: str) -> None:
        self.toasts.add(message)
        self._stale = True

    def tell(self, title: str, message: str) -> None:
        self.push(Dialog(self, title, message, {"OK": None}))

    def confirm(self, title: str, message: str, verb: str, action: Callback) -> None:
        self.push(Dialog(self, title, message, {verb: action, "Cancel": None}))

    def ask_text(
        self, title: str, message: str, accept: Callable[[str], object], value: str = ""
    ) -> None:
        self.push(TextDialog(self, title, message, accept, value))

    def when_done(self, job: Future[Any], then: Callback) -> None:
        self.jobs[job] = then

    def play_sound(self, name: str) -> None:
        self._sounds.play(name, 0 if self.settings.mute else self.settings.volume)

    def pressed(self, event: pygame.Event, shortcut: keys.Shortcut) -> bool:
        key = key_of(event)
        return bool(key) and key == shortcut.key(self.settings)

    def press(self, control: Control) -> None:
        if control.refusal:
            self.toast(control.refusal)
        elif control.press:
            self.play_sound("click")
            control.press()

    def change_settings(self, settings: Settings) -> None:
        if settings.full_screen and not self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self.settings.full_screen and not settings.full_screen:
            self.window.set_windowed()
        before, self.settings, self._stale = self.settings, settings, True
        self._painter.forget_backdrop()
        try:
            save_settings(settings, before)
        except SkirmishError as error:
            self.toast(str(error))

    # Frames

    def run(self) -> None:
        """Plays until the last screen closes. An idle frame draws nothing."""
        clock, held = pygame.Clock(), set[int]()
        while self.screens:
            seconds = min(clock.tick(FRAME_RATE) / 1000, _LONGEST_FRAME)
            self.frame(live_events(held), seconds)
            if not self.settings.full_screen:
                self._windowed_size = self.window.size
        if self._windowed_size != self._opened_at:
            self.change_settings(replace(self.settings, window_size=self._windowed_size))

    def last_words(self, message: str) -> None:
        """After a crash, shows only this message until it is closed. There may be no terminal."""
        self.screens.clear()
        self.surface.set_clip(None)
        with suppress(Exception):
            self.tell("Skirmish has to close", message)
            self.run()

    def frame(self, events: Iterable[pygame.Event] = (), seconds: float = 1 / FRAME_RATE) -> None:
        """A `step`, after which the pictures of closed screens may be freed."""
        began, before = time.perf_counter(), list(self.screens)
        self.step(events, seconds)
        self._collector.after_frame(time.perf_counter() - began, self.screens != before)

    def step(self, events: Iterable[pygame.Event] = (), seconds: float = 1 / FRAME_RATE) -> None:
        """One frame: input, time, and drawing if anything changed."""
        for event in events:
            if not self.screens:
                return
            if self._stale and event.type in CONTROL_EVENTS:
                self._paint()  # a second click in one frame must find up-to-date controls
            with self._reporting():
                self._stale = True
                self._input.take(in_pixels(event, self.window))
        if self.screens:
            with self._reporting():
                self._update(seconds)
        if self._stale:
            self.draw()

    def draw(self) -> None:
        """Draws the top screen now, whether or not it has changed."""
        if self.screens:
            self._stale = False
            self._paint()
            self.window.flip()

    def _paint(self) -> None:
        self._stale |= self._painter.paint(self._input.tooltip_control)
        focused = self.screen.controls.focused
        self._text_input.follow(focused.caret if focused else None)

    def _update(self, seconds: float) -> None:
        self._stale |= self._input.wait(seconds)
        for job in [job for job in self.jobs if job.done()]:
            self._stale = True
            self.jobs.pop(job)()
        if self.toasts.update(seconds) | self.screen.update(seconds):
            self._stale = True

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except SkirmishError as error:
            self.tell("That did not work", str(error))
