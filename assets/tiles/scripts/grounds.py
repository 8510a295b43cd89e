"""Open ground. Each is painted as one seamless block, so that no single tile repeats."""

from collections.abc import Callable
from math import pi

from relief import Relief, mix, ramp, rgb

from skirmish.draw.tiles import COLUMNS


def grass(land: Relief) -> None:
    _turf(land, "#5f8142", "#7d9a4e", "#97a45a")


def heath(land: Relief) -> None:
    _turf(land, "#7c8048", "#9c9656", "#b09c62")


def sand(land: Relief) -> None:
    land.wash(mix("#c2a673", "#d3ba88", ramp(land.noise(20) + land.noise(5) / 3, -2, 2)))
    land.height += land.noise(9, 2.2) * 0.22 + land.noise(0.6) * 0.05
    for _ in range(260):
        size = land.between(0.7, 1.9)
        land.dome(land.anywhere(), (size * 1.3, size), "#b39b72", angle=land.between(0, pi))
    land.light(0.3)


def snow(land: Relief) -> None:
    drifts = land.noise(18, 11)
    land.wash(mix("#b4c3d0", "#d8e0e4", ramp(drifts + land.noise(3) / 4, -2.4, 1.2)))
    land.height += drifts * 1.6 + land.noise(4, 2) * 0.2 + land.noise(0.6) * 0.03
    for _ in range(40):
        x, y = land.anywhere()
        for lean in (-0.5, 0.1, 0.6):
            base = float(land.at(land.height, (x, y)))
            land.dome((x + lean * 4, y), (3, 0.5), "#a3a08a", base, lean - pi / 2)
    land.light(0.22)


def flagstones(land: Relief) -> None:
    land.wash("#6c675c")
    width, depth = land.size[0] / COLUMNS, land.size[1] / COLUMNS
    for row in range(COLUMNS):
        for column in range(COLUMNS):
            for left, top, across, down in _FLAGS[int(land.rng.integers(len(_FLAGS)))]:
                centre = (column + left + across / 2) * width, (row + top + down / 2) * depth
                stone = mix("#9c988b", "#aa9f8a", land.between(0, 1)) * land.between(0.94, 1.05)
                land.slab(centre, (across * width - 1.2, down * depth - 1.2), stone, 1)
    joints = ramp(land.height, 0.9, 0.2)
    land.wash("#66784a", ramp(land.noise(16) + joints + land.noise(1) / 3, 1.4, 3) * 0.6)
    land.height += land.noise(2.5) * 0.14 + land.noise(0.6) * 0.04
    land.shade(land.noise(22) * 0.03)
    land.light(0.25)


# Ways to pave one cell: left, top, width and depth of each stone.
_FLAGS = (
    ((0, 0, 0.6, 0.5), (0.6, 0, 0.4, 0.5), (0, 0.5, 0.4, 0.5), (0.4, 0.5, 0.6, 0.5)),
    ((0, 0, 0.5, 0.6), (0, 0.6, 0.5, 0.4), (0.5, 0, 0.5, 0.4), (0.5, 0.4, 0.5, 0.6)),
    ((0, 0, 0.65, 0.6), (0.65, 0, 0.35, 0.6), (0, 0.6, 0.45, 0.4), (0.45, 0.6, 0.55, 0.4)),
    ((0, 0, 0.4, 0.4), (0.4, 0, 0.6, 0.4), (0, 0.4, 0.4, 0.6), (0.4, 0.4, 0.6, 0.6)),
)


def _turf(land: Relief, lush: str, plain: str, dry: str) -> None:
    growth = land.noise(26) * 0.8 + land.noise(8) * 0.45 + land.noise(2) * 0.25
    land.wash(mix(mix(lush, plain, ramp(growth, -2.6, 0.5)), dry, ramp(growth, 0.3, 2.8)))
    soil = land.colour.copy()
    for _ in range(14_000):
        at = land.anywhere()
        blade = land.at(soil, at) * land.between(0.92, 1.09)
        land.dome(at, (land.between(2, 3.6), 0.7), blade, angle=land.between(-2.1, -1))
    for _ in range(150):
        x, y = land.anywhere()
        tuft = mix(land.at(soil, (x, y)), rgb(lush) * 0.9, 0.55)
        for lean in (-0.8, -0.35, 0.05, 0.45, 0.8):
            length = land.between(2.6, 4.4)
            land.dome((x + lean * 4, y - length / 2), (length, 0.75), tuft, 0.7, lean - pi / 2)
    land.light(0.2)


GROUNDS: dict[str, Callable[[Relief], None]] = {
    ground.__name__: ground for ground in (grass, heath, sand, snow, flagstones)
}
