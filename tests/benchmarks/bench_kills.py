"""Kills the game at random moments, and counts the answers that each autosave lacks.

python -m tests.benchmarks.bench_kills [KILLS]

Half the games are in a window with animation off, and half in the terminal. Half of each have a
person's seat. Everyone answers as fast as they are let. An autosave that does not open stops it.
"""

import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.saves.killing import answers_lost

PLAYERS = ("random", "human,random")


def main(kills: int) -> int:
    rng, lost = random.Random(1), Counter()
    for seed in range(kills):
        arguments = ["play", "ford", "--players", PLAYERS[seed // 2 % 2], "--seed", str(seed)]
        arguments += ["--text"] * (seed % 2)
        with TemporaryDirectory() as home:
            lost[answers_lost(Path(home), arguments, rng, most=40)] += 1
    for behind, count in sorted(lost.items()):
        print(f"{count} of {kills} autosaves opened {behind} answers behind")
    return max(lost) > 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
