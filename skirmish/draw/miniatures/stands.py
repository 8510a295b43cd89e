"""The base under a miniature: its side's colour and shape, and a pointer to its foe."""

from functools import lru_cache
from math import cos, radians, sin

from skirmish.board import Size
from skirmish.draw.geometry import CellShape
from skirmish.draw.miniatures.sculpt import BODIES
from skirmish.draw.palette import SHAPES
from skirmish.draw.svg import parts, placed

# In hundredths of a cell. Big bases are smaller on hexes, where their cells make no square.
_RADII = {Size.SMALL: 35, Size.MEDIUM: 41, Size.LARGE: 88, Size.HUGE: 137}
_HEX_RADII = {**_RADII, Size.LARGE: 76, Size.HUGE: 120}
# Corners, the angle of the first, and their distance as a share of the radius.
_OUTLINES = {
    "circle": (36, 0, 1.0),
    "square": (4, 45, 1.26),
    "diamond": (4, 0, 1.16),
    "hexagon": (6, 0, 1.08),
}
_THICKNESS = 4.5
_FLOCK_RADIUS = 35


def radius_of(base: Size, shape: CellShape) -> float:
    return (_HEX_RADII if shape == "hex" else _RADII)[base]


def stand(side: int, radius: float) -> str:
    shape, rim = SHAPES[side % len(SHAPES)], _rim(radius)

    def slab(size: float, down: float, paint: str) -> str:
        return placed(f'<path d="{_outline(shape, size)}" {paint}/>', (0, down - _THICKNESS / 2))

    shadow = 'fill="#0c100a" stroke="none" opacity="0.17"'
    layers = [
        *(placed(slab(radius + blur, 6, shadow), (2, 0)) for blur in (3.5, 1.5, -0.5)),
        slab(radius, _THICKNESS, 'fill="var(--side-dark)"'),
        slab(radius, 0, 'fill="var(--side)"'),
        slab(radius - 1.6, 0, 'fill="none" stroke="var(--side-light)" stroke-width="1.1"'),
        slab(radius - rim, 0, 'fill="var(--earth)" stroke="var(--side-dark)"'),
        placed(parts(BODIES)["flock"], scale=(radius - rim) / _FLOCK_RADIUS),
    ]
    return "".join(layers)


def pointer(side: int, radius: float, facing: float) -> str:
    shape, rim = SHAPES[side % len(SHAPES)], _rim(radius)
    head = '<path d="M-5 -6L5 0L-5 6L-3 0Z" fill="#fff6dc" stroke-width="1.2"/>'
    head = placed(head, (_reach(shape, radius, facing) - rim / 2, 0), scale=rim / 10)
    return placed(head, (0, -_THICKNESS / 2), facing)


def _rim(radius: float) -> float:
    return 9 + radius / 18


@lru_cache(maxsize=256)
def _outline(shape: str, radius: float) -> str:
    """A path with its corners slightly rounded."""
    count, first, reach = _OUTLINES[shape]
    angles = (radians(first + 360 * corner / count) for corner in range(count))
    corners = [complex(cos(angle), sin(angle)) * radius * reach for angle in angles]
    steps = []
    for number, corner in enumerate(corners):
        before, after = corners[number - 1], corners[(number + 1) % count]
        start, end = corner + (before - corner) * 0.14, corner + (after - corner) * 0.14
        steps.append(f"{start.real:.1f} {start.imag:.1f}Q")
        steps.append(f"{corner.real:.1f} {corner.imag:.1f} {end.real:.1f} {end.imag:.1f}L")
    return "M" + "".join(steps)[:-1] + "Z"


def _reach(shape: str, radius: float, facing: float) -> float:
    """How far the outline lies from the centre in one direction, short of its sharpest tips."""
    count, first, reach = _OUTLINES[shape]
    half = 180 / count
    off_square = (facing - first) % (2 * half) - half
    return radius * reach * min(cos(radians(half)) / cos(radians(off_square)), 0.95)
