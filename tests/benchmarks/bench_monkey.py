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
from collections.abc import Iterator
from itertools import chain, count, zip_longest
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from skirmish.campaign import progress
from skirmish.campaign.founding import company_run, story_run
from skirmish.campaign.run import Run
from skirmish.campaign.steward import played_out
from skirmish.files import catalogue
from skirmish.files.campaigns import Story, load_campaign
from skirmish.ui.app import App
from skirmish.ui.menus.main import MainMenu
from tests.ui.campaign.staging import shelve
from tests.ui.monkey import Monkey

REPORT_EVERY = 2_500
OUTING = 250  # events between checks that the menu can still be reached
ON_THE_ROAD = 3  # every so many outings start in a campaign, which chance alone seldom gets far in


def staged_runs(seed: int) -> Iterator[Run]:
    """The runs that bots play, at each camp before its choices are made, and at their ends."""
    story = load_campaign(catalogue.campaigns()["tin-bell"])
    for number in count(seed):
        company = company_run(number, "free-lances", "easy")
        tales = (camps(company, None), camps(story_run(number, story, "tin-bell"), story))
        yield from filter(None, chain.from_iterable(zip_longest(*tales)))


def camps(run: Run, story: Story | None) -> Iterator[Run]:
    for record, after in played_out(run, story, ("normal", None)):
        contract = None if story else run.contracts[after.route[-1]]
        yield progress.settled(progress.engaged(run, contract), story, record)
        run = after


def run(events: int, seed: int, folder: Path) -> Counter[str]:
    app = App((1024, 640))
    app.push(MainMenu(app))
    monkey, faults = Monkey(app, seed, folder), Counter[str]()
    runs = staged_runs(seed)
    for number in range(1, events + 1):
        try:
            monkey.act()
            if number % OUTING == 0:
                assert monkey.finds_the_menu(), f"stuck on {type(app.screen).__name__}"
            if number % (OUTING * ON_THE_ROAD) == 0 and app.screens:
                app.navigator.resume_campaign(shelve(next(runs)))
                monkey.robot.finish_jobs()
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
