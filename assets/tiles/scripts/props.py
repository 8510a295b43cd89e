"""Things that stand on a cell, and may overhang it. One sheet serves both grids."""

from collections.abc import Callable
from functools import partial
from math import cos, hypot, pi, sin, tau
from typing import NamedTuple

import numpy as np
from relief import Point, Relief, mix, ramp, rgb

from skirmish.draw.tiles import BUSHES, PROP_SIZE

MID = PROP_SIZE / 2
CENTRE = (MID, MID)
GREEN = ("#24492b", "#6fa044")
OLIVE = ("#2f4d27", "#8aa544")
RUSSET = ("#563620", "#c4913f")
TIMBER = "#94704a"


class Prop(NamedTuple):
    name: str
    terrain: str | None  # None: decoration, which leaves the terrain beneath as it is
    paint: Callable[[Relief], None]


def _ring(radius: float, angle: float) -> Point:
    return MID + radius * cos(angle), MID + radius * sin(angle)


def _foliage(model: Relief, at: Point, radius: float, base: float, hues: tuple[str, str]) -> None:
    model.dome(at, (radius * 0.9, radius * 0.9), hues[0], base - 1)
    for _ in range(int(radius**2 * 0.9)):
        x, y = model.near(at, radius)
        rise = (1 - (hypot(x - at[0], y - at[1]) / radius) ** 2) ** 0.5
        sunward = (at[0] - x + at[1] - y) / radius
        hue = mix(*hues, min(max(0.15 + rise * 0.45 + sunward * 0.3, 0), 1))
        top = base + rise * radius * 0.7 + model.between(0, 2)
        model.dome((x, y), (2.6, 1.6), hue * model.between(0.84, 1.18), top, model.between(0, pi))


def bush(hues: tuple[str, str], blossom: str | None, model: Relief) -> None:
    start = model.between(0, tau)
    for clump in range(5):
        at = _ring(model.between(12, 16), start + clump * tau / 5)
        _foliage(model, (at[0] - 1, at[1] - 1), model.between(9, 12), 1, hues)
    _foliage(model, CENTRE, 12, 4, hues)
    for _ in range(16 if blossom else 0):
        at = model.near(CENTRE, 21)
        model.dome(at, (1.4, 1.4), blossom or "", float(model.at(model.height, at)) + 0.5)
    model.light(0.2, 0.09)
    model.cast_shadow(2.5, 0.55)


def tree(hues: tuple[str, str], model: Relief) -> None:
    for count, spread, base in ((8, 22, 2), (4, 11, 9), (1, 2, 14)):
        start = model.between(0, tau)
        for clump in range(count):
            at = _ring(spread * model.between(0.88, 1.08), start + clump * tau / count)
            _foliage(model, (at[0] - 2, at[1] - 2), model.between(11, 14), base, hues)
    model.light(0.2, 0.08)
    model.cast_shadow(6, 0.5)


def pine(tips: str, model: Relief) -> None:
    for tier, reach in enumerate((33, 26, 19, 12, 6)):
        for _ in range(reach * 3):
            angle, length = model.between(0, tau), reach * model.between(0.8, 1.05)
            hue = mix("#193b30", tips, max(0, 0.14 + tier * 0.15 - sin(angle + pi / 4) * 0.2))
            base = tier * 3 + model.between(0, 1.5)
            model.dome(_ring(length * 0.68, angle), (length * 0.36, 1.8), hue, base, angle)
    model.light(0.25, 0.1)
    model.cast_shadow(5, 0.5)


def boulder(model: Relief) -> None:
    model.rock(CENTRE, 26, "#85837b")
    for _ in range(4):
        model.rock(_ring(23, model.between(0, tau)), model.between(5, 11), "#7d7a70")
    moss = ramp(model.noise(4) + model.noise(0.7) / 2, 0.9, 1.9)
    model.wash("#66793f", moss * model.alpha * 0.6)
    model.height += model.noise(1.2) * 0.15 * model.alpha
    model.light(0.45)
    model.cast_shadow(4, 0.6)


