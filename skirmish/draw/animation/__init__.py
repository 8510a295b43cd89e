"""One event as it looks at any moment, for the window and for films alike. It runs no rules."""

from skirmish.draw.animation.beat import Beat, beats
from skirmish.draw.animation.flourishes import draw_flourishes
from skirmish.draw.animation.posing import poses_in, squared_up

__all__ = ["Beat", "beats", "draw_flourishes", "poses_in", "squared_up"]
