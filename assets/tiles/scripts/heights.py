"""Higher ground. These lie over any terrain, so all but bare rock and masonry is translucent.

The game lays them itself: `skirmish/draw/ground/features.py` says which goes where.
"""

from collections.abc import Callable

import numpy as np
from patches import masonry, strew
from plot import ROW_STEP, Plot
from relief import Field, Relief, blur, mix, ramp

SUN, SHADE = "#fff3c4", "#161a12"


def rise(plot: Plot) -> None:
    """Laid once for each level, as a modeller dry-brushes each tier of a hill paler."""
    plot.wash("#f8eaa0", ramp(plot.shore(3), 4, 20) * 0.17)


def slope(plot: Plot) -> None:
    shore = plot.shore(3)
    lit, level = _facing(plot.shore(0))
    bank = ramp(shore, -1, 6) * ramp(shore, 21, 17)
    plot.wash("#8a7442", bank * ramp(plot.noise(2) + shore / 7, 0, 3.5) * 0.42)
    plot.wash("#232a14", bank * ramp(shore, 34, 0) * (0.56 - 0.24 * lit))
    # Strokes run down the fall line, as hachures do on a map.
    strokes = plot.noise(0.75, 5) * level + plot.noise(5, 0.75) * (1 - level)
    plot.wash("#33351a", bank * ramp(strokes, 0.1, 1.3) * 0.3)
    plot.wash("#d8c88c", bank * ramp(strokes, -0.3, -1.5) * ramp(shore, 4, 15) * (0.3 + 0.2 * lit))
    crest = ramp(abs(shore + plot.noise(0.7) * 0.9 - 20.5), 3, 0.4)
    plot.wash(SUN, crest * (0.32 + 0.12 * lit))


def stairs(plot: Plot) -> None:
    depth, tread = plot.clearance(), 7.0
    lit, level = _facing(depth)
    step, across = np.floor(depth / tread).clip(0, 3), depth % tread
    along = np.where(level > 0.15, plot.dx, plot.dy * 64 / ROW_STEP[plot.shape])
    joint = ramp(abs((along + step * 13 + 8) % 32 - 16), 0.9, 0.2)
    stone = mix("#8e897e", "#d6cfbb", (step / 2.6 + plot.noise(3) * 0.05).clip(0, 1))
    flight = ramp(depth, 3 * tread + 0.5, 3 * tread - 0.3)
    plot.wash(stone, flight)
    plot.wash("#4c4840", flight * joint * 0.5)
    riser = 1.7 - 0.7 * lit
    plot.wash("#2e2b28", flight * ramp(across - riser, 0.6, -0.4) * 0.8)
    plot.wash("#f2ecda", flight * ramp(abs(across - riser - 1), 1, 0.2) * 0.45)
    plot.wash("#4c4840", ramp(abs(depth - 3 * tread), 0.9, 0.2) * 0.45)
    plot.shade(plot.noise(0.7) * 0.025)


def cliff(plot: Plot) -> None:
    """Seen a little from the south, as walls are, so that face is the deepest."""
    jag = np.tanh(plot.noise(2.6) * 1.4) * 2
    foot = plot.depth(20)
    top = np.minimum(foot - 10, plot.depth(20, 14) - 10) + jag
    plot.wash(SHADE, ramp(top, 0, -1) * 0.55)
    lit, level = _facing(blur(top, 0.8))
    ribs = plot.noise(1.7, 7) * level + plot.noise(7, 1.7) * (1 - level)
    face = ramp(top, 0.4, -0.4) * ramp(foot + ribs * 0.9, 0.2, 1.2)
    climb = foot.clip(0) / (foot.clip(0) - top.clip(max=0) + 0.01)
    rock = mix("#433c35", "#9a8d78", (climb * 0.75 + 0.12 * lit + np.tanh(ribs) * 0.16).clip(0, 1))
    plot.wash(rock, face)
    plot.wash("#1f1b19", face * ramp(abs(ribs + 0.4), 0.3, 0.05) * 0.65)
    plot.height += face * (abs(ribs + 0.4).clip(0, 1.3) * 1.5 + plot.noise(1.1) * 0.25)
    plot.light(0.4)
    plot.wash("#241f1b", ramp(abs(top + 0.9), 1.3, 0.3) * 0.5)
    lip = ramp(top, -0.4, 0.4) * ramp(top + plot.noise(1.1) * 1.1, 4.2, 2.4)
    plot.wash(mix("#b3a88e", "#dcd3b8", ramp(plot.noise(1.2), -1.5, 1.5)), lip * 0.95)


def ledge(plot: Plot) -> None:
    """A cliff of masonry, with a kerb along its top."""
    foot = plot.clearance()
    top = np.minimum(foot - 6, plot.clearance(13) - 6)
    course = ROW_STEP[plot.shape] / 12
    stone, tint = masonry(plot, 16, course)
    face = ramp(top, 0.4, -0.4)
    plot.wash(mix("#2a2725", mix("#5f5950", "#857c6c", tint), stone), face)
    plot.shade(-0.45 * ramp(foot, 12, 0) - 0.4 * ramp(top, -3, 0) * face)
    _, level = _facing(top)
    along = np.where(level > 0.15, plot.dx, plot.dy * 64 / ROW_STEP[plot.shape])
    kerb = ramp(top, -0.4, 0.4) * ramp(top, 6.4, 5.6)
    plot.wash(mix("#c4bda9", "#dad3bf", ramp(plot.noise(2.5), -2, 2)), kerb)
    plot.wash("#57524a", kerb * ramp(abs(along % 16 - 8), 0.9, 0.2) * 0.7)
    plot.wash("#4c4840", ramp(abs(top - 6.2), 0.9, 0.2) * 0.6)


def foot(plot: Plot) -> None:
    """The shadow below a ledge. It `joins` every neighbour that does not tower over it."""
    cast = np.mean([ramp(plot.clearance(-drop), 9, 0) for drop in (3, 7, 11)], axis=0)
    plot.wash(SHADE, np.maximum(cast * 0.4, ramp(plot.clearance(), 12, -3) * 0.52))


def scree(plot: Plot) -> None:
    """The same below a cliff, with fallen stones."""
    near = plot.clearance()
    strew(plot, np.where(near < 11, 99.0, 0.0), 34, (1.2, 3.2), "#a39880")
    plot.light(0.4)
    foot(plot)


def level_mark(model: Relief, level: int) -> None:
    """A small peak for each level."""
    x, y = model.x - model.size[0] / 2, model.y - model.size[1] / 2
    places = {1: [(0, 0)], 2: [(-7, 0), (7, 0)], 3: [(-7, 6), (7, 6), (0, -6)]}[level]
    inside = np.max(
        [np.minimum(4.5 - (y - b), (y - b + 6) * 0.5 - abs(x - a) * 0.87) for a, b in places], 0
    )
    model.wash("#3a3520", ramp(inside, -1.6, -0.5) * 0.55)
    model.wash("#fbf4d6", ramp(inside, -0.3, 0.5) * 0.85)


def _facing(depth: Field) -> tuple[Field, Field]:
    """How an edge faces the lamp, from -1 to 1, and how nearly it runs across, from 0 to 1."""
    down, across = np.gradient(depth)
    length = np.hypot(across, down) + 1e-4
    return (across * 0.6 + down * 0.8) / length, (down / length) ** 2


EDGES: dict[str, Callable[[Plot], None]] = {
    edge.__name__: edge for edge in (rise, slope, stairs, cliff, ledge, foot, scree)
}
