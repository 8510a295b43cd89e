"""`skirmish simulate`: bots play many games."""

from skirmish.cli import ExitStatus
from skirmish.cli.arguments import is_campaign_argument, scenario_argument
from skirmish.cli.batches import Batch, running
from skirmish.cli.output import aligned, print_json, say
from skirmish.errors import SkirmishError
from skirmish.lab.batch import tables
from skirmish.lab.batch.results import FEATS, Results


def simulate(
    scenario: str,
    /,
    *,
    batch: Batch = Batch(),  # noqa: B008 - it is frozen
    company: str | None = None,
    difficulty: str | None = None,
) -> ExitStatus:
    """Let computer players fight many battles. Ctrl-C reports those that have finished.

    Parameters
    ----------
    scenario
        A built-in scenario, a scenario file or a Tiled map. Of a campaign, a game is a whole run.
    company
        Which company starts the campaign `company`.
    difficulty
        Of the campaign `company`: easy, normal or hard.
    """
    if is_campaign_argument(scenario):
        from skirmish.cli.simulate_runs import simulate_runs

        return simulate_runs(scenario, batch, company, difficulty)
    if company or difficulty:
        raise SkirmishError("--company and --difficulty are for a campaign. Leave them out.")
    loaded = scenario_argument(scenario, batch.rules)
    results = Results(loaded, batch.bots(loaded))
    batch.check_folder(results, batch.save)
    with running(batch, loaded, batches=1, labels=()) as run:
        for _ in run.play(results, batch.save):
            pass
    if batch.as_json:
        print_json(results.as_json() | {"interrupted": run.interrupted})
    else:
        _tell(results, batch, run.interrupted)
    return run.conclude()


def _tell(results: Results, batch: Batch, interrupted: bool) -> None:
    scenario = results.scenario
    played = f"{results.games:,} of {batch.games:,}" if interrupted else f"{results.games:,}"
    say(f"{scenario.title}, under the {scenario.rules.preset} rules, seed {batch.seed}")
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
