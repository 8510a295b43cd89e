"""What is drawn on the board to explain the rules."""

from skirmish.draw.overlays.marks import Marks

__all__ = ["Marks"]
