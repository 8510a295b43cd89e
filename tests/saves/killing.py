"""Kills the real game in the middle of a battle, and sees what its autosave holds.

Run as a module, this is the game that gets killed: it adds a byte to a file for each answer.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.files.saves import load
from skirmish.model.events import Answered

PATIENCE = 120  # seconds


def decisions_lost(home: Path, arguments: list[str], rng: random.Random, most: int) -> int:
    """Kills `skirmish ARGUMENTS` a random instant after one of its first `most` answers."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.json").write_text('{"animation_speed": 0}')
    tally = home / "answers"
    tally.touch()
    game = subprocess.Popen(
        [sys.executable, "-m", __name__, tally, *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"SKIRMISH_HOME": str(home), "SDL_VIDEODRIVER": "dummy"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    try:
        wanted, deadline = rng.randint(1, most), time.monotonic() + PATIENCE
        while tally.stat().st_size < wanted:
            assert game.poll() is None and time.monotonic() < deadline, "the game did not play"
            time.sleep(0.005)
        time.sleep(rng.uniform(0, 0.03))
    finally:
        game.kill()
        game.wait()
    (autosave,) = (home / "autosaves").glob("*.skirmish")
    kept = sum(isinstance(event, Answered) for event in load(autosave).events)
    return tally.stat().st_size - kept


def _play_and_count(tally: Path, arguments: list[str]) -> None:
    answer = Battle.answer

    def counted(battle, *answered, **more):
        answer(battle, *answered, **more)
        file.write(b".")

    with tally.open("ab", buffering=0) as file:
        Battle.answer = counted
        main(arguments)


if __name__ == "__main__":
    _play_and_count(Path(sys.argv[1]), sys.argv[2:])