def pillar(model: Relief) -> None:
    model.slab(CENTRE, (50, 50), "#6c6a66", 2)
    for rise in range(14):
        model.dome((MID, MID + 4 - rise), (19, 19), "#4f4d4b", rise - 8)
    away = np.hypot(model.x - MID, model.y - MID + 9)
    cap = ramp(away, 19.5, 18.5)
    model.wash("#a09d94", cap)
    model.height = model.height * (1 - cap) + cap * (20 + np.cos(away * 0.6) * 0.4)
    model.shade(model.noise(1.5) * 0.035)
    model.light(0.35)
    model.cast_shadow(4, 0.6)


def stores(model: Relief) -> None:
    """Crates and a barrel."""
    turn = model.between(0, tau)
    for place, side in ((0, 26), (2.2, 21)):
        (x, y), angle = _ring(15, turn + place), model.between(-0.4, 0.4)
        wood = rgb(TIMBER) * model.between(0.95, 1.2)
        for plank in (-1.5, -0.5, 0.5, 1.5):
            shift = plank * side / 4
            at = x - shift * sin(angle), y + shift * cos(angle)
            model.slab(at, (side, side / 4), wood * model.between(0.9, 1.1), side / 4, angle)
        model.slab((x, y), (side * 1.25, 4), wood * 1.1, side / 4 + 1, angle + pi / 4)
    x, y = _ring(17, turn + 4.2)
    away = np.hypot(model.x - x, model.y - y)
    model.wash(mix("#a57d4c", "#63462b", ramp(np.cos(model.x * 1.3), 0.7, 1)), ramp(away, 11.5, 11))
    model.wash("#4b4a4c", ramp(abs(away - 10.4), 1.4, 0.9))
    model.height += ramp(away, 12, 10) * 7 - ramp(away, 9.5, 8.5) * 1.5
    model.light()
    model.cast_shadow(3, 0.55)


def tent(cloth: str, model: Relief) -> None:
    x, y = model.x - MID, model.y - MID
    for side in (-1, 1):
        for peg in (-20, 0, 20):
            model.slab((MID + side * 27, MID + peg), (9, 1), "#cfc3a0", 1)
            model.dome((MID + side * 31, MID + peg), (1.6, 1.6), "#5a3f26", 1)
    sag = np.cos(y * pi / 10) * 0.5
    eaves = 25 - abs(x) + sag
    inside = np.minimum(np.minimum(eaves, (y + 29) * 2), (30 - y) * 1.4)
    canvas = mix("#cfc2a0", cloth, ramp(abs(abs(x) - 18), 3.4, 2.8))
    model.wash(canvas, ramp(inside, 0, 0.8))
    door = ramp((y - 14) * 0.45 - abs(x), 0, 0.8) * ramp(inside, 0, 0.8)
    model.wash("#2e241b", door)
    model.height += inside.clip(0) * 0.7
    model.slab((MID, MID - 2), (2, 32), "#7a5a38", 20)
    model.light(0.34)
    model.cast_shadow(5, 0.55)


def campfire(model: Relief) -> None:
    away = np.hypot(model.x - MID, model.y - MID)
    model.wash("#ffb347", ramp(away, 46, 6) * 0.45)
    model.wash("#2b211b", ramp(away, 18, 14))
    for stone in range(11):
        model.rock(_ring(18, stone * tau / 11), 5.5, "#9a8f7e")
    for log in range(3):
        model.slab(CENTRE, (26, 4.5), "#5a3a22", 2 + log, log * pi / 3 + 0.3)
    model.light()
    flame = away + model.noise(1.3) * 1.8
    model.wash(mix("#fff2b0", "#ee6420", ramp(flame, 2, 10)), ramp(flame, 12, 8))


