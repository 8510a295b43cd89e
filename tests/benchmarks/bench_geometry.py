"""How much slower battles play before geometry is cached, with every size of base and pikes.

    uv run python -m tests.benchmarks.bench_geometry

Each pass starts a fresh process and plays the same seeded battles three times, in CPU seconds:
cold, then warm, then with a new board for every battle. It then plays new seeds, sampling the
stack for geometry's share of the time. The median of the passes is reported.
"""

import argparse
import random
import re
import signal
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

from msgspec.structs import replace

from skirmish.files.scenario import scenario_from
from tests.benchmarks.bench_play import normal_play, random_play

GAMES = {random_play: 10, normal_play: 3}
GRIDS = ("square", "hex")
SIGHT = 12
GEOMETRY = re.compile(r"skirmish/(board/(?!memo)|rules/movement|bots/fields|bots/exposure)")

CAST = [
    {"profile": "goblin-spearman"},
    {"profile": "swordsman"},
    {"profile": "pikeman"},
    {"profile": "spearman"},
    {"profile": "ogre", "weapons": ["pike"]},
    {"profile": "giant", "weapons": ["spear"]},
]
# A map's side, the share of its cells that are lone walls, and whether it is divided into rooms.
MAPS = {"field": (26, 0.02, False), "rooms": (26, 0.02, True), "200x200": (200, 0.02, False)}


def mixed_battle(name, grid):
    """Two lines of the cast, twelve cells apart, in the middle of the map."""
    side, walls, has_rooms = MAPS[name]
    rng, middle = random.Random(1), side // 2
    columns = {"red": middle - 7, "blue": middle + 6}

    def mark(column, row):
        if any(abs(column - line) <= 2 for line in columns.values()):
            return "."
        partition = (column == middle and row % 9 < 4) or (row % 9 == 0 and column % 9 > 2)
        return "#" if rng.random() < walls or (has_rooms and partition) else "."

    def line(column):
        return [{**one, "at": [column, middle - 9 + 3 * i]} for i, one in enumerate(CAST)]

    rows = ["".join(mark(column, row) for column in range(side)) for row in range(side)]
    sides = [{"name": name, "figures": line(column)} for name, column in columns.items()]
    return scenario_from({"board": {"grid": grid, "rows": rows}, "sides": sides})


def on_a_new_board(scenario):
    return replace(scenario, board=replace(scenario.board))


def rate(play, scenarios):
    """Decisions a second, over one battle of each scenario."""
    began = time.process_time()
    decisions = sum(play(scenario)(seed) for seed, scenario in enumerate(scenarios))
    return decisions / (time.process_time() - began)


def geometry_share(play, scenario, seeds):
    """Each sample goes to the innermost of the project's functions, not counting `Memo`."""
    samples = []

    def sample(_, frame):
        while frame and not re.search(r"skirmish/(?!board/memo)", frame.f_code.co_filename):
            frame = frame.f_back
        samples.append(bool(frame and GEOMETRY.search(frame.f_code.co_filename)))

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    for seed in seeds:
        play(scenario)(seed)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return statistics.mean(samples)


def rates(play, name, grid):
    scenarios = [on_a_new_board(mixed_battle(name, grid))] * GAMES[play]
    cold, warm = rate(play, scenarios), rate(play, scenarios)
    fresh = rate(play, map(on_a_new_board, scenarios))
    share = geometry_share(play, scenarios[0], range(100, 100 + GAMES[play]))
    return cold, warm, fresh, warm / cold, warm / fresh, share


def sight_times(grid):
    """Microseconds for a field of view on a new board: from one cell, and from a huge base."""
    board, times = mixed_battle("rooms", grid).board, []
    for size in ("medium", "huge"):
        footprints = [board.grid.footprint(at, size) for at in product(range(8, 18), repeat=2)]
        for footprint in footprints:
            board.visible_from(footprint, SIGHT)
        began = time.process_time()
        for footprint in footprints:
            replace(board).visible_from(footprint, SIGHT)
        times.append((time.process_time() - began) / len(footprints) * 1e6)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=5)
    count = parser.parse_args().passes
    headings = "cold", "warm", "new board", "warm/cold", "warm/new", "geometry"
    print(f"{'decisions a second':24}", *(f"{heading:>10}" for heading in headings))
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_process:
        for play, name, grid in product(GAMES, MAPS, GRIDS):
            passes = [fresh_process.submit(rates, play, name, grid).result() for _ in range(count)]
            medians = map(statistics.median, zip(*passes, strict=True))
            label = f"{play.__name__.removesuffix('_play')}, {name}, {grid}"
            print(f"{label:24}", *map(format, medians, ["10,.0f"] * 3 + ["10.2f"] * 2 + ["10.0%"]))
    for grid in GRIDS:
        medium, huge = sight_times(grid)
        print(f"sight over {SIGHT} cells, {grid}: {medium:.0f} µs, or {huge:.0f} from a huge base")


if __name__ == "__main__":
    main()
