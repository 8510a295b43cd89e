"""Short sounds from `assets/sounds`. Without a sound device the game is simply silent."""

import pygame

from skirmish.resources import data_dir


class Sounds:
    """Plays sounds by name, opening the device when the first is wanted."""

    def __init__(self) -> None:
        self._loaded: dict[str, pygame.mixer.Sound | None] = {}
        self._has_device: bool | None = None

    def play(self, name: str, volume: float) -> None:
        if volume <= 0:
            return
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        if sound := self._loaded[name]:
            sound.set_volume(volume)
            sound.play()

    def _load(self, name: str) -> "pygame.mixer.Sound | None":
        if self._has_device is False:
            return None
        try:
            pygame.mixer.init()
        except (pygame.error, NotImplementedError):
            self._has_device = False
            return None
        try:
            return pygame.mixer.Sound(data_dir("assets") / "sounds" / f"{name}.wav")
        except (pygame.error, OSError):
            return None
