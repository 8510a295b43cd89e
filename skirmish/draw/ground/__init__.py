"""The board's ground: a map's own art, or terrain that the game paints where there is none."""

from skirmish.draw.ground.chunks import Ground
from skirmish.draw.ground.painter import map_picture

__all__ = ["Ground", "map_picture"]
