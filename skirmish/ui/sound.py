"""Short sounds from `assets/sounds`. Without a sound device the game is simply silent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from skirmish.resources import data_dir

_STANDARD_ERROR = 2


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
            with _quiet_stderr():
                pygame.mixer.init()
        except (pygame.error, NotImplementedError, OSError):
            self._has_device = False
            return None
        try:
            return pygame.mixer.Sound(data_dir("assets") / "sounds" / f"{name}.wav")
        except (pygame.error, OSError):
            return None


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """Without a device, ALSA prints lines of errors straight to the terminal."""
    try:
        kept = os.dup(_STANDARD_ERROR)
    except OSError:  # started without a terminal
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)