def bridge(rails: tuple[int, ...], upright: bool, model: Relief) -> None:
    """Planks across one cell; `rails` holds -1 and 1 for the sides that have a rail."""

    def lay(along: float, across: float, size: Point, colour: str, top: float) -> None:
        at = (MID + across, MID + along) if upright else (MID + along, MID + across)
        model.slab(at, size, rgb(colour) * model.between(0.88, 1.1), top, pi / 2 * upright)

    lay(0, 0, (64.6, 62), "#3a2b1e", 1)
    for plank in range(-28, 32, 8):
        lay(plank, 0, (7.4, 64.6), "#a07d52", 2)
    for side in rails:
        lay(0, side * 29, (66, 5), "#74532f", 5)
        for post in (-16, 16):
            lay(post, side * 29, (8, 8), "#82603a", 7)
    model.shade((model.noise(7, 0.5) if upright else model.noise(0.5, 7)) * 0.045)
    model.light(0.3)


def altar(model: Relief) -> None:
    model.slab(CENTRE, (50, 56), "#6f6c68", 2)
    model.slab((MID, MID - 2), (40, 46), "#aaa69a", 5)
    model.slab((MID, MID - 2), (20, 50), "#c9a445", 6)
    model.slab((MID, MID - 2), (15, 50), "#5b3a6e", 7)
    model.dome((MID, MID - 2), (5.5, 5.5), "#e4c05a", 7)
    model.light()
    for y in (MID - 18, MID + 14):
        for x in (MID - 15, MID + 15):
            away = np.hypot(model.x - x, model.y - y)
            model.wash("#ffc860", ramp(away, 8, 0) * 0.6)
            model.wash("#fffbe6", ramp(away, 2.2, 1.4))
    model.cast_shadow(3, 0.6)


def grave(model: Relief) -> None:
    x = MID + model.between(-4, 4)
    model.dome((x, MID + 9), (11, 17), "#75683f", -3)
    model.height *= 0.3
    for thickness, colour in ((-3, "#a9a79e"), (0, "#85847f")):
        model.slab((x, MID - 6 + thickness / 2), (22, 17), colour, 8 + thickness)
        model.dome((x, MID - 14 + thickness), (11, 9), colour, 2 + thickness)
    model.height = model.height.clip(None, 7.5)
    for size, down in (((2.4, 14), -9), ((10, 2.4), -12)):
        model.slab((x, MID + down), size, "#504f4c", 8.5)
    model.wash("#66793f", ramp(model.noise(2.4), 0.6, 1.8) * model.alpha * 0.6)
    model.light(0.3)
    model.cast_shadow(3)


def log(model: Relief) -> None:
    angle = model.between(-0.7, 0.7)
    model.dome(_ring(9, angle + 1), (13, 2.8), "#5e442c", 0, angle + 0.9)
    for along in range(-21, 22):
        bark = rgb("#6b4e33") * model.between(0.92, 1.08)
        model.dome(_ring(along, angle), (6, 8.5), bark, 0, angle)
    model.dome(_ring(24, angle), (3.6, 7.6), "#c7a46c", 3, angle)
    model.wash("#5f8038", ramp(model.noise(3) + model.noise(0.6) / 2, 0.4, 1.3) * model.alpha * 0.8)
    model.height += model.noise(3, 0.6) * 0.25 * model.alpha
    model.light()
    model.cast_shadow(3, 0.55)


def flowers(petal: str, model: Relief) -> None:
    centre = model.near(CENTRE, 14)
    for _ in range(9):
        x, y = model.near(centre, 14)
        model.dome((x + 1, y + 2), (3, 1.2), "#4f7a38", 0, model.between(0, pi))
        for leaf in range(5):
            model.dome((x + 1.3 * cos(leaf * 1.26), y + 1.3 * sin(leaf * 1.26)), (1, 1), petal, 1)
        model.dome((x, y), (0.8, 0.8), "#e2b13c", 2)
    model.cast_shadow(0.8, 0.3)


