"""The game's window: a stack of screens, run one frame at a time."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame
from msgspec.structs import replace

from skirmish.draw import proofing
from skirmish.draw.props import window_icon
from skirmish.errors import SkirmishError
from skirmish.files.settings import Settings, load_settings, save_settings
from skirmish.ui import keys, notices
from skirmish.ui.canvas import Action, Canvas, Control, Point
from skirmish.ui.dialogs import Dialog, TextDialog
from skirmish.ui.screen import Screen
from skirmish.ui.sound import Sounds
from skirmish.ui.sweeper import Sweeper
from skirmish.ui.window import live_events, open_window, scale_for

FRAME_RATE = 60
# After a stall, animations go on from where they were instead of leaping ahead.
_LONGEST_FRAME = 0.1
_TIP_DELAY = 0.45
_DIMMED = (96, 92, 90)
_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_MOUSE = (*_BUTTONS, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT)


class App:
    """Owns the window, the settings and the screens. It ends when the last screen is popped."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = open_window(size)
        self.window.set_icon(window_icon())
        self.settings = load_settings()
        self.screens: list[Screen] = []
        self.toasts = notices.Toasts()
        self.jobs: dict[Future[None], Action] = {}  # under way, each with what follows it
        self.pointer: Point | None = None
        self.using_keys = False
        self._sounds = Sounds()
        self._stale = True
        self._resting = 0.0
        self._held_key: int | None = None
        self._key_went_to: Screen | None = None  # while it is held
        self._behind: pygame.Surface | None = None
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        return scale_for(self.surface.get_size(), self.settings.ui_scale)

    # The stack

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._restacked()

    def pop(self) -> None:
        self.screens.pop().closed()
        self._restacked()

    def replace(self, screen: Screen) -> None:
        """Puts a screen in place of the top one."""
        self.screens.pop().closed()
        self.push(screen)

    def home(self) -> None:
        """Closes every screen but the first, which is the menu."""
        while len(self.screens) > 1:
            self.screens.pop().closed()
        self._restacked()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().closed()

    def _restacked(self) -> None:
        self._stale, self._behind, self._resting = True, None, 0
        if self.screens:
            self.screen.shown()

    # Services for screens

    def toast(self, message: str) -> None:
        self.toasts.add(message)
        self._stale = True

    def tell(self, title: str, message: str) -> None:
        self.push(Dialog(self, title, message, {"OK": None}))

    def confirm(self, title: str, message: str, verb: str, action: Action) -> None:
        self.push(Dialog(self, title, message, {verb: action, "Cancel": None}))

    def ask_text(
        self, title: str, message: str, accept: Callable[[str], object], value: str = ""
    ) -> None:
        self.push(TextDialog(self, title, message, accept, value))

    def when_done(self, job: Future[None], then: Action) -> None:
        """Calls `then` in the first frame after the job ends, whichever screen is up by then."""
        self.jobs[job] = then

    def play_sound(self, name: str) -> None:
        self._sounds.play(name, 0 if self.settings.mute else self.settings.volume)

    def pressed(self, event: pygame.Event, shortcut: keys.Shortcut) -> bool:
        key = keys.key_of(event)
        return bool(key) and key == shortcut.key(self.settings)

    def press(self, control: Control) -> None:
        if control.refusal:
            self.toast(control.refusal)
        elif control.press:
            self.play_sound("click")
            control.press()

    def change_settings(self, settings: Settings) -> None:
        """Applies new settings at once, and saves them."""
        if settings.full_screen and not self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self.settings.full_screen and not settings.full_screen:
            self.window.set_windowed()
        self.settings, self._stale, self._behind = settings, True, None
        try:
            save_settings(settings)
        except SkirmishError as error:
            self.toast(str(error))

    def open_rules(self, topic: str = "") -> None:
        """Opens the rulebook, at the first heading that holds `topic`."""
        from skirmish.ui.rulebook.screen import RulebookScreen  # it builds on this module

        if not isinstance(self.screen, RulebookScreen):
            self.push(RulebookScreen(self, topic))

    def open_file(self, path: Path) -> None:
        """Opens a scenario, a map or a saved battle."""
        from skirmish.ui.menus.opening import open_file  # it builds on this module

        open_file(self, path)

    # Frames

    def run(self) -> None:
        """Plays until the last screen closes. An idle frame draws nothing."""
        clock, held, sweeper = pygame.Clock(), set[int](), Sweeper()
        while self.screens:
            seconds = min(clock.tick(FRAME_RATE) / 1000, _LONGEST_FRAME)
            began, before = time.perf_counter(), list(self.screens)
            self.step(live_events(held), seconds)
            sweeper.after_frame(time.perf_counter() - began, self.screens != before)

    def last_words(self, message: str) -> None:
        """After a crash, shows a message alone until it is read: there may be no terminal."""
        self.screens.clear()
        self.surface.set_clip(None)
        with suppress(Exception):
            self.tell("Skirmish has to close", message)
            self.run()

    def step(self, events: Iterable[pygame.Event] = (), seconds: float = 1 / FRAME_RATE) -> None:
        """One frame: input, time, and drawing if anything changed."""
        for event in events:
            if not self.screens:
                return
            if self._stale and event.type in (*_BUTTONS, *_TYPING):
                self._paint()  # a second click in one frame must not meet the first one's controls
            with self._reporting():
                self._dispatch(event)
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
        screen = self.screen
        if screen.overlay:
            self._draw_behind()
        canvas = Canvas(self.surface, self.scale, self.settings)
        canvas.pointer = None if self.using_keys else self.pointer
        canvas.focus = screen.controls.focus
        screen.draw(canvas)
        screen.controls.take_from(canvas)
        for scroll in canvas.scrolls:  # content that shrank leaves its area scrolled too far
            self._stale |= scroll.offset > max(scroll.content - scroll.view.height, 0)
        if self.using_keys and (focused := screen.controls.focused):
            notices.focus_ring(canvas, focused)
        self.toasts.draw(canvas)
        if self._resting >= _TIP_DELAY and (control := self._attended()) and control.seen:
            notices.tooltip(canvas, control)

    def _draw_behind(self) -> None:
        surface = self.surface
        if self._behind is None or self._behind.get_size() != surface.get_size():
            surface.fill(0)
            for screen in [each for each in self.screens if not each.overlay][-1:]:
                screen.draw(Canvas(surface, self.scale, self.settings))
            surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            proofing.cover(surface, surface.get_rect())
            self._behind = surface.copy()
        surface.blit(self._behind)

    def _update(self, seconds: float) -> None:
        if self._resting < _TIP_DELAY <= self._resting + seconds and self._attended():
            self._stale = True
        self._resting += seconds
        for job in [job for job in self.jobs if job.done()]:
            self.jobs.pop(job)()
        if self.toasts.update(seconds) | self.screen.update(seconds):
            self._stale = True

    def _attended(self) -> Control | None:
        """The control that the player is looking at."""
        controls = self.screen.controls
        return controls.focused if self.using_keys else controls.at(self.pointer)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except SkirmishError as error:
            self.tell("That did not work", str(error))

    # Input

    def _dispatch(self, event: pygame.Event) -> None:
        self._stale = True
        if event.type == pygame.KEYUP:
            self._held_key = self._key_went_to = None
        elif event.type == pygame.KEYDOWN and event.key != self._held_key:
            self._held_key, self._key_went_to = event.key, self.screen
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.open_file(Path(event.file))
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        elif event.type in _MOUSE:
            self._mouse(event)
        elif event.type in _TYPING:
            self._key(event)
        else:
            self.screen.handle(event)

    def _mouse(self, event: pygame.Event) -> None:
        if event.type in _BUTTONS and event.button > pygame.BUTTON_RIGHT:
            return  # the wheel also arrives as buttons
        before = self._attended()
        self.using_keys = False
        self.pointer = getattr(event, "pos", self.pointer)
        control = self._attended()
        if event.type != pygame.MOUSEMOTION or control is not before:
            self._resting = 0
        right_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT
        if right_click and control and control.topic:
            self.open_rules(control.topic)
        elif not self.screen.controls.mouse(event, self.pointer):
            self.screen.handle(event)

    def _key(self, event: pygame.Event) -> None:
        screen, key = self.screen, keys.key_of(event)
        if self._key_went_to not in (None, screen):
            return  # the key that opened a screen is not typed into it, nor repeated on it
        focused = screen.controls.focused
        if focused and focused.typed and focused.typed(event):
            return
        if key and not screen.takes_every_key and self._global_key(event):
            return
        if key:
            self.using_keys, self._resting = True, 0
        if screen.handle(event) or not key or screen.controls.key(key):
            return
        if key == "escape":
            screen.back()

    def _global_key(self, event: pygame.Event) -> bool:
        if self.pressed(event, keys.RULEBOOK):
            control = self._attended()
            self.open_rules(control.topic if control else "")
        elif self.pressed(event, keys.FULL_SCREEN):
            self.change_settings(replace(self.settings, full_screen=not self.settings.full_screen))
        elif self.pressed(event, keys.MUTE):
            self.change_settings(replace(self.settings, mute=not self.settings.mute))
            self.toast("Sound off" if self.settings.mute else "Sound on")
        elif self.pressed(event, keys.RELOAD) and self.screen.reload:
            self.screen.reload()
        else:
            return False
        return True
