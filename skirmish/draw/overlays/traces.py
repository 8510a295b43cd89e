"""What a blow or a spell leaves on the ground and in the air. Pictures are centred, and shared."""

from functools import lru_cache

from pygame import Surface

from skirmish.draw import svg

_TURN_STEP = 15  # degrees


def swipe(thrust: bool, facing: float, cell: int) -> Surface:
    """The streak of a swing, or the spark of a thrust, as it arrives."""
    return _trace("thrust" if thrust else "swing", round(facing / _TURN_STEP), cell, 1.6)


def footprint(facing: float, cell: int) -> Surface:
    return _trace("footprint", round(facing / _TURN_STEP), cell, 0.4)


def cloud(cell: int) -> Surface:
    """One cell's mist, which runs into its neighbours'."""
    return _trace("cloud", 0, cell, 1.64)


@lru_cache(maxsize=32)
def _trace(part: str, steps: int, cell: int, span: float) -> Surface:
    turned = svg.placed(svg.parts("props/traces")[part], turn=steps * _TURN_STEP)
    return svg.picture(turned, (cell * span, cell * span), cell / 100)
