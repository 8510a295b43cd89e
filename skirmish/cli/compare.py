"""`skirmish compare`: the same battles under different rules or figures."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from skirmish.cli import ExitStatus
from skirmish.cli.arguments import document_argument
from skirmish.cli.batches import Batch, running
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import aligned, print_json, say
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.lab.batch.tables import NO_GAMES, endings
from skirmish.lab.comparison.pairing import Comparison
from skirmish.lab.comparison.variants import variants


def compare(
    scenario: str,
    /,
    *,
    vary: Annotated[list[str], Parameter(consume_multiple=True)],
    report: Path | None = None,
    batch: Batch = Batch(),  # noqa: B008 - it is frozen
) -> ExitStatus:
    """Fight the same battles under different rules or figures, with the same seeds.

    Parameters
    ----------
    scenario
        A built-in scenario, a scenario file or a Tiled map.
    vary
        KEY=V1,V2 where KEY is any key of a scenario, such as rounds, rules.morale, Aldric.level,
        orc.count or weapons.bow.range. The first values are the baseline. With several keys,
        every combination is played.
    report
        An HTML file to write, with charts and a heat map of where figures fall.
    """
    every = variants(document_argument(scenario), batch.rules, vary)
    seatings = {tuple(side.player for side in variant.scenario.sides) for variant in every}
    if len(seatings) > 1 and (batch.players or batch.swap):
        raise SkirmishError("--vary chooses the players. Leave out --players and --swap.")
    comparison = Comparison(every, [batch.bots(variant.scenario) for variant in every])
    if report:
        require_writable("--report", report)
        if batch.csv and batch.csv.resolve() == report.resolve():
            raise SkirmishError(f"--report and --csv both name {report}. Give each its own file.")
    folders = [batch.save and batch.save / f"variant-{n + 1}" for n in range(len(every))]
    for trial, folder in zip(comparison.trials, folders, strict=True):
        batch.check_folder(trial.results, folder)
    with running(batch, every[0].scenario, len(every), labels=list(every[0].settings)) as run:
        for trial, folder in zip(comparison.trials, folders, strict=True):
            for game in run.play(trial.results, folder, list(trial.variant.settings.values())):
                comparison.add(trial, game)
    if batch.as_json:
        print_json({"variants": comparison.as_json(), "interrupted": run.interrupted})
    else:
        _tell(comparison, batch.seed, run.interrupted)
    if report and comparison.begun():
        from skirmish.lab.comparison.report import page  # late: matplotlib is slow to import

        content = page(comparison, batch.seed).encode()
        with explaining(report, "the report"):
            write_atomically(report, content)
        if not batch.as_json:
            say(f"\nThe report is in {report}")
    return run.conclude()


def _tell(comparison: Comparison, seed: int, interrupted: bool) -> None:
    scenario = comparison.baseline.variant.scenario
    say(f"{scenario.title}, seed {seed}{' (interrupted)' * interrupted}")
    if not comparison.begun():
        say(NO_GAMES)
        return
    say("Brackets hold 95% intervals. A change whose interval spans 0 may be chance.")
    for rows in comparison.tables():
        say(f"\n{aligned(rows, right=range(1, len(rows[0])))}")
    played = [(trial.variant.label, trial.results) for trial in comparison.begun()]
    say(f"\n{aligned(endings(played))}")
