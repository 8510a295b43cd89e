"""Running the game's own commands, and setting their figures out."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[3]
DOCS = ROOT / "docs"


class Effort(NamedTuple):
    jobs: int
    games: int | None = None  # for a trial, in place of each table's own number

    def options(self, games):
        return "--games", self.games or games, "--jobs", self.jobs


def python(*arguments, folder=ROOT):
    """What it prints. Its errors and its progress bar go to the terminal."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return done.stdout


def skirmish(*arguments, folder=ROOT):
    return json.loads(python("-m", "skirmish", *arguments, "--json", folder=folder))


def markdown(headings, rows):
    first, *rest = (f"| {' | '.join(map(str, row))} |" for row in (headings, *rows))
    return [first, "|" + "---|" * len(headings), *rest]


def percent(part, whole, places=0):
    return f"{part / whole:.{places}%}" if whole else "none"


def aim(words, met):
    return words if met else f"{words}: **missed**"
