"""Bursts of small pictures: flames, sparks, dust and the like."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import pi, sin
from typing import NamedTuple

from pygame import Surface, Vector2

from skirmish.draw import svg
from skirmish.draw.camera import Camera
from skirmish.draw.magic import Aura
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import Colour

_GOLDEN = 0.618034  # its multiples scatter evenly, and the same in every frame
_MOST_MOTES = 22  # shared among the cells of an area, though each has one
_STAGGER = 0.3  # the share of a burst's time by which its last mote starts late
_SIZE_STEP = 4  # pixels

Drift = Callable[[float, float], Vector2]  # from a mote's seed and age, in cells from the middle


def _rising(seed: float, age: float) -> Vector2:
    return Vector2((seed - 0.5) * 0.8, 0.3 - seed * 7 % 1 * 0.3 - age * 0.6)


def _sinking(seed: float, age: float) -> Vector2:
    return _rising(seed, 1 - age)


def _scattering(seed: float, age: float) -> Vector2:
    return Vector2(0.15 + 0.5 * age**0.5, 0).rotate(seed * 360)


def _closing(seed: float, age: float) -> Vector2:
    return Vector2(0.75 - 0.55 * age**0.5, 0).rotate(seed * 360)


def _settling(seed: float, age: float) -> Vector2:
    x, y = _scattering(seed, age)
    return Vector2(x * 0.9, 0.2 + y * 0.4)


def _rolling(seed: float, age: float) -> Vector2:
    return Vector2((age - 0.5) * 0.6, (seed - 0.5) * 0.4 - age * 0.15)


def _still(seed: float, age: float) -> Vector2:
    return Vector2(0, -0.08)


class _Burst(NamedTuple):
    colour: Colour  # of the spell in flight
    drift: Drift
    motes: int
    size: float  # in cells


_BURSTS = {
    Aura.HARM: _Burst((176, 132, 255), _scattering, 8, 0.5),
    Aura.FIRE: _Burst((255, 140, 30), _rising, 4, 0.75),
    Aura.HEALING: _Burst((110, 232, 130), _rising, 5, 0.36),
    Aura.WARD: _Burst((120, 200, 255), _still, 1, 1.3),
    Aura.BOON: _Burst((255, 216, 96), _rising, 4, 0.42),
    Aura.BANE: _Burst((170, 70, 170), _sinking, 4, 0.42),
    Aura.SNARE: _Burst((140, 180, 60), _closing, 7, 0.55),
    Aura.DREAD: _Burst((90, 60, 130), _rising, 3, 0.46),
    Aura.MIST: _Burst((226, 232, 240), _rolling, 1, 1.9),
    Aura.GLITTER: _Burst((255, 236, 160), _scattering, 9, 0.36),
    Aura.DUST: _Burst((214, 198, 166), _settling, 6, 0.5),
}


def colour_of(aura: Aura) -> Colour:
    return _BURSTS[aura].colour


def draw_burst(
    surface: Surface,
    camera: Camera,
    aura: Aura,
    places: Sequence[Vector2],
    progress: float,
    span: float = 1,
) -> None:
    """At each of some places in the world, `span` cells across."""
    burst, cell = _BURSTS[aura], camera.cell * span
    view = surface.get_rect().inflate(2 * cell, 2 * cell)
    points = [point for x, y in places if view.collidepoint(point := camera.project((x, y)))]
    count = min(burst.motes, max(_MOST_MOTES // max(len(points), 1), 1))
    for number, point in enumerate(points):
        for seed, age in _ages(number * count, count, progress):
            size = cell * burst.size * (0.7 + 0.3 * sin(age * pi))
            x, y = point + burst.drift(seed, age) * cell
            picture = mote(aura, round(size / _SIZE_STEP + 0.5) * _SIZE_STEP, burst.colour)
            put_faded(surface, picture, Vector2(x, y), min(1.8 * sin(age * pi), 1))


def _ages(first: int, count: int, progress: float) -> Iterator[tuple[float, float]]:
    """The seed and the age, each from 0 to 1, of those motes that are alight."""
    for index in range(first, first + count):
        seed = (index + 1) * _GOLDEN % 1
        age = (progress - _STAGGER * (seed * 13 % 1)) / (1 - _STAGGER)
        if 0 < age < 1:
            yield seed, age


def put_faded(surface: Surface, picture: Surface, centre: Vector2, share: float) -> None:
    if share < 1:
        picture = picture.copy()
        picture.set_alpha(round(255 * max(share, 0)))
    strokes.put(surface, picture, (centre.x, centre.y))


@lru_cache(maxsize=96)
def mote(part: str, size: int, colour: Colour) -> Surface:
    """A part of `props/motes.svg`, `size` pixels across. The picture is shared."""
    return svg.picture(svg.parts("props/motes")[part], (size, size), size / 100, {"aura": colour})
