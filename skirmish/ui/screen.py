"""The base class of every screen, and what a screen may ask of the app that shows it."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Protocol, TypeVar

import pygame

from skirmish.files.settings import Settings
from skirmish.ui.canvas import Callback, Canvas, Control, Point
from skirmish.ui.controls import Controls
from skirmish.ui.keys import Shortcut
from skirmish.ui.navigator import Navigator

T = TypeVar("T")


class ScreenHost(Protocol):
    """The app as screens see it. `App` implements this, and no screen imports `App`."""

    window: pygame.Window
    settings: Settings
    pointer: Point | None
    using_keys: bool
    """Whether the player used the keyboard more recently than the mouse."""

    @property
    def navigator(self) -> Navigator: ...

    @property
    def screen(self) -> "Screen":
        """The top of the stack."""

    @property
    def scale(self) -> float: ...

    # The stack of screens

    def push(self, screen: "Screen") -> None: ...

    def pop(self) -> None: ...

    def replace(self, screen: "Screen") -> None:
        """Puts a screen in place of the top one."""

    def home(self) -> None:
        """Closes every screen but the first, which is the menu."""

    def quit(self) -> None: ...

    # Messages and questions

    def toast(self, message: str) -> None: ...

    def tell(self, title: str, message: str) -> None: ...

    def confirm(self, title: str, message: str, verb: str, action: Callback) -> None: ...

    def ask_text(
        self, title: str, message: str, accept: Callable[[str], object], value: str = ""
    ) -> None: ...

    # Other services

    def when_done(self, job: Future[T], then: Callback) -> None:
        """Calls `then` in the first frame after the job ends, whichever screen is up by then."""

    def play_sound(self, name: str) -> None: ...

    def pressed(self, event: pygame.Event, shortcut: Shortcut) -> bool:
        """Whether the event presses the key that is bound to this shortcut."""

    def press(self, control: Control) -> None:
        """Runs the control's callback, or shows why it is refused."""

    def change_settings(self, settings: Settings) -> None:
        """Applies new settings at once, and saves them."""


class Screen:
    """One layer of the app's stack. Only the top one gets input and time."""

    overlay = False
    """Whether the screen beneath shows through, dimmed, as it does behind a dialog."""
    takes_every_key = False
    """Whether even the keys that work everywhere, such as the rulebook's, come to `handle`."""
    reload: Callback | None = None
    """Reads again the files that the screen shows, for the reload key."""

    def __init__(self, app: ScreenHost) -> None:
        self.app = app
        self.controls = Controls(app.press)

    def draw(self, canvas: Canvas) -> None:
        """Paints the whole screen with its widgets. Called only when something has changed."""
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Lets time pass, and says whether to draw again. Called every frame, so keep it cheap."""
        return False

    def handle(self, event: pygame.Event) -> bool:
        """Takes an event, and says whether it was used.

        Keys come here before they reach the controls; the mouse only when no control took it.
        """
        return False

    def back(self) -> None:
        """Answers Escape."""
        self.app.pop()

    def shown(self) -> None:
        """Called each time the screen comes to the top."""

    def closed(self) -> None:
        """Called once, when it leaves the stack or the window closes: finish any work here."""

    def rescue(self) -> Path | None:
        """After a crash, saves any battle in progress and says where."""
        return None
