"""`skirmish simulate CAMPAIGN`: bots play whole runs."""

import time
from contextlib import closing

from skirmish.campaign.lore import COMPANY, USUAL_DIFFICULTY, lore
from skirmish.campaign.story_copy import source_of
from skirmish.cli import ExitStatus
from skirmish.cli.arguments import one_of, player_named, story_argument
from skirmish.cli.batches import Batch, ctrl_c_put_off, progress_bar
from skirmish.cli.destinations import write_table
from skirmish.cli.output import aligned, print_json, say
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.lab.batch.games import fixtures
from skirmish.lab.batch.runs import Expedition, RunResults, play_run, save_run
from skirmish.lab.batch.workers import WorkersLostError, work_all
from skirmish.model.scenario import HUMAN, STAND_IN


def simulate_runs(
    name: str, batch: Batch, company: str | None, difficulty: str | None
) -> ExitStatus:
    title, expedition = _expedition(name, batch, company, difficulty)
    batch.require_writable()
    seeds = (each.seed for each in fixtures(batch.games, batch.seed, (), swap=False))
    tasks = ((expedition, number, seed) for number, seed in enumerate(seeds, 1))
    results, began = RunResults(), time.perf_counter()
    stopped_by: BaseException | None = None
    try:
        with (
            progress_bar(batch.games, "runs") as tick,
            closing(work_all(play_run, tasks, batch.workers)) as runs,
        ):
            for played in runs:
                with ctrl_c_put_off():
                    if batch.save:
                        save_run(played, batch.save, batch.force)
                    results.add(played)
                    tick()
    except (KeyboardInterrupt, WorkersLostError) as cause:
        stopped_by = cause
    if batch.csv and results.runs:
        write_table(batch.csv, results.as_csv())
    if batch.as_json:
        print_json(results.as_json() | {"interrupted": stopped_by is not None})
    else:
        say(f"{title}, seed {batch.seed}")
        say(f"Runs: {len(results.runs):,}, in {time.perf_counter() - began:.1f} s")
        _tell(results)
    if isinstance(stopped_by, WorkersLostError):
        raise stopped_by
    return ExitStatus.INTERRUPTED if stopped_by else ExitStatus.DONE


def _expedition(
    name: str, batch: Batch, company: str | None, difficulty: str | None
) -> tuple[str, Expedition]:
    if batch.swap or batch.rules:
        raise SkirmishError(
            "A campaign keeps its own seats and rules. Leave out --swap and --rules."
        )
    players = [player_named(each.strip()) for each in (batch.players or "").split(",") if each]
    if len(players) > 2:
        raise SkirmishError(
            "--players: name the company's player and its enemies', or one for all."
        )
    players = [STAND_IN if each == HUMAN else each for each in players]
    seats = (players[0], players[-1]) if players else (STAND_IN, None)
    story = story_argument(name)
    if story and (company or difficulty):
        raise SkirmishError(f"{name} has its own company and difficulty. Leave those options out.")
    source = source_of(story.path) if story else COMPANY
    path = story.path.absolute() if story and source not in catalogue.campaigns() else None
    if batch.cluster and path:
        raise SkirmishError(f"--cluster: its workers cannot read {name}. Use --jobs instead.")
    banner = one_of("--company", company or next(iter(lore().banners)), lore().banners)
    level = one_of("--difficulty", difficulty or USUAL_DIFFICULTY, lore().difficulties)
    title = story.title if story else f"{lore().banners[banner].title}, on the {level} road"
    return title, Expedition(source, banner, level, seats, bool(batch.save), path)


def _tell(results: RunResults) -> None:
    if not results.runs:
        return
    say(f"Completed: {results.completion().as_percent()}")
    if early := results.after_an_early_defeat():
        say(f"Completed after losing one of the first three: {early.as_percent()}")
    say(f"A run has {results.mean_battles:.1f} battles, and {results.mean_deaths:.1f} deaths.\n")
    rows = [
        (str(n), f"{fought:,}", won.as_percent())
        for n, (fought, won) in enumerate(results.by_battle(), 1)
    ]
    say(aligned([("battle", "fought", "won"), *rows], right=(0, 1)))
