"""Frees the pictures of closed screens while the player is not waiting for anything.

A screen refers to itself through its buttons, so only Python's cycle collector frees it. That
counts objects and not bytes, so left to itself it would keep hundreds of megabytes of pictures.
"""

import gc

# Seconds of work in a frame. A heavy one has painted new pictures, and an idle one drew nothing.
_HEAVY, _IDLE = 0.05, 0.002


class IdleCollector:
    def __init__(self) -> None:
        self._due = False

    def after_frame(self, work: float, changed_screen: bool) -> None:
        if changed_screen or work > _HEAVY:
            self._due = True
        elif self._due and work < _IDLE:
            self._due = False
            gc.collect()
