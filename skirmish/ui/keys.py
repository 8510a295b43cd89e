"""Keys that the player can rebind. A key is written as text: `u`, `f5`, `ctrl+s`."""

from typing import NamedTuple

import pygame

from skirmish.files.settings import Settings


class Shortcut(NamedTuple):
    """An action with a key. Settings files keep `name`, so it must never change."""

    name: str
    default: str
    label: str

    def key(self, settings: Settings) -> str:
        return settings.keys.get(self.name, self.default)


RULEBOOK = Shortcut("rulebook", "f1", "Open the rulebook")
FULL_SCREEN = Shortcut("full-screen", "f11", "Full screen")
MUTE = Shortcut("mute", "ctrl+m", "Mute")
RELOAD = Shortcut("reload", "ctrl+r", "Reload the edited scenario or map")
EVERYWHERE = (RULEBOOK, FULL_SCREEN, MUTE, RELOAD)

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_MODIFIERS = (
    ("ctrl", pygame.KMOD_CTRL | pygame.KMOD_GUI),
    ("alt", pygame.KMOD_ALT),
    ("shift", pygame.KMOD_SHIFT),
)
_CAPTIONS = {"return": "Enter", "escape": "Esc", "page up": "PgUp", "page down": "PgDn"}


def key_of(event: pygame.Event) -> str:
    """The key that an event presses, or "" for any other event or a modifier alone."""
    if event.type != pygame.KEYDOWN or pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
        return ""
    name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
    if not name:
        return ""
    if len(name) == len("[1]") and name.startswith("["):  # the keypad counts as the main keys
        name = name[1]
    held = [word for word, mask in _MODIFIERS if getattr(event, "mod", 0) & mask]
    return "+".join([*held, "return" if name == "enter" else name])


def caption(key: str) -> str:
    """A key as it is printed on a button: `Ctrl+S`."""
    return _CAPTIONS.get(key, key.title())
