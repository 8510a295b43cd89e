"""Frees the pictures of closed screens while the player is not waiting for anything.

A screen refers to itself through its buttons, so only Python's cycle collector frees it. That
counts objects and not bytes, and would let hundreds of megabytes of pictures lie.
"""

import gc

# Seconds of work in a frame. A heavy one has painted new pictures, and an idle one drew nothing.
_HEAVY, _IDLE = 0.05, 0.002


class Sweeper:
    def __init__(self) -> None:
        self._littered = False

    def after_frame(self, work: float, changed_screen: bool) -> None:
        if changed_screen or work > _HEAVY:
            self._littered = True
        elif self._littered and work < _IDLE:
            self._littered = False
            gc.collect()
