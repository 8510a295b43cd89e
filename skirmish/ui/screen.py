"""What every screen is: the menu, a battle, a dialog."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from skirmish.ui.canvas import Action, Canvas
from skirmish.ui.controls import Controls

if TYPE_CHECKING:
    from skirmish.ui.app import App


class Screen:
    """One layer of the app's stack. Only the top one gets input and time."""

    overlay = False
    """Whether the screen beneath shows through, dimmed, as it does behind a dialog."""
    takes_every_key = False
    """Whether even the keys that work everywhere, such as the rulebook's, come to `handle`."""
    reload: Action | None = None
    """Reads again the files that the screen shows, for the reload key."""

    def __init__(self, app: "App") -> None:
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