def pebbles(model: Relief) -> None:
    centre = model.near(CENTRE, 14)
    for _ in range(4):
        model.rock(model.near(centre, 10), model.between(1.8, 4), "#9c998b")
    model.light()
    model.cast_shadow(1, 0.4)


def reeds(model: Relief) -> None:
    centre = model.near(CENTRE, 10)
    for _ in range(4):
        x, y = model.near(centre, 13)
        for blade in range(7):
            angle, length = model.between(-2.3, -0.8), model.between(4, 8)
            hue = mix("#44682f", "#9db457", model.between(0, 1))
            model.dome(
                (x + length * cos(angle), y + length * sin(angle)),
                (length, 0.9),
                hue,
                blade / 4,
                angle,
            )
        model.dome((x + 1, y - 13), (1.3, 3), "#6b4526", 3)
    model.light(0.25)
    model.cast_shadow(1.5, 0.35)


def lilies(model: Relief) -> None:
    for _ in range(4):
        at, size = model.near(CENTRE, 17), model.between(3.5, 6)
        model.dome(at, (size, size * 0.85), mix("#4f8a4a", "#79a851", model.between(0, 1)))
    model.light(0.1)
    model.dome(at, (2.2, 2.2), "#f2cdd8", 6)
    model.cast_shadow(1, 0.3)


def bones(model: Relief) -> None:
    for _ in range(3):
        (x, y), angle = model.near(CENTRE, 16), model.between(0, pi)
        model.slab((x, y), (12, 2.2), "#d9d1b8", 1.5, angle)
        for end in (-6, 6):
            model.dome(
                (x + end * cos(angle), y + end * sin(angle)), (1.5, 2.3), "#d9d1b8", 1, angle
            )
    x, y = model.near(CENTRE, 12)
    model.slab((x, y + 4), (5, 4), "#d9d1b8", 3)
    model.dome((x, y), (4.8, 4.4), "#e2dbc4", 2)
    for eye in (-1.9, 1.9):
        model.dome((x + eye, y + 1), (1.2, 1.3), "#3a3228", 5)
    model.light(0.2)
    model.cast_shadow(1, 0.45)


_BLOSSOMS = (None, None, "#e9e3c8", None, None, "#c4503e", None, None)

# Maps name props by their place in this list: add new ones at the end.
PROPS = [
    *[
        Prop("bush", "cover", partial(bush, (GREEN, OLIVE)[n % 2], _BLOSSOMS[n]))
        for n in range(BUSHES)
    ],
    *[Prop("tree", "cover", partial(tree, hues)) for hues in (GREEN, OLIVE, GREEN, OLIVE)],
    *[Prop("autumn-tree", "cover", partial(tree, RUSSET))] * 2,
    *[Prop("autumn-bush", "cover", partial(bush, RUSSET, None))] * 2,
    *[Prop("pine", "cover", partial(pine, "#5c9460"))] * 2,
    *[Prop("snowy-pine", "cover", partial(pine, "#e4f0f0"))] * 2,
    *[Prop("boulder", "wall", boulder)] * 4,
    Prop("pillar", "wall", pillar),
    *[Prop("stores", "cover", stores)] * 3,
    *[Prop("tent", "wall", partial(tent, cloth)) for cloth in ("#9c5a3c", "#5f7358")],
    Prop("campfire", "rough", campfire),
    Prop("bones", None, bones),
    *[
        Prop("bridge", "open", partial(bridge, rails, upright))
        for upright in (False, True)
        for rails in ((-1, 1), (-1,), (1,), ())
    ],
    *[Prop("flowers", None, partial(flowers, hue)) for hue in ("#f1eedd", "#ecd263", "#b9a3dc")],
    *[Prop("pebbles", None, pebbles)] * 3,
    *[Prop("reeds", None, reeds)] * 3,
    *[Prop("lilies", None, lilies)] * 2,
    Prop("bones", None, bones),
    Prop("altar", "wall", altar),
    *[Prop("grave", "cover", grave)] * 2,
    *[Prop("log", "rough", log)] * 2,
]
