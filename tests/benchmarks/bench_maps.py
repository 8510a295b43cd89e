"""Loading and scrolling Tiled maps. Run `python -m tests.benchmarks.bench_maps`.

Times are CPU time in one process, the median of several runs; memory is tracemalloc's peak.
"""

import os
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import numpy as np
import pygame
import pytmx
from msgspec.json import encode

from skirmish.draw.ground import Ground
from skirmish.files import catalogue
from skirmish.files.tiled import read_map
from skirmish.resources import data_dir
from tests.tiled.making import csv, hexes, packed, tag, tmx

SCREEN = (1920, 1080)
FRAMES = 600
SCROLL = (12, 7)  # pixels a frame


def read(path):
    return read_map(path, terrains=catalogue.terrains())


def big_map(folder, side, shape="square", encoding="zlib"):
    """Grass everywhere, water on a fifth of it and props on a tenth, in the game's own tiles."""
    rng = np.random.default_rng(side)
    sheets = data_dir("assets") / "tiles" / shape
    parts = []
    for number, (name, share) in enumerate([("grass", 1), ("water", 0.2), ("props", 0.1)]):
        first = 1 + 1000 * number
        gids = rng.integers(first, first + 16, (side, side)) * (rng.random((side, side)) < share)
        data = tag("data", packed(gids, "zlib"), encoding="base64", compression="zlib")
        if encoding == "csv":
            data = tag("data", csv(gids.tolist()), encoding="csv")
        parts.insert(number, tag("tileset", firstgid=first, source=sheets / f"{name}.tsx"))
        parts.append(tag("layer", data, name=name, width=side, height=side))
    grid = hexes(side=38) | {"tileheight": 74} if shape == "hex" else {"tileheight": 64}
    path = folder / f"{shape}-{side}-{encoding}.tmx"
    path.write_text(tmx(*parts, size=(side, side), tilewidth=64, **grid))
    return path


def best_milliseconds(job, runs):
    times = []
    for _ in range(runs):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return 1000 * min(times)


def peak_megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def loading(path, runs):
    """The two take turns, so that a busy spell on the computer slows both alike."""
    jobs = partial(read, path), partial(pytmx.TiledMap, str(path))
    ours, plain = np.median([[best_milliseconds(job, 1) for job in jobs] for _ in range(runs)], 0)
    loaded = read(path)
    print(
        f"{path.name:24}{len(loaded.board.cells):>10,} cells {ours:8.1f} ms"
        f" {peak_megabytes(partial(read, path)):6.1f} MB   pytmx {plain:8.1f} ms"
        f"   ratio {ours / plain:4.2f}   layers {len(encode(loaded.art.layers)) / 1024:,.0f} kB"
    )


def scrolling(path, zoom):
    loaded = read(path)
    ground = Ground(loaded.board, loaded.art)
    screen = pygame.Surface(SCREEN, depth=32)
    first = best_milliseconds(partial(ground.draw, screen, (0, 0), zoom), 1)
    while ground.prepare():
        pass

    def frame(number):
        ground.draw(screen, (number * SCROLL[0], number * SCROLL[1]), zoom)
        ground.prepare()

    frames = min(FRAMES, int((ground.layout.size[0] * zoom - SCREEN[0]) / SCROLL[0]))
    times = [best_milliseconds(partial(frame, number), 1) for number in range(frames)]
    print(
        f"{path.name:24} zoom {zoom:4}: first frame {first:4.0f} ms, then mean"
        f" {np.mean(times):.1f} ms, 99th percentile {np.percentile(times, 99):.1f} ms"
    )


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("Loading, against plain pytmx (which opens no images)")
        for path in sorted(data_dir("maps").glob("*.tmx")):
            loading(path, 15)
        for encoding in ("zlib", "csv"):
            for side in (30, 100, 300, 1000):
                loading(big_map(folder, side, encoding=encoding), 10 if side < 300 else 3)
        print("Scrolling at 1080p, with the painting ahead that each frame does")
        for shape in ("square", "hex"):
            for zoom in (0.25, 0.6, 1, 1.5):
                scrolling(big_map(folder, 300, shape), zoom)


if __name__ == "__main__":
    main()
