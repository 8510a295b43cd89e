"""Changing which key does what."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame
from msgspec.structs import replace

from skirmish.draw import palette, text
from skirmish.files.settings import Settings
from skirmish.ui import keys
from skirmish.ui.canvas import Canvas, Control, Scroll
from skirmish.ui.dialogs import Dialog
from skirmish.ui.forms import labelled, well
from skirmish.ui.keyboard import key_of
from skirmish.ui.keys import Shortcut
from skirmish.ui.layout import take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, ROW, button, heading

Groups = Mapping[str, Sequence[Shortcut]]

# The groups whose keys work beside those of any other.
_SHARED = ("everywhere", "the board")
# Without these, a player with no mouse could not answer a question or get back to the settings.
_KEPT_KEYS = ("tab", "shift+tab", "return", "up", "down", "left", "right", *"1234567890")


def conflicting(groups: Groups, shortcut: Shortcut) -> list[Shortcut]:
    """The other actions that work at the same time as this one."""
    everyone = [each for group in groups.values() for each in group]
    shared = [each for title in _SHARED for each in groups[title]]
    own = [each for group in groups.values() if shortcut in group for each in group]
    return [each for each in (everyone if shortcut in shared else shared + own) if each != shortcut]


def rebound(settings: Settings, groups: Groups, shortcut: Shortcut, key: str) -> Settings:
    """Gives the action that key. An action that had the key gets this one's old key."""
    old = shortcut.key(settings)
    swapped = {
        each.name: old for each in conflicting(groups, shortcut) if each.key(settings) == key
    }
    return replace(settings, keys=settings.keys | swapped | {shortcut.name: key})


def draw_bindings(
    app: ScreenHost, canvas: Canvas, rect: pygame.Rect, groups: Groups, scroll: Scroll
) -> None:
    """The list of actions with their keys. Pressing one asks for its new key."""
    with scrolling(canvas, rect, scroll) as area:
        for title, shortcuts in groups.items():
            heading(canvas, area, f"Keys: {title}")
            for shortcut in shortcuts:
                row = take_top(area, canvas.px(32))
                ask = partial(_ask, app, groups, shortcut)
                control = Control(("key", shortcut.name), row, ask, label=shortcut.label)
                box = labelled(canvas, control, width=110)
                well(canvas, box)
                key = shortcut.key(app.settings)
                colour = palette.TEXT if key == shortcut.usual else palette.BRIGHT_BRASS
                style = canvas.style(14, colour, bold=True)
                text.write(canvas.surface, keys.caption(key), box, style, "centre", may_cut=True)
            take_top(area, canvas.px(GAP))
        reset = partial(app.change_settings, replace(app.settings, keys={}))
        button(
            canvas, take_top(area, canvas.px(ROW)), "Restore the usual keys", reset, id="usual keys"
        )


def _ask(app: ScreenHost, groups: Groups, shortcut: Shortcut) -> None:
    app.push(KeyPrompt(app, groups, shortcut))


class KeyPrompt(Dialog):
    """Waits for the key that an action should have."""

    takes_every_key = True

    def __init__(self, app: ScreenHost, groups: Groups, shortcut: Shortcut) -> None:
        message = "Press the new key, alone or with Ctrl, Alt or Shift. Esc keeps the old one."
        super().__init__(app, shortcut.label, message, {"Cancel": None})
        self._groups, self._shortcut = groups, shortcut

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        if key in ("", "escape"):
            return False
        if key in _KEPT_KEYS and key != self._shortcut.usual:
            self.app.toast(f"{keys.caption(key)} is needed to get about the screens.")
            return True
        self.app.pop()
        self.app.change_settings(rebound(self.app.settings, self._groups, self._shortcut, key))
        return True
