"""The country of a run, inked on its map. It follows from the seed, and changes no battle."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from pygame import Surface, Vector2

from skirmish.campaign import contracts
from skirmish.draw import svg

SIGNS = "props/road"
_SIGN = 60  # units across each part
_FIRST, _LAST = 0.05, 0.87  # of the width: where the road starts, and ends
_LANES = (0.2, 0.5, 0.78)  # of the height
_REGIONS = (
    ("oak", "oak", "oak", "pine"),
    ("pine", "pine", "pine", "hill"),
    ("hill", "hill", "oak"),
    ("peak", "peak", "pine"),
    ("reeds", "reeds", "oak"),
    ("furrows", "furrows", "croft", "oak"),
)
_COUNTRY_SIGNS = {
    "farmland": "croft",
    "forest": "oak",
    "fen": "reeds",
    "desert": "dune",
    "mountains": "peak",
    "crypt": "barrow",
    "caves": "barrow",
}
_TRIES = 700  # at placing a sign
_APART, _CLEAR_OF_ROADS, _CLEAR_OF_PLACES = 19, 15, 36  # units
_ROADS = {
    "travelled": 'stroke="#2c2016" stroke-width="3.2"',
    "offered": 'stroke="#84281c" stroke-width="2.6" stroke-dasharray="7 6"',
    "unknown": 'stroke="#8a7048" stroke-width="2" stroke-dasharray="1 6"',
}


class Chart(NamedTuple):
    """All that the ink depends on. `unit` is the pixels in one unit of a sign."""

    seed: int
    route: tuple[int, ...]
    countries: tuple[str, ...]  # of the contracts on offer
    size: tuple[int, int]
    unit: float

    def place(self, stage: int, lane: int = 1) -> Vector2:
        """Stage 0 is the start. That and the last have only the middle lane."""
        share, ends = stage / contracts.length(), stage in (0, contracts.length())
        lane = 1 if ends else min(lane, len(_LANES) - 1)
        luck = Random(f"{self.seed} place {stage} {lane}")
        x = _FIRST + (_LAST - _FIRST) * share + luck.uniform(-0.012, 0.012) * (not ends)
        return Vector2(x * self.size[0], (_LANES[lane] + luck.uniform(-0.04, 0.04)) * self.size[1])

    def travelled(self) -> list[Vector2]:
        return [self.place(stage, lane) for stage, lane in enumerate((1, *self.route))]

    def forks(self) -> list[Vector2]:
        return [self.place(len(self.route) + 1, lane) for lane in range(len(self.countries))]

    def beyond(self) -> list[Vector2]:
        first = len(self.route) + 1 + bool(self.countries)
        return [self.place(stage) for stage in range(first, contracts.length() + 1)]


@lru_cache(maxsize=64)
def sign(name: str, unit: float) -> Surface:
    return svg.picture(svg.parts(SIGNS)[name], (_SIGN * unit, _SIGN * unit), unit)


def stamp(surface: Surface, name: str, centre: Sequence[float] | Vector2, unit: float) -> None:
    picture = sign(name, unit)
    surface.blit(picture, picture.get_rect(center=(centre[0], centre[1])))


@lru_cache(maxsize=2)
def inked(chart: Chart) -> Surface:
    """The river, the roads and the scenery, on a clear ground."""
    roads = list(_roads(chart))
    river = _river(chart)
    lines = [
        _path(river, 'stroke="#5c6f6e" stroke-width="9"', chart.unit),
        _path(river, 'stroke="#b4c8c0" stroke-width="6.6"', chart.unit),
        *(_path(road, _ROADS[kind], chart.unit) for kind, road in roads),
    ]
    corner = (-chart.size[0] / 2 / chart.unit, -chart.size[1] / 2 / chart.unit)
    picture = svg.picture(svg.placed("".join(lines), corner), chart.size, chart.unit)
    compass = Vector2(30, 32) * chart.unit
    signs = [("compass", compass), *(("milestone", at) for at in chart.beyond()[:-1])]
    if len(chart.countries) > 1:
        for country, at in zip(chart.countries, chart.forks(), strict=True):
            signs.append((_COUNTRY_SIGNS.get(country, "hill"), at + Vector2(30, -6) * chart.unit))
    lines_to_avoid = [*river, *(point for _, road in roads for point in road)]
    places = [compass, *chart.travelled(), *chart.forks(), chart.place(contracts.length())]
    places += [at + Vector2(aside, 22) * chart.unit for at in places[2:] for aside in (-22, 22)]
    keep = chart.place(contracts.length())
    places += [keep + Vector2(x, y) * chart.unit for x in (35, 70, 105) for y in (-35, 0, 35)]
    signs += _scenery(chart, lines_to_avoid, places)
    for name, at in sorted(signs, key=lambda each: each[1].y):
        stamp(picture, name, at, chart.unit)
    return picture


def _roads(chart: Chart) -> Iterator[tuple[str, list[Vector2]]]:
    behind, forks, beyond = chart.travelled(), chart.forks(), chart.beyond()
    legs = [("unknown", leg) for leg in pairwise(beyond)]
    legs += [("unknown", (start, end)) for start in forks or behind[-1:] for end in beyond[:1]]
    legs += [("offered", (behind[-1], fork)) for fork in forks]
    legs += [("travelled", leg) for leg in pairwise(behind)]
    for kind, (start, end) in legs:
        sway = Random(f"{chart.seed} leg {round(end.x / chart.size[0], 2)}").uniform(-30, 30)
        yield kind, _curve(start, end, Vector2((end.x - start.x) / 2, sway * chart.unit))


def _river(chart: Chart) -> list[Vector2]:
    luck = Random(f"{chart.seed} river")
    stage = luck.randrange(1, contracts.length() - 1)
    x = (chart.place(stage).x + chart.place(stage + 1).x) / 2
    bends = [
        Vector2(x + luck.uniform(-22, 22) * chart.unit, chart.size[1] * step / 3)
        for step in range(4)
    ]
    pull = Vector2(0, chart.size[1] / 6)
    return [point for start, end in pairwise(bends) for point in _curve(start, end, pull)]


def _curve(start: Vector2, end: Vector2, pull: Vector2, steps: int = 16) -> list[Vector2]:
    """A cubic that leaves, and arrives, along `pull`."""
    return [
        (1 - t) ** 3 * start
        + 3 * (1 - t) ** 2 * t * (start + pull)
        + 3 * (1 - t) * t**2 * (end - pull)
        + t**3 * end
        for t in (step / steps for step in range(steps + 1))
    ]


def _path(points: list[Vector2], stroke: str, unit: float) -> str:
    steps = "L".join(f"{x / unit:.1f} {y / unit:.1f}" for x, y in points)
    return f'<path d="M{steps}" fill="none" {stroke}/>'


def _scenery(
    chart: Chart, lines: list[Vector2], places: list[Vector2]
) -> Iterator[tuple[str, Vector2]]:
    """In clumps of one kind of country. Signs are dropped last, so the rest stay put all run."""
    luck, (width, height), unit = Random(f"{chart.seed} scenery"), chart.size, chart.unit
    regions = [*_REGIONS * 3]
    luck.shuffle(regions)
    clumps = [
        (Vector2((place + luck.random()) / len(regions) * width, luck.random() * height), kinds)
        for place, kinds in enumerate(regions)
    ]
    spots: list[Vector2] = []
    for _ in range(_TRIES):
        centre, kinds = luck.choice(clumps)
        at = centre + Vector2(luck.gauss(0, 30), luck.gauss(0, 20)) * unit
        name, border = luck.choice(kinds), 20 * unit
        inside = border < at.x < width - border and border < at.y < height - border * 0.8
        if inside and _is_clear(at, spots, _APART * unit):
            spots.append(at)
            if _is_clear(at, places, _CLEAR_OF_PLACES * unit) and _is_clear(
                at, lines, _CLEAR_OF_ROADS * unit * (1.5 if name in ("peak", "hill") else 1.1)
            ):
                yield name, at


def _is_clear(at: Vector2, others: list[Vector2], distance: float) -> bool:
    return min(map(at.distance_to, others), default=distance) >= distance
