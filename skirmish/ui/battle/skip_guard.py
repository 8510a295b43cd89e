"""Keeps the key or click that skips an animation from doing anything else."""

import pygame

from skirmish.ui.keyboard import key_of

GRACE_SECONDS = 0.5  # about the time in which a player sees that there is nothing left to skip
_CLICK = "click"
_USUAL = ("space", "return")


class SkipGuard:
    """A key that has skipped is spent while it is held, and while it is tapped again and again.

    Space and Enter are also spent for a moment after an animation has ended by itself.
    """

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._grace: dict[str, float] = {}  # seconds left, by key

    def update(self, seconds: float, animating: bool) -> None:
        self._grace = {key: left - seconds for key, left in self._grace.items() if left > seconds}
        if animating:
            self._grace |= dict.fromkeys(_USUAL, GRACE_SECONDS)

    def skipped_by(self, event: pygame.Event) -> None:
        self.spend(event)
        self._grace[key_of(event)] = GRACE_SECONDS

    def spend(self, event: pygame.Event) -> None:
        """The key's repeats do nothing, until it is let go."""
        self._held.add(event.key)

    def swallows(self, event: pygame.Event) -> bool:
        """Give it every event."""
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif (key := key_of(event)) and (event.key in self._held or key in self._grace):
            self.spend(event)
            if key in self._grace:
                self._grace[key] = GRACE_SECONDS
            return True
        return False

    def skipped_by_click(self) -> None:
        self._grace[_CLICK] = GRACE_SECONDS

    @property
    def swallows_click(self) -> bool:
        return _CLICK in self._grace

    def forget(self) -> None:
        """For when another screen has had the keyboard, and may have seen a key let go."""
        self._held.clear()
        self._grace.clear()
