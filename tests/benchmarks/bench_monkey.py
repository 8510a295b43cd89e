"""Random clicks, keys and resizes on every screen: python -m tests.benchmarks.bench_monkey

Each outing follows a route to one screen or dialog, in a new home, and goes on from there by
chance. It fails if anything raises, if the way back to the menu is ever closed, or if the code has
a screen or a dialog that no event reached. It connects to no server but its own, on 127.0.0.1.
"""

import argparse
import gc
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
from tests.ui.campaign.staging import shelve
from tests.ui.monkeying import census
from tests.ui.monkeying.monkey import Monkey
from tests.ui.monkeying.routes import ROUTES
from tests.ui.monkeying.stage import staged

WINDOW = (1024, 640)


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


def later_camps(seed: int, how_many: int) -> dict[str, tuple]:
    runs = staged_runs(seed)

    def resume(stage):
        stage.app.navigator.resume_campaign(shelve(next(runs)))
        stage.finish_jobs()

    return {f"camp {number}": (resume,) for number in range(1, how_many + 1)}


def outings(routes: dict[str, tuple], events: int, seed: int, folder: Path):
    app, visits, tried, faults = App(WINDOW), Counter[str](), Counter(), Counter[str]()
    for name, route in routes.items():
        app.window.size = WINDOW
        gc.collect()  # as a live window does between screens
        try:
            with staged(app, folder / name) as stage:
                stage.follow(route)
                monkey = Monkey(stage, f"{name} {seed}", visits, tried)
                for _ in range(events):
                    monkey.act()
                assert monkey.finds_the_menu(), f"stuck on {census.names_of(app.screen)}"
        except Exception:
            if (fault := traceback.format_exc(limit=-6)) not in faults:
                print(f"From {name}: {fault}", flush=True)
            faults[fault] += 1
    return visits, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=400, help="in each outing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--camps", type=int, default=20, help="of runs that bots play")
    parser.add_argument("--routes", nargs="+", choices=ROUTES, metavar="NAME", help="only these")
    arguments = parser.parse_args()
    routes = {name: ROUTES[name] for name in arguments.routes or ()}
    routes = routes or ROUTES | later_camps(arguments.seed, arguments.camps)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        visits, faults = outings(routes, arguments.events, arguments.seed, Path(folder))
    for screen, events in visits.most_common():
        print(f"{events:8,}  {screen}")
    missed = set() if arguments.routes else census.everything() - set(visits)
    for screen in sorted(missed):
        print(f"   never  {screen}")
    print(
        f"{len(routes)} outings of {arguments.events:,} events reached {len(visits)} of "
        f"{len(census.everything())} screens and dialogs: {faults.total()} faults, "
        f"{time.process_time():.0f} s of CPU"
    )
    return 1 if faults or missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
