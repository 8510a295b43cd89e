"""How long scenario files take to load, up to the limits."""

import random
import tempfile
import time
from pathlib import Path

from skirmish import load_scenario


def write(path, side, figures, walls):
    """A hex board with scattered walls, and two sides of all sizes that have no places."""
    rng = random.Random(0)
    rows = ("".join(rng.choices(".#", (1 - walls, walls), k=side)) for _ in range(side))
    band = ", ".join(
        f'{{ profile = "{profile}", count = {max(1, round(share * figures / 2))} }}'
        for profile, share in (("swordsman", 0.9), ("ogre", 0.08), ("giant", 0.02))
    )
    board = "board.grid = 'hex'\nboard.rows = '''\n" + "\n".join(rows) + "'''\n"
    path.write_text(board + f"[[sides]]\nfigures = [{band}]\n" * 2)


def main():
    load_scenario("ford")  # pays for the imports and the data files
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.toml"
        for side, figures, walls in (
            (20, 12, 0.1),
            (100, 200, 0.1),
            (1024, 2000, 0),
            (1024, 2000, 0.4),
        ):
            write(path, side, figures, walls)
            start = time.process_time()
            load_scenario(path)
            seconds = time.process_time() - start
            print(f"{side:5} a side, {walls:4.0%} walls, {figures:5} figures: {seconds:.3f} s")


if __name__ == "__main__":
    main()
