"""Terrain that lies over the ground and has edges. Each stays within its own cells."""

from collections.abc import Callable
from math import pi

import numpy as np
from plot import ROW_STEP, Plot, neighbour_centres
from relief import Field, Point, blur, mix, ramp, rgb


def road(plot: Plot) -> None:
    shore = plot.shore(4) + plot.noise(0.7) * 1.3
    plot.wash("#7d7a45", ramp(shore, 1, 8) * 0.55)
    dirt = mix("#a58c60", "#b8a074", ramp(shore + plot.noise(3) * 3, 6, 19))
    dirt = dirt * (1 + plot.noise(4.2) * 0.018)[..., None]
    plot.wash(dirt, ramp(shore, 5, 10))
    plot.height += plot.noise(2.4) * 0.14 + plot.noise(0.6) * 0.06
    strew(plot, shore, 5, (0.9, 2.1), "#a8987a")
    plot.light(0.3)


def cobbles(plot: Plot) -> None:
    shore = plot.shore(4)
    plot.wash("#7a7150", ramp(shore + plot.noise(0.8), 0, 6) * 0.75)
    stone, tint = masonry(plot, 16, ROW_STEP[plot.shape] / 4)
    # Towards the edge the joints widen, until no stone is left.
    stone = ramp(blur(stone, 1.3) - ramp(shore, 12, 1) + plot.noise(1.7) * 0.05, 0.55, 0.85)
    plot.wash(mix("#9a9585", "#b0a894", tint / 3 + ramp(plot.noise(3), -2, 2) * 0.66), stone)
    plot.height += stone * 0.7 + plot.noise(1.4) * 0.08
    plot.light(0.26)


def wheat(plot: Plot) -> None:
    shore = plot.shore(2.5)
    plot.wash("#55492a", ramp(shore, 0, 7) * 0.6)
    stalks = plot.noise(0.55, 3)
    rows = np.cos(plot.dy / ROW_STEP[plot.shape] * 8 * pi + plot.noise(1.2) * 0.9)
    ripe = mix("#98803e", "#cfb766", ramp(stalks * 0.8 + rows * 0.7, -2.2, 1.4))
    plot.wash(ripe, ramp(shore + stalks * 1.6, 5, 7))
    plot.shade(-0.3 * ramp(plot.shore(2.5, 7), 9, 2))
    plot.wash("#e4d494", ramp(plot.noise(0.6, 1.1) + rows * 0.6, 1.5, 2.1) * ramp(shore, 6, 9))


def rough(plot: Plot) -> None:
    shore = plot.shore(4) + plot.noise(0.8) * 1.5
    plot.wash("#5d5c3a", ramp(shore, 0, 7) * 0.4)
    plot.wash(mix("#74664b", "#8a7b5c", ramp(plot.noise(3), -2, 2)), ramp(shore, 4, 10) * 0.92)
    plot.height += (plot.noise(1.1) * 0.3 + 0.3) * ramp(shore, 4, 10)
    strew(plot, shore, 70, (1.4, 3), "#968c76")
    strew(plot, shore, 15, (4, 7.5), "#9d9888")
    plot.light(0.42, 0.16)


def water(plot: Plot) -> None:
    shore = plot.shore(3.6)
    plot.wash("#6f7345", ramp(shore, -0.5, 3) * 0.55)
    plot.wash(mix("#b9a877", "#847a56", ramp(shore, 4, 8)), ramp(shore + plot.noise(0.7), 1.5, 4))
    wet = ramp(shore, 7, 8.2)
    plot.wash(mix("#7fab9c", "#53909c", ramp(shore, 6, 19)), wet)
    plot.shade(-0.2 * wet * ramp(plot.shore(3.6, -4), 10, 5) * ramp(shore, 15, 9))
    plot.shade(plot.noise(1.5) * 0.012 * wet)
    _ripple(plot, wet, "#c4e6e0", 0.3)
    foam = ramp(abs(shore - 9), 1.1, 0.2) * ramp(plot.noise(3), -1.2, 1)
    plot.wash("#e6f3ea", foam * 0.6)


def shoal(plot: Plot) -> None:
    """Gravel that shows through the water over which it lies."""
    shore = plot.shore(4) + plot.noise(0.9)
    strew(plot, shore, 34, (1.5, 3.8), "#c9c3a0")
    plot.light(0.45)
    plot.alpha *= 0.4
    plot.wash("#b9c39f", ramp(shore, 0, 16) * 0.42)


def deep(plot: Plot) -> None:
    """Lies over water."""
    shore = plot.shore(3)
    plot.wash(mix("#336d82", "#27566f", ramp(shore, 6, 19)), ramp(shore, 0, 14))
    _ripple(plot, ramp(shore, 5, 12), "#6fa9c0", 0.26)


def chasm(plot: Plot) -> None:
    shore = plot.shore(3.2) + plot.noise(1.2) * 0.8
    plot.wash("#5f5a40", ramp(shore, -0.5, 2.5) * 0.5)
    plot.wash(mix("#a0937a", "#776a55", ramp(plot.noise(1.3), -2, 2)), ramp(shore, 2, 3.5))
    hole = ramp(shore, 6, 7)
    # The far wall shows below the northern lip, and fades as it falls.
    far_wall = np.mean([ramp(plot.shore(3.2, -drop), 9, 4) for drop in (5, 11, 17, 23)], axis=0)
    lit = np.maximum(far_wall, ramp(shore, 15, 5) * 0.45)
    strata = 1 + 0.2 * np.tanh(plot.noise(1.1, 7) * 1.5)
    plot.wash(mix("#15141c", "#6a5a48", (lit * strata).clip(0, 1)), hole)


