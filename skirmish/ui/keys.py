"""Keys that the player can rebind. A key is written as text: `u`, `f5`, `ctrl+s`."""

from typing import NamedTuple

from skirmish.files.settings import Settings
from skirmish.ui.keyboard import as_named_now, as_printed, on_this_layout


class Shortcut(NamedTuple):
    """An action with a key. Settings files keep `name`, so it must never change."""

    name: str
    default: str
    label: str

    def key(self, settings: Settings) -> str:
        stored = settings.keys.get(self.name)
        return self.usual if stored is None else as_named_now(stored)

    @property
    def usual(self) -> str:
        """The default, as the player's layout has it."""
        return on_this_layout(self.default)


RULEBOOK = Shortcut("rulebook", "f1", "Open the rulebook")
FULL_SCREEN = Shortcut("full-screen", "f11", "Full screen")
MUTE = Shortcut("mute", "ctrl+m", "Mute")
RELOAD = Shortcut("reload", "ctrl+r", "Reload the edited scenario or map")
EVERYWHERE = (RULEBOOK, FULL_SCREEN, MUTE, RELOAD)

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_CAPTIONS = {"return": "Enter", "escape": "Esc", "page up": "PgUp", "page down": "PgDn"}


def caption(key: str) -> str:
    """A key as it is printed on a button: `Ctrl+S`."""
    return _CAPTIONS.get(key, as_printed(key).title())
