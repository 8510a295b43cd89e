"""Random clicks, keys and resizes across all screens: python -m tests.benchmarks.bench_monkey

It fails if anything raises, or if the way back to the menu is ever closed.
"""

import argparse
import contextlib
import os
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from skirmish.ui.app import App
from skirmish.ui.menus.main import MainMenu
from tests.ui.monkey import Monkey

REPORT_EVERY = 2_500
OUTING = 250  # events between checks that the menu can still be reached


def run(events: int, seed: int, folder: Path) -> Counter[str]:
    app = App((1024, 640))
    app.push(MainMenu(app))
    monkey, faults = Monkey(app, seed, folder), Counter[str]()
    for number in range(1, events + 1):
        try:
            monkey.act()
            if number % OUTING == 0:
                assert monkey.finds_the_menu(), f"stuck on {type(app.screen).__name__}"
        except Exception:
            if (fault := traceback.format_exc(limit=-4)) not in faults:
                print(f"At event {number}: {fault}", flush=True)
            faults[fault] += 1
            app.surface.set_clip(None)
            app.quit()
        if number % REPORT_EVERY == 0:
            print(f"{number:,} events, {faults.total()} faults", flush=True)
    app.quit()
    for screen, visits in monkey.visits.most_common():
        print(f"{visits:8,}  {screen}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["SKIRMISH_HOME"] = folder
        faults = run(arguments.events, arguments.seed, Path(folder))
    print(
        f"{arguments.events:,} events, {faults.total()} faults, {time.process_time():.0f} s of CPU"
    )
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
