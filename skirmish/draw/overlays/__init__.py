"""What is drawn on the board to explain the rules."""

from skirmish.draw.overlays.marks import Marks
from skirmish.draw.overlays.ranged import LineOfFire, SightRange

__all__ = ["LineOfFire", "Marks", "SightRange"]
