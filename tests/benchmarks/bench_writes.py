"""How many bytes a whole battle writes, and how big its save is beside its images. Linux only.

python -m tests.benchmarks.bench_writes
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageFilter

from skirmish import Battle, load_scenario
from skirmish.match import Match
from tests.tiled.making import tag, tmx, write


def written() -> np.ndarray:
    """Bytes given to the system, and those that it sends to the disk, in whole pages."""
    counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return np.array([int(counts["wchar"]), int(counts["write_bytes"])])


def photographed(folder: Path) -> Path:
    grain = np.random.default_rng(1).integers(0, 256, (2048, 3072, 3), np.uint8)
    picture = Image.fromarray(grain).filter(ImageFilter.GaussianBlur(1.1))
    picture.save(folder / "field.jpg", quality=85)
    backdrop = tag("imagelayer", tag("image", source="field.jpg"))
    return write(folder, tmx(backdrop, size=(24, 16), tilewidth=128, tileheight=128))


def main(folder: Path) -> None:
    for name, players in (
        ("ford", "normal"),
        ("harvest", "random"),
        (photographed(folder), "normal"),
    ):
        scenario = load_scenario(name).seated([players] * 2)
        match, before, answers = Match(Battle(scenario, 1)), written(), 0
        while match.step():
            answers += 1
        size = match.close().stat().st_size
        given, sent = (written() - before) / 1e6
        print(
            f"{scenario.name}, {answers} answers: wrote {given:.1f} MB ({sent:.1f} MB in pages); "
            f"the save is {size / 1e6:.2f} MB, its map's images "
            f"{sum(map(len, scenario.art.images)) / 1e6:.2f} MB"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["SKIRMISH_HOME"] = home
        main(Path(home))
