"""`skirmish simulate`: bots play many games."""

from skirmish.cli import ExitStatus
from skirmish.cli.arguments import At, is_campaign_argument, scenario_argument, standpoint_argument
from skirmish.cli.batches import Batch, running
from skirmish.cli.output import aligned, print_json, say
from skirmish.engine.standpoint import Standpoint
from skirmish.errors import SkirmishError
from skirmish.lab.batch import tables
from skirmish.lab.batch.results import FEATS, Results


def simulate(
    scenario: str,
    /,
    *,
    batch: Batch = Batch(),  # noqa: B008 - it is frozen
    at: At = None,
    company: str | None = None,
    difficulty: str | None = None,
) -> ExitStatus:
    """Let computer players fight many battles. Ctrl-C reports those that have finished.

    Parameters
    ----------
    scenario
        A built-in scenario, a scenario file or a Tiled map; or a saved battle, to play on from
        where it stands. Of a campaign, a game is a whole run.
    company
        Which company starts the campaign `company`.
    difficulty
        Of the campaign `company`: easy, normal or hard.
    """
    start = standpoint_argument(scenario, batch.rules, at)
    if not start and is_campaign_argument(scenario):
        from skirmish.cli.simulate_runs import simulate_runs

        return simulate_runs(scenario, batch, company, difficulty)
    if company or difficulty:
        raise SkirmishError("--company and --difficulty are for a campaign. Leave them out.")
    if start:
        _require_more_to_play(scenario, start, batch)
    loaded = start.seen.scenario if start else scenario_argument(scenario, batch.rules)
    results = Results(loaded, batch.bots(loaded))
    batch.check_folder(results, batch.save)
    with running(batch, loaded, batches=1, labels=()) as run:
        for _ in run.play(results, batch.save, start=start):
            pass
    if batch.as_json:
        print_json(results.as_json() | {"interrupted": run.interrupted})
    else:
        _tell(results, batch, run.interrupted, start)
    return run.conclude()


def _require_more_to_play(file: str, start: Standpoint, batch: Batch) -> None:
    if start.state.verdict:
        raise SkirmishError(
            f"{file}: this battle is over. To play on from an earlier point, give --at a number "
            f"of actions from 0 to {len(start.seen.actions) - 1}."
        )
    if batch.save:
        raise SkirmishError(
            "--save: these games go on from redrawn secrets, so none is a whole battle that could "
            "be saved. Leave it out, or use --csv."
        )


def _tell(results: Results, batch: Batch, interrupted: bool, start: Standpoint | None) -> None:
    scenario = results.scenario
    played = f"{results.games:,} of {batch.games:,}" if interrupted else f"{results.games:,}"
    say(f"{scenario.title}, under the {scenario.rules.preset} rules, seed {batch.seed}")
    if start:
        say(f"From round {max(start.state.round, 1)} of the save, with its secrets drawn afresh.")
    say(f"Games: {played}{' (interrupted)' * interrupted}, in {results.seconds:.1f} s")
    say(tables.course(results))
    if not results.games:
        return
    asked = ", ".join(f"{side} {mean:.0f}" for side, mean in results.mean_questions.items())
    say(f"Questions that a person would be asked: {asked}.")
    say(f"\n{aligned(tables.teams(results), right=(1, 2, 3))}")
    if batch.swap or results.mixed_players:
        say(f"\n{aligned(tables.players(results), right=(1, 2))}")
    say("\nEach figure's means a game (dealt and taken are damage):")
    say(aligned(tables.figures(results), right=range(2, 2 + len(FEATS))))
