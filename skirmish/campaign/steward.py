"""The computer's part between battles, when it plays whole runs."""

from collections.abc import Iterator, Sequence

from skirmish.bots.driver import Driver
from skirmish.campaign import lineup, progress
from skirmish.campaign.run import Run
from skirmish.engine.battle import Battle
from skirmish.files.campaigns import Story
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN

MOST_BATTLES = 100  # a story may loop for as long as it is lost


def played_out(
    run: Run, story: Story | None, players: Sequence[str | None]
) -> Iterator[tuple[Record, Run]]:
    """Each battle, and the run after it. It takes contracts and a story's ways at random.

    `players` are the company's and its enemies'. None leaves the enemy's as the campaign has them.
    """
    ours, theirs = players
    while not run.end and len(run.battles) < MOST_BATTLES:
        contract = None if story else run.dice("steward").choice(run.contracts)
        run = progress.engaged(run, contract)
        scenario = progress.battle_of(run, story)
        seats = [(ours if s.player == HUMAN else theirs) or s.player for s in scenario.sides]
        battle = Battle(scenario.seated(seats), progress.battle_seed(run))
        Driver(battle, seats).run()
        record = battle.record()
        run = _through_camp(progress.settled(run, story, record), story)
        yield record, run


def _through_camp(run: Run, story: Story | None) -> Run:
    while choice := next(progress.choices(run, story), None):
        picks = run.dice("steward", choice.id).sample(choice.picks, len(choice.picks))
        run = picks[0].after if story else max((pick.after for pick in picks), key=_prospects)
    return run


def _prospects(run: Run) -> float:
    """What it can field next, and a little for its reserves."""
    fielded = lineup.strength(run, lineup.best_lineup(run))
    return fielded + lineup.strength(run, [member.id for member in run.serving]) / 10