def wall(plot: Plot) -> None:
    rounding = 7 if plot.shape == "square" else 12
    foot = plot.depth(rounding)
    plot.wash("#12140f", ramp(foot, -0.5, 5) * 0.55)
    course = ROW_STEP[plot.shape] / 4
    face, _ = masonry(plot, 16, course / 3)
    plot.wash(mix("#2c2a2b", "#55514e", face), ramp(foot, 3.2, 4))
    top = np.minimum(foot, plot.depth(rounding, 11))
    stone, tint = masonry(plot, 32, course)
    capping = mix("#45433f", mix("#75767a", "#8b8983", tint), stone)
    plot.wash(capping, ramp(top, 3.2, 4))
    plot.wash("#b5b2a6", ramp(top, 3.2, 4) * ramp(top, 6.4, 5) * 0.55)
    plot.wash("#5c7040", ramp(plot.noise(4) + plot.noise(0.8) / 2, 1.3, 2.6) * ramp(top, 4, 6) / 2)
    plot.height += (stone * 0.9 + plot.noise(1.4) * 0.16) * ramp(top, 3, 5)
    plot.light(0.34)


def crag(plot: Plot) -> None:
    foot = plot.shore(2.5)
    plot.wash("#12140f", ramp(foot, -0.5, 5) * 0.55)
    cracks = ramp(plot.noise(1.3, 6), -1.4, 1)
    plot.wash(mix("#353130", "#5c554d", cracks), ramp(foot, 4, 5))
    top = np.minimum(foot, plot.shore(2.5, 13) + plot.noise(1.3, 6))
    solid = ramp(top, 4, 5)
    facets = _facets(plot)
    plot.wash(mix("#55534f", "#8a867b", ramp(facets, -2, 13)), solid)
    plot.wash("#66753f", ramp(plot.noise(4) + plot.noise(0.7) / 2 - facets / 4, 0, 1.5) * solid / 2)
    plot.height += np.minimum(facets + 4, (top - 4).clip(0) * 1.3) + plot.noise(0.9) * solid / 12
    plot.light(0.36)


def mist(plot: Plot) -> None:
    """Thin enough everywhere that the ground shows through it."""
    billows = plot.noise(11, 7) + plot.noise(4, 2.5) * 0.22
    body = ramp(plot.shore(4) + billows * 2, 0, 15) * ramp(plot.shore(1), 0, 5)
    plot.wash(mix("#c2c6d2", "#eef0f6", ramp(billows, -2.4, 2)), body * (0.76 + billows * 0.035))


def _facets(plot: Plot) -> Field:
    """The height of broken rock: blocks that all tiles share, around one of the tile's own."""
    shared = np.random.default_rng(3)
    block = _block(plot, plot.rng, plot.near((0, 0), 6), 15)
    for place in ((31, 4), (-13, 29), (14, 27)):
        seed = int(shared.integers(1000))
        for x, y in ((0, 0), *neighbour_centres(plot.shape)):
            copy = _block(plot, np.random.default_rng(seed), (place[0] + x, place[1] + y), 11)
            block = np.maximum(block, copy)
    return block.clip(-2)


def _block(plot: Plot, rng: np.random.Generator, at: Point, peak: float) -> Field:
    x, y = plot.dx - at[0], plot.dy - at[1]
    top = peak * 0.7 + x * rng.uniform(-0.15, 0.15) + y * rng.uniform(-0.15, 0.15)
    for angle in (np.arange(6) + rng.uniform(-0.3, 0.3, 6) + rng.uniform()) * pi / 3:
        top = np.minimum(
            top, peak - (x * np.cos(angle) + y * np.sin(angle)) * rng.uniform(0.5, 0.75)
        )
    return np.asarray(top)


def strew(plot: Plot, shore: Field, count: int, radii: tuple[float, float], colour: str) -> None:
    """Stones, each wholly within the tile and the patch."""
    for _ in range(count * 2):
        at, radius = plot.anywhere(), plot.between(*radii)
        if plot.at(plot.inside, at) > radius and plot.at(shore, at) > radius + 2:
            plot.rock(at, radius, rgb(colour) * plot.between(0.85, 1.1), 0.3)


def _ripple(plot: Plot, wet: Field, colour: str, strength: float) -> None:
    crests = ramp(abs(plot.noise(6, 2.6)), 0.22, 0.02) * ramp(plot.noise(4.5), -0.5, 1.3)
    plot.wash(colour, crests * wet * strength)


def masonry(plot: Plot, length: float, course: float) -> tuple[Field, Field]:
    """Where there is stone and not mortar, and a tint that differs from stone to stone."""
    down = plot.dy / course + plot.noise(2.2) * 0.025
    row = np.floor(down)
    across = plot.dx / length + row % 2 / 2 + 0.25
    joint = np.minimum(abs((down + 0.5) % 1 - 0.5) * course, abs((across + 0.5) % 1 - 0.5) * length)
    tint = 0.5 + 0.3 * np.sin(row * pi / 2 + 1) + plot.noise(5) * 0.2
    return ramp(joint, 0.2, 1.3), tint.clip(0, 1)


# Each patch's painter, and its terrain.
PATCHES: dict[str, tuple[Callable[[Plot], None], str]] = {
    "road": (road, "open"),
    "cobbles": (cobbles, "open"),
    "wheat": (wheat, "cover"),
    "rough": (rough, "rough"),
    "water": (water, "water"),
    "shoal": (shoal, "water"),
    "deep": (deep, "chasm"),
    "chasm": (chasm, "chasm"),
    "wall": (wall, "wall"),
    "crag": (crag, "wall"),
    "mist": (mist, "mist"),
}
BENDS = ("road", "water", "deep")  # those whose inner corners can be rounded, on squares
